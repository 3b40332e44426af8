"""The colour grade: four moods, blended by time and weather."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..scene.stage import Look
from ..sky.light import Light, overcast
from ..sky.table import LUMINANCE
from ..state import State

_ALBEDO = 0.09  # of a typical landscape
_DARKEST_GREY = 1e-9
_NIGHT_DEG, _LOW_SUN_DEG = (-3.0, -10.0), (20.0, 6.0)
_GLOOMY_COVER, _GLOOMY_RAIN = (0.7, 1.0), (0.1, 0.7)
# A row for each mood, in the order of MOODS.
_HIGHLIGHTS = np.array([(1.03, 1, 0.95), (1.12, 0.99, 0.84), (0.96, 1, 1.05), (0.95, 1.01, 1.04)])
_SHADOWS = np.array([(0.98, 1, 1.04), (0.96, 1, 1.08), (0.84, 1.03, 1.16), (0.87, 1.03, 1.09)])
_SATURATION = np.array([1.1, 1.1, 0.78, 0.84])
_CONTRAST = np.array([1.05, 1.05, 1.0, 1.12])


class Grade(NamedTuple):
    moods: Array = np.array([1.0, 0.0, 0.0, 0.0])  # their shares, in the order of MOODS
    highlights: Array = np.ones(3)  # tints
    shadows: Array = np.ones(3)
    saturation: float = 1.0
    contrast: float = 1.0
    grey: float = _ALBEDO  # a middle tone's radiance, which contrast leaves alone


def mood_shares(state: State) -> Array:
    night = smoothstep(*_NIGHT_DEG, state.sun_elevation)
    gloom = max(
        smoothstep(*_GLOOMY_COVER, state.cloud_cover), smoothstep(*_GLOOMY_RAIN, state.rain)
    )
    low_sun, fair = smoothstep(*_LOW_SUN_DEG, state.sun_elevation), (1 - night) * (1 - gloom)
    return np.array([fair * (1 - low_sun), fair * low_sun, night, (1 - night) * gloom])


def grade(state: State, look: Look, light: Light) -> Grade:
    if not look["camera_effects"]:
        return Grade()
    moods, amount = mood_shares(state), look["grade"]
    highlights, shadows = ((moods @ tints) ** amount for tints in (_HIGHLIGHTS, _SHADOWS))
    white = mix(light.level / math.pi, light.deck_radiance, overcast(state))
    return Grade(
        moods,
        highlights / (highlights @ LUMINANCE),
        shadows / (shadows @ LUMINANCE),
        saturation=float(moods @ _SATURATION) ** amount,
        contrast=float(moods @ _CONTRAST) ** amount,
        grey=max(_ALBEDO * float(white @ LUMINANCE), _DARKEST_GREY),
    )
