"""What changes as the camera climbs: the air thins, the horizon drops, the weather stays below."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

from ..air.clarity import air_left_below
from ..arrays import smoothstep
from ..scene.stage import Look, Stage
from ..state import State
from .cover import FLOOR
from .kinds import CloudType, blended

EARTH_KM = 6371.0

_LEFT_BELOW = (
    "cloud_cover", "rain", "precipitation_mm_h", "departing_rain", "approaching_rain", "flash",
)  # fmt: skip
_ALOFT_FROM_BASES = (0.3, 0.9)
_LIGHTENS_IN_DEPTHS = (0.3, 0.85)  # of the layer above its base
_GROUND_KM = 0.1  # below this nothing changes, so Cycles leaves it all out
_HAZE_SCALE_KM, _AIR_SCALE_KM = 2.5, 6.0


class Altitude(NamedTuple):
    aloft: float = 0.0  # 0 on the ground, 1 at the cloud base
    above: float = 0.0  # 0 under the clouds, 1 over their tops
    dip: float = 0.0  # the sine of the horizon's
    haze_share: float = 1.0  # of the ground's, on average from there up to the camera
    air_below: float = 0.0  # the share of the atmosphere
    reaches_base: bool = False  # the camera does, or something in the scene
    summit_clear: float = 0.0  # 1 when the scene stands out above the clouds


def base_km(kind: CloudType, look: Look) -> float:
    return float(look["cloud_altitude_m"] / 1000 or kind.base_km)


def altitude(state: State, look: Look, stage: Stage) -> Altitude:
    kind = blended(state.cloud_type)
    size_km, base = kind.size * look["cloud_scale"], base_km(kind, look)
    eye_km = float(stage.eye_m[2]) / 1000
    summit_km = max(stage.summit_m / 1000, eye_km)
    dark_km, light_km = (
        base + each * (kind.depth - FLOOR) * size_km for each in _LIGHTENS_IN_DEPTHS
    )
    climbed_km = max(eye_km - _GROUND_KM, 0.0)
    scales = climbed_km / _HAZE_SCALE_KM
    return Altitude(
        aloft=smoothstep(*_ALOFT_FROM_BASES, eye_km / base),
        above=smoothstep(dark_km, light_km, eye_km),
        dip=math.sqrt(2 * climbed_km / EARTH_KM),
        haze_share=-math.expm1(-scales) / scales if scales else 1.0,
        air_below=1 - math.exp(-climbed_km / _AIR_SCALE_KM) * (1 - air_left_below(look)),
        reaches_base=summit_km > base - FLOOR * size_km,
        summit_clear=smoothstep(dark_km, light_km, summit_km),
    )


def at_the_camera(state: State, height: Altitude) -> State:
    if not height.above:
        return state
    kept: dict[str, Any] = {name: getattr(state, name) * (1 - height.above) for name in _LEFT_BELOW}
    return replace(state, **kept)
