"""Closing what moves, for a seamless loop. Without a loop these change nothing."""

import math
from typing import Annotated, NamedTuple, overload

from ..builder import (
    Float,
    Port,
    Scalar,
    Vector,
    floor,
    fract,
    node_group,
    sin,
    smoothstep,
    vector,
    vector_math,
    white_noise,
)
from .channels import number, surface_number, triple

LapSeconds = Annotated[Float, Port("The length of the loop, or a very long time", 0, None, 1e5)]

_FADE_S = 0.2


class Clock(NamedTuple):
    time_s: Float
    travel_m: Annotated[Vector, Port("Of a typical drop")]
    presence: Annotated[Float, Port("0 as it jumps back", 0, 1)]


@overload
def closing(per_unit: Scalar, lap: Float) -> Float: ...
@overload
def closing(per_unit: Vector, lap: Float) -> Vector: ...
def closing(per_unit: Scalar | Vector, lap: Float) -> Float | Vector:
    """The nearest rate that fits a whole number of times into a lap."""
    if isinstance(per_unit, Vector):
        return vector_math("FLOOR", per_unit * lap + 0.5).vector() / lap
    return floor(lap * per_unit + 0.5) / lap


def closing_rad(rad_per_unit: Scalar, lap: Float) -> Float:
    return closing(rad_per_unit / math.tau, lap) * math.tau


def surface_clock() -> tuple[Float, Float]:
    """For users' materials: the seconds of the shot, and of a lap."""
    return surface_number("rain.time_s"), surface_number("lap.shot_time_s")


def circling(time_s: Float, lap_s: Float) -> tuple[Float, Float]:
    """Time bent into a circle, for panning what does not repeat: how far along, and aside."""
    turn, radius = time_s / lap_s * math.tau, lap_s / math.tau
    return sin(turn) * radius, sin(turn / 2) ** 2 * radius * 2


@node_group("Particle Clock")
def particle_clock(particle: Float) -> Clock:
    """Once in a lap, at a moment of its own, each particle goes back by a whole lap."""
    lap_s, time_s = number("lap.shot_time_s"), number("state.shot_time_s")
    is_closed = number("lap.is_closed")
    since = time_s / lap_s - white_noise(vector(particle, 0.37, 0.73)).x
    is_back = (since > 0.0) * is_closed
    presence = smoothstep(0.0, _FADE_S, abs(fract(since + 0.5) - 0.5) * lap_s + (1 - is_closed))
    travel_m = triple("rain.travel_m") - triple("rain.lap_travel_m") * is_back
    return Clock(time_s - lap_s * is_back, travel_m, presence)
