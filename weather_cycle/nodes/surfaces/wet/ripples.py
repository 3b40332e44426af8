"""What rain and wind do to standing water. Each gives a slope: subtract it from the normal.

The groups take the channels as inputs, so that a material reads each channel only once.
"""

from typing import Annotated

from ...blender.channels import surface_number
from ...builder import (
    Float,
    Port,
    Scalar,
    Vector,
    dot,
    floor,
    fract,
    length,
    linearstep,
    node_group,
    normalize,
    saturate,
    sin,
    vector,
    vector_math,
)
from .cells import cell_of, luck_of

Place = Annotated[Vector, Port("In world space and metres")]

_RING_CELLS_M = (0.26, 0.17, 0.11)
_RING_SPEED_M_S = 0.23  # the slowest that a ripple on water can travel
_RING_REACH = 0.36  # of a cell
_RING_WAVE_M = 0.022
# Radians a metre along X and Y, and radians a second.
_WAVELETS = ((71.0, 19.0, -27.0), (-29.0, 83.0, -31.0), (38.0, -41.0, -22.0))


def wind_slant() -> Vector:
    """The way that the mean wind blows, 1 at 6 m/s."""
    return vector(surface_number("rain.slant", 0), surface_number("rain.slant", 1), 0)


def _ring_layer(place: Vector, cell_m: float, rain: Float, time_s: Float) -> Vector:
    cell, offset = cell_of(place * (1 / cell_m, 1 / cell_m, 0.0) + (cell_m * 9, cell_m * 5, 0))
    life_s = cell_m * _RING_REACH / _RING_SPEED_M_S
    beats = time_s / life_s + luck_of(cell).x
    luck, age = luck_of(floor(beats) * (0.0, 0.0, 1.0) + cell), fract(beats)
    offset = (luck - 0.5) * (1 - 2 * _RING_REACH, 1 - 2 * _RING_REACH, 0.0) + offset
    waves_behind = (age * _RING_REACH + -length(offset)) * (cell_m / _RING_WAVE_M)
    train = saturate(waves_behind * 4.0) * linearstep(2.2, 0.2, waves_behind)
    return normalize(offset) * (sin(waves_behind * 6.283) * train * (1 - age) * (luck.z < rain))


def rain_rings(place: Vector) -> Vector:
    return _rings(place, surface_number("state.rain"), surface_number("rain.time_s"))


def wind_ruffle(place: Vector, bend: Scalar) -> Vector:
    return _ruffle(place, bend, wind_slant(), surface_number("rain.time_s"))


@node_group("Rain Rings")
def _rings(place: Place, rain: Float, time_s: Float) -> Vector:
    """Rings that spread where drops land, as many as the rain is heavy."""
    first, *others = (_ring_layer(place, cell_m, rain * 1.6, time_s) for cell_m in _RING_CELLS_M)
    return sum(others, first) * ((rain > 0.0) * 0.4)


@node_group("Wind Ruffle")
def _ruffle(
    place: Place, bend: Annotated[Float, Port("Any slow noise", 0, 1)], slant: Vector, time_s: Float
) -> Vector:
    """Wavelets that steepen with the wind."""
    moment = time_s * (0.0, 0.0, 1.0) + place * (1.0, 1.0, 0.0)
    phases = vector(*(dot(moment, wavelet) for wavelet in _WAVELETS))
    waves = vector_math("SINE", bend * (53.0, -71.0, 94.0) + phases).vector()
    slope = vector(dot(waves, (0.9, -0.3, 0.7)), dot(waves, (0.25, 0.9, -0.7)), 0)
    return slope * (saturate(dot(slant, slant) * 0.25) * 0.022)
