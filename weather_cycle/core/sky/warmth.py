"""The colour of a sun that is cooler or hotter than ours."""

import numpy as np

from ..arrays import Array
from .table import LUMINANCE

NEUTRAL_K = 5800.0
# At these, Planck's law comes close to a black body's Rec.709 colour.
_WAVELENGTHS_M, _SECOND_RADIATION_M_K = np.array([620e-9, 535e-9, 432e-9]), 1.4388e-2


def warmth(temperature_k: float) -> Array:
    """Against our own, and as bright."""
    exponent = _SECOND_RADIATION_M_K / _WAVELENGTHS_M
    tint = np.expm1(exponent / NEUTRAL_K) / np.expm1(exponent / temperature_k)
    return np.asarray(tint / (tint @ LUMINANCE))
