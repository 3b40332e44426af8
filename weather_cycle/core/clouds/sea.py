"""A camera that climbs through the low clouds leaves the weather beneath it."""

from dataclasses import replace
from statistics import NormalDist
from typing import Any, NamedTuple

from ..arrays import smoothstep
from ..scene.stage import Look, Stage
from ..state import State
from .kinds import blended
from .uniforms import base_km

_LEFT_BELOW = (
    "cloud_cover", "rain", "precipitation_mm_h", "departing_rain", "approaching_rain", "flash",
)  # fmt: skip
_TOPS = 0.5  # the share of the layer's depth at which most clouds end
_CLIMB_KM = 0.3  # above that, in which the sky clears
_LEAST_COVER, _MOST_COVER = 1e-7, 1 - 1e-4  # keep the threshold finite


class CloudSea(NamedTuple):
    share: float  # 0 under the clouds, 1 above them
    drop_km: float  # from the camera down to their tops
    threshold: float  # deviations of the footprint


UNDER_THE_CLOUDS = CloudSea(0.0, _CLIMB_KM, 0.0)


def cloud_sea(state: State, look: Look, stage: Stage) -> CloudSea:
    kind = blended(state.cloud_type)
    tops_km = base_km(kind, look) + _TOPS * kind.depth * kind.size * look["cloud_scale"]
    drop_km = float(stage.eye_m[2]) / 1000 - tops_km
    if drop_km <= 0:
        return UNDER_THE_CLOUDS
    threshold = -NormalDist().inv_cdf(min(max(state.cloud_cover, _LEAST_COVER), _MOST_COVER))
    return CloudSea(smoothstep(0.0, _CLIMB_KM, drop_km), max(drop_km, _CLIMB_KM), threshold)


def at_the_camera(state: State, sea: CloudSea) -> State:
    if not sea.share:
        return state
    kept: dict[str, Any] = {name: getattr(state, name) * (1 - sea.share) for name in _LEFT_BELOW}
    return replace(state, **kept)
