"""How the time of year shows on leaves and windows."""

from typing import NamedTuple

import numpy as np

from ..arrays import smoothstep
from ..scene.stage import Look
from ..state import State

_DAYS, _SOLSTICE_TO_NEW_YEAR_DAYS = 365.25, 10
_SEASONAL_LATITUDE = (15.0, 32.0)
# Through the year from midwinter, for a temperate wood.
_FRESH = ((0.27, 0.33, 0.47), (0, 1, 0))
_TURNED = ((0.24, 0.3, 0.73, 0.87), (1, 0, 0, 1))
_WITHERED = ((0.24, 0.3, 0.85, 0.95), (1, 0, 0, 1))
_MISTING_C = (10.0, -2.0)


class Season(NamedTuple):
    fresh: float
    turned: float  # the share of the leaves that have lost their green
    withered: float
    window_mist: float


def share_of_year(state: State) -> float:
    """From midwinter, in either hemisphere."""
    days = state.utc.timetuple().tm_yday + state.utc.hour / 24 + _SOLSTICE_TO_NEW_YEAR_DAYS
    return (days / _DAYS + 0.5 * (state.latitude < 0)) % 1


def season(state: State, look: Look) -> Season:
    share, strength = look["season"], 1.0
    if not look["season_manual"]:
        share = share_of_year(state)
        strength = smoothstep(*_SEASONAL_LATITUDE, abs(state.latitude))
    fresh, turned, withered = (
        strength * float(np.interp(share, *curve)) for curve in (_FRESH, _TURNED, _WITHERED)
    )
    mist = look["window_mist"] * smoothstep(*_MISTING_C, state.temperature)
    return Season(fresh, turned, withered, mist)
