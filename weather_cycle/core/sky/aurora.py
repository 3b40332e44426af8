"""What the aurora needs at one frame."""

import math
from typing import NamedTuple

from ..arrays import Array, smoothstep
from ..scene.stage import Look
from ..state import State
from ..timeline.loop import closing
from .light import Light, graded

_BRIGHTEST_CD_M2 = 0.00025  # for each kilometre of curtain
_SHOWS_DEG, _TURN_S = (-7.0, -14.0), 150.0


class Aurora(NamedTuple):
    light: Array
    turn: float  # of its slowest fold
    poleward: float  # 1 for north


def aurora(state: State, look: Look, light: Light) -> Aurora:
    shown = look["aurora"] ** 2 * smoothstep(*_SHOWS_DEG, state.sun_elevation)
    turns = state.shot_time_s * (closing(1 / _TURN_S, state.lap.shot_time_s))
    return Aurora(
        light=graded(look, "sky") * (shown * _BRIGHTEST_CD_M2 * light.scale),
        turn=math.tau * turns + look["seed"] % 100,
        poleward=math.copysign(1, state.latitude),
    )
