"""One visibility figure, split into a deep haze and a shallow mist.

Their extinctions add up to it at ground level.
"""

import math
from typing import NamedTuple

from ..arrays import mix, smoothstep
from ..state import State
from ..timeline.weather import CLEAR_VISIBILITY_M, KOSCHMIEDER, falling_extinction_per_m

CLEAR_PER_M = KOSCHMIEDER / CLEAR_VISIBILITY_M
_FOG_DEPTH_M, _MIST_DEPTH_M = 70.0, 6.0
_SETTLES_AT_MIST = (0.0, 0.5)
THICKEST_HAZE_PER_M = 3 * CLEAR_PER_M  # the rest lies low
_LIFTS_SNOW_M_S, _LOOSE_SNOW_COVER, _DRY_SNOW_C = (7.0, 20.0), (0.3, 0.9), (0.0, -3.0)
_BLOWN_SNOW_VISIBILITY_M, _BLOWN_SNOW_DEPTH_M = 300.0, 1.6
_LOWEST_SINE = 0.03
_DEFLECTED = 0.5  # the rest of what droplets scatter goes on almost straight


class Fog(NamedTuple):
    deep_per_m: float
    mist_per_m: float  # at ground level
    depth_m: float  # in which the mist thins to 1/e
    overhead_m: float  # the mist above the camera, if it were all as thick as at the ground

    def beam_share(self, sine: float) -> float:
        """How much of the sun or moon still casts shadows, at this sine of elevation."""
        path_m = self.overhead_m / max(sine, _LOWEST_SINE)
        return math.exp(-_DEFLECTED * self.mist_per_m * path_m)


def lifted_snow(state: State) -> float:
    """How much lying snow the wind blows along the ground. Wet snow stays put."""
    loose = smoothstep(*_LOOSE_SNOW_COVER, state.snow_cover) * smoothstep(
        *_DRY_SNOW_C, state.temperature
    )
    return float(loose * smoothstep(*_LIFTS_SNOW_M_S, state.wind_m_s))


def fog(state: State, eye_height_m: float) -> Fog:
    total = KOSCHMIEDER / state.visibility_m
    falling = falling_extinction_per_m(state.precipitation_mm_h, state.snow_share)
    deep = min(total, THICKEST_HAZE_PER_M + falling)
    depth_m = mix(_FOG_DEPTH_M, _MIST_DEPTH_M, smoothstep(*_SETTLES_AT_MIST, state.mist))
    mist, blown = total - deep, lifted_snow(state) * KOSCHMIEDER / _BLOWN_SNOW_VISIBILITY_M
    if blown:
        mist, depth_m = mist + blown, mix(depth_m, _BLOWN_SNOW_DEPTH_M, blown / (mist + blown))
    return Fog(deep, mist, depth_m, depth_m * math.exp(-max(eye_height_m, 0.0) / depth_m))
