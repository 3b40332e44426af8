"""Valley fog: its height, how far the sun has burnt it off, and whether the camera is in it."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, smoothstep
from ..scene.stage import Look, Stage
from ..state import State

_BURNS_DEG, _LOWERING, _LAST_WISPS = (14.0, 40.0), 0.75, (1.0, 0.75)
_SIZE_IN_TOPS, _SIZE_LIMITS_KM = 2.2, (0.03, 0.7)
_DRIFT_SHARE, _SKIN = 0.25, (0.0, -0.14)  # of the low clouds' drift; in its own units


class Valley(NamedTuple):
    """Lengths without a unit are in the fog's own, of `size_km`."""

    origin: Array = np.zeros(2)  # the site, in the drifting fog
    top: float = 0.0
    size_km: float = 1.0
    burnt: float = 0.0
    shown: float = 0.0  # of the fog as it looks from outside
    inside: float = 0.0
    overhead_m: float = 0.0


def valley(state: State, look: Look, stage: Stage) -> Valley:
    if not (full_m := look["valley_fog_m"]):
        return Valley()
    sunshine = smoothstep(*_BURNS_DEG, state.sun_elevation) * (1 - state.cloud_cover**3)
    burnt = sunshine * look["valley_fog_burn_off"]
    top_m, left = full_m * (1 - _LOWERING * burnt), smoothstep(*_LAST_WISPS, burnt)
    size_km = float(np.clip(_SIZE_IN_TOPS * full_m / 1000, *_SIZE_LIMITS_KM))
    over_top_m = float(stage.eye_m[2]) - top_m
    inside = smoothstep(*_SKIN, over_top_m / 1000 / size_km)
    lap = state.lap
    drift_m = lap.circled(
        state.cloud_east_m, state.cloud_north_m, lap.cloud_east_m, lap.cloud_north_m
    )
    return Valley(
        origin=look["seed"] % 97 - np.array(drift_m) * (_DRIFT_SHARE / 1000 / size_km),
        top=top_m / 1000 / size_km,
        size_km=size_km,
        burnt=burnt,
        shown=left * (1 - inside),
        inside=left * inside * (1 - burnt),
        overhead_m=max(-over_top_m, 0.0),
    )
