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

_TYPICAL_M = 1500.0
_UP, _DARK = np.array([0.0, 0.0, 1.0]), np.zeros(3)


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
    height_m = max(clouds.base * clouds.size_km * 1000 - strike.up_m, 200.0)
    to_foot = foot - stage.eye_m
    distance_m = max(math.hypot(*to_foot[:2]), 1.0)
    # Of a near bolt, the lowest part gives most of the light.
    lit_m = min(0.5 * height_m, 0.8 * distance_m) if strike.grounded else height_m
    to_lamp, to_cloud = (_unit(to_foot + _UP * rise_m) for rise_m in (lit_m, height_m))

    gain = state.flash * look["flash_gain"]
    near = min((_TYPICAL_M / distance_m) ** 0.6, 2.0)
    power = FLASH_COLOR * (gain * near * mix(0.5, 1.0, light.night))
    # True extinction would hide every bolt in a cloudburst.
    through = math.exp(-0.1 * KOSCHMIEDER * distance_m / state.visibility_m)
    return Flash(
        lamp=Lamp(to_scene(to_lamp, stage.north), power * (1.0 if strike.grounded else 0.3)),
        width=0.12 if strike.grounded else 0.8,
        direction=to_cloud,
        glow=power * (0.9 if strike.grounded else 1.5),
        bolt=45.0 * gain * through * strike.grounded,
        branches=mix(0.15, 1.0, smoothstep(0.11, 0.05, state.shot_time_s - strike.time_s)),
        shape=strike.shape,
        foot_m=to_scene(foot, stage.north) + stage.site * stage.meters_per_unit,
        height_m=height_m,
        reach_m=0.9 * stage.clip_end * stage.meters_per_unit,
    )


def _unit(vector: Array) -> Array:
    return np.asarray(vector / max(math.sqrt(vector @ vector), 1e-9))
