"""Wind: a roar that brightens with speed, rustling leaves, and whistles in a gale."""

import numpy as np

from ..arrays import Array, smoothstep
from .cues import Cues
from .grid import wander
from .listener import pan
from .noise import above, around, at_level, below

_STROUHAL = 0.2  # a twig sheds vortices at this times the speed over its width
_TWIGS_M = (0.0095, 0.0061, 0.0037)
_LOUDEST_M_S = 35.0


def loudness(cues: Cues) -> Array:
    """RMS."""
    return np.asarray(0.085 * (_speed_m_s(cues) / 25) ** 1.35 * cues.gains["wind"])


def roar(cues: Cues) -> Array:
    def drift(stream: str, step_s: float) -> Array:
        return wander(cues.seed, stream, cues.times_s, step_s)

    speed, rms = _speed_m_s(cues), loudness(cues)
    body = above(35, 2) * below(110 + 19 * speed[:, None], 1.15)
    power = at_level(body, rms * pan(0.45 * drift("wind side", 1.7)))
    leaves = above(1100) * below(3200, 1.3)
    flutter = 0.2 + 0.07 * drift("leaves", 0.19)
    power += at_level(leaves, rms * flutter * pan(0.7 * drift("leaves side", 2.3)))
    for width_m in _TWIGS_M:
        # Twigs stand in the lee of things, and feel less of each gust than the open air does.
        pitch_hz = _STROUHAL * np.sqrt(16 * np.maximum(speed, 1)) / width_m
        singing = smoothstep(6.0, 16.0, speed) * smoothstep(-0.3, 1.0, drift(f"{width_m}", 1.9))
        side = pan(0.8 * drift(f"{width_m} side", 5.0))
        power += at_level(around(pitch_hz[:, None], 0.03), 0.42 * rms * singing * side)
    return power


def _speed_m_s(cues: Cues) -> Array:
    """With eddies too small to show in the picture, which also keep the gusts from repeating."""
    eddies = 0.1 * wander(cues.seed, "eddies", cues.times_s, 0.9)
    eddies += 0.05 * wander(cues.seed, "buffets", cues.times_s, 0.23)
    return np.asarray(_LOUDEST_M_S * np.tanh(cues.gust_m_s * (1 + eddies) / _LOUDEST_M_S))
