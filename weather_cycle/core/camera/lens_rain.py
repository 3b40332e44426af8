"""How much rain has struck the lens in each of the last few moments."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..scene.stage import MOMENTS, to_scene
from ..sky.ephemeris import direction
from ..timeline.timeline import Timeline
from ..timeline.weather import fall_speed_m_s, median_drop_mm

MOMENT_S = 0.5
LONGEST_LIFE_S = (MOMENTS - 1) * MOMENT_S
_EDDIES = 0.15  # drops stray by about this angle, so a level lens in still rain catches a few
_ROUNDING_MOMENTS, _STILL_M_S = 1e-6, 1e-6


class Pose(NamedTuple):
    """In the scene's axes."""

    forward: Array
    velocity_m_s: Array
    shelter: float  # 0 in the open, 1 under a roof


class Take(NamedTuple):
    """The camera's part in a shot."""

    pose_at: Callable[[float], Pose]  # by frame
    starts: Sequence[int]  # history's first frame, then each cut to another camera
    fps: float
    north: float

    def number(self, frame: float) -> int:
        return max(bisect_right(self.starts, frame) - 1, 0)


def hits_by_moment(timeline: Timeline, take: Take, frame: float) -> Array:
    """A ring: moment `n` of shot time is at `n % MOMENTS`.

    So a moment keeps its place and value while its drops live, and none of them flickers. Before
    a take began, the rain is what it was at its first frame.
    """
    first, began = take.starts[0], take.starts[take.number(frame)]
    now = math.floor((frame - first) / take.fps / MOMENT_S + _ROUNDING_MOMENTS)
    ring = np.zeros(MOMENTS)
    for moment in range(now - MOMENTS + 1, now + 1):
        then = max(first + moment * MOMENT_S * take.fps, began)
        rain, velocity_m_s = _rain_at(timeline, then)
        ring[moment % MOMENTS] = rain * _caught(
            to_scene(velocity_m_s, take.north), take.pose_at(then)
        )
    return ring


@lru_cache(maxsize=2 * MOMENTS)
def _rain_at(timeline: Timeline, frame: float) -> tuple[float, Array]:
    state = timeline.state(frame)
    velocity_m_s = -direction(state.wind_direction, 0.0) * state.gust_m_s
    velocity_m_s[2] = -fall_speed_m_s(median_drop_mm(state.precipitation_mm_h))
    return state.rain * (1 - state.snow_share), velocity_m_s


def _caught(rain_m_s: Array, pose: Pose) -> float:
    oncoming = pose.velocity_m_s - rain_m_s
    facing = float(oncoming @ pose.forward) / max(math.sqrt(oncoming @ oncoming), _STILL_M_S)
    return min(max(facing + _EDDIES, 0.0), 1.0) * (1 - pose.shelter)
