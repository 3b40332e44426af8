"""What a flash of lightning gives the picture: a lamp, a glow in the clouds and a bolt."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..clouds.uniforms import Clouds
from ..scene.stage import Look, Stage, to_scene
from ..sky.lamps import Lamp
from ..sky.light import FLASH_COLOR, Light
from ..state import State
from ..timeline.weather import KOSCHMIEDER

_UP, _DARK = np.array([0.0, 0.0, 1.0]), np.zeros(3)
_SHORTEST_BOLT_M, _NEAREST_M, _TINY_M = 200.0, 1.0, 1e-9
_TYPICAL_M, _FALLOFF_EXPONENT, _MOST_NEARNESS = 1500.0, 0.6, 2.0
_DAYTIME_POWER = 0.5
_LAMP_RISE_PER_M = 0.8  # at most: of a near bolt, the lowest part gives most of the light
_EXTINCTION_SHARE = 0.1  # all of it would hide every bolt in a cloudburst
_LATE_BRANCHES, _FIRST_STROKE_S = 0.15, (0.11, 0.05)
_REACH_OF_CLIP = 0.9


class _Kind(NamedTuple):
    lamp: float
    width: float  # of the lamp, in radians
    glow: float
    bolt: float


_TO_GROUND = _Kind(lamp=1.25, width=0.12, glow=0.9, bolt=45.0)
_IN_CLOUD = _Kind(lamp=0.3, width=0.8, glow=1.5, bolt=0.0)


class Flash(NamedTuple):
    lamp: Lamp = Lamp(_UP, _DARK)
    width: float = 0.2  # of the lamp, in radians
    direction: Array = _UP  # east, north and up, to where the clouds glow
    glow: Array = _DARK
    bolt: float = 0.0  # radiance of its core
    branches: float = 0.0  # only the first stroke lights them
    shape: int = 0
    foot_m: Array = _DARK  # in the scene's axes
    height_m: float = 0.0
    reach_m: float = 0.0


def flash(state: State, look: Look, stage: Stage, light: Light, clouds: Clouds) -> Flash:
    strike = state.strike
    if strike is None:
        return Flash()
    foot = np.array([strike.east_m, strike.north_m, strike.up_m])
    height_m = max(clouds.base * clouds.size_km * 1000 - strike.up_m, _SHORTEST_BOLT_M)
    to_foot = foot - stage.eye_m
    distance_m = max(math.hypot(*to_foot[:2]), _NEAREST_M)
    lit_m = min(height_m / 2, _LAMP_RISE_PER_M * distance_m) if strike.grounded else height_m
    to_lamp, to_cloud = (_unit(to_foot + _UP * rise_m) for rise_m in (lit_m, height_m))

    gain = state.flash * look["flash_gain"]
    nearness = min((_TYPICAL_M / distance_m) ** _FALLOFF_EXPONENT, _MOST_NEARNESS)
    power = FLASH_COLOR * (gain * nearness * mix(_DAYTIME_POWER, 1.0, light.night))
    through = math.exp(-_EXTINCTION_SHARE * KOSCHMIEDER * distance_m / state.visibility_m)
    first_stroke = smoothstep(*_FIRST_STROKE_S, state.shot_time_s - strike.time_s)
    kind = _TO_GROUND if strike.grounded else _IN_CLOUD
    return Flash(
        lamp=Lamp(to_scene(to_lamp, stage.north), power * kind.lamp),
        width=kind.width,
        direction=to_cloud,
        glow=power * kind.glow,
        bolt=kind.bolt * gain * through,
        branches=mix(_LATE_BRANCHES, 1.0, first_stroke),
        shape=strike.shape,
        foot_m=to_scene(foot, stage.north) + stage.site * stage.meters_per_unit,
        height_m=height_m,
        reach_m=_REACH_OF_CLIP * stage.clip_end * stage.meters_per_unit,
    )


def _unit(vector: Array) -> Array:
    return np.asarray(vector / max(math.sqrt(vector @ vector), _TINY_M))
