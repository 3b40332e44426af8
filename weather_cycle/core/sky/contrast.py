"""The contrast of a photograph, for the sky that the camera sees.

A film-like view transform leaves a true sky slate and its sunlit clouds grey.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..scene.stage import Look
from ..state import State
from .light import BLACK, Light, graded, overcast
from .table import LUMINANCE

# Beyond these, against the pivot, the gain holds: so the sun keeps its colour, and shadows detail.
LEAST_RATIO, MOST_RATIO = 0.2, 30.0

_STEEPENING, _STEEPENS_DEG = (0.5, 0.3), (-9.0, -3.0)
# Against the mean of the sky, under a high sun and a low one, which a photographer exposes for.
_PIVOT_OF_SKY, _PIVOT_RISES_DEG, _PIVOT_OF_DECK = (0.85, 1.7), (35.0, 3.0), 1.25


class Contrast(NamedTuple):
    steepening: float  # added to the exponent
    pivot: float  # the luminance that stays as it is

    def gain(self, color: Array) -> Array:
        """As in `nodes/sky/contrast.py`."""
        level = max(float(color @ LUMINANCE) / MOST_RATIO, self.pivot)
        return np.asarray(np.maximum(color / level, LEAST_RATIO) ** self.steepening)


def contrast(state: State, look: Look, light: Light) -> Contrast:
    low_sun = smoothstep(*_PIVOT_RISES_DEG, state.sun_elevation)
    clear, deck = light.sky_radiance * mix(*_PIVOT_OF_SKY, low_sun), light.deck_radiance
    pivot = mix(clear, deck * _PIVOT_OF_DECK, overcast(state)) * graded(look, "sky") * light.seen
    steepening = mix(*_STEEPENING, low_sun) * smoothstep(*_STEEPENS_DEG, state.sun_elevation)
    return Contrast(steepening * look["adaptation"], max(float(pivot @ LUMINANCE), BLACK))
