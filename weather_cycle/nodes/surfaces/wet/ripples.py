"""What rain and wind do to standing water. Each gives a slope: subtract it from the normal.

The groups take the channels as inputs, so that a material reads each channel only once.
"""

import math
from typing import Annotated

from ...blender.channels import surface_number
from ...blender.loop import LapSeconds, closing, surface_clock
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
    scalar_math,
    sin,
    vector,
    vector_math,
    white_noise,
)
from .cells import cell_of

Place = Annotated[Vector, Port("In world space and metres")]

_RING_CELLS_M = (0.26, 0.17, 0.11)
_RING_SPEED_M_S = 0.23  # the slowest that a ripple on water can travel
_RING_REACH = 0.36  # of a cell
_RING_JITTER = 1 - 2 * _RING_REACH  # so that a ring stays in its cell
_RING_WAVE_M, _RAD_PER_WAVE, _RING_SLOPE = 0.026, 6.283, 0.55
_TRAIN_RISE, _TRAIN_FADE = 0.25, (2.2, 0.2)  # in waves behind the front
_RINGS_PER_RAIN = 1.6  # the share of cells with a ring
_GRID_SCATTER = (9, 5)  # arbitrary: keeps the layers' grids apart

# Radians a metre along X and Y, and radians a second.
_WAVELETS = ((71.0, 19.0, -27.0), (-29.0, 83.0, -31.0), (38.0, -41.0, -22.0))
# For each wavelet: how far the noise shifts its phase, and its share of the slope along X and Y.
_WAVELET_WARP_RAD = (53.0, -71.0, 94.0)
_WAVELET_SLOPE_X, _WAVELET_SLOPE_Y = (0.9, -0.3, 0.7), (0.25, 0.9, -0.7)
_RUFFLE_SLOPE, _FULL_RUFFLE_SLANT = 0.022, 2.0


def wind_slant() -> Vector:
    """The way that the mean wind blows, 1 at 6 m/s."""
    return vector(surface_number("rain.slant", 0), surface_number("rain.slant", 1), 0)


def _ring_layer(place: Vector, cell_m: float, share: Float, time_s: Float, lap_s: Float) -> Vector:
    shift_x, shift_y = (cell_m * scatter for scatter in _GRID_SCATTER)
    cell, offset = cell_of(place * (1 / cell_m, 1 / cell_m, 0.0) + (shift_x, shift_y, 0))
    life_s = cell_m * _RING_REACH / _RING_SPEED_M_S
    lives_in_lap = floor(lap_s / life_s + 0.5)
    lives = time_s * (lives_in_lap / lap_s) + white_noise(cell).x
    life = scalar_math("MODULO", floor(lives), lives_in_lap)
    random, age = white_noise(cell + life * (0.0, 0.0, 1.0)), fract(lives)
    offset = (random - 0.5) * (_RING_JITTER, _RING_JITTER, 0.0) + offset
    waves_behind = (age * _RING_REACH - length(offset)) * (cell_m / _RING_WAVE_M)
    train = saturate(waves_behind / _TRAIN_RISE) * linearstep(*_TRAIN_FADE, waves_behind)
    wave = sin(_RAD_PER_WAVE * waves_behind)
    return normalize(offset) * (wave * train * (1 - age) * (random.z < share))


def rain_rings(place: Vector) -> Vector:
    return _rings(place, surface_number("state.rain"), *surface_clock())


def wind_ruffle(place: Vector, bend: Scalar) -> Vector:
    return _ruffle(place, bend, wind_slant(), *surface_clock())


@node_group("Rain Rings")
def _rings(place: Place, rain: Float, time_s: Float, lap_s: LapSeconds) -> Vector:
    """Rings that spread where drops land, as many as the rain is heavy."""
    share = _RINGS_PER_RAIN * rain
    first, *others = (_ring_layer(place, cell_m, share, time_s, lap_s) for cell_m in _RING_CELLS_M)
    return sum(others, first) * ((rain > 0.0) * _RING_SLOPE)


@node_group("Wind Ruffle")
def _ruffle(
    place: Place,
    bend: Annotated[Float, Port("Any slow noise", 0, 1)],
    slant: Vector,
    time_s: Float,
    lap_s: LapSeconds,
) -> Vector:
    """Wavelets that steepen with the wind."""
    east, north, rates = (vector(*each) for each in zip(*_WAVELETS, strict=True))
    phases = (
        east * place.x + north * place.y + closing(rates / math.tau, lap_s) * (time_s * math.tau)
    )
    waves = vector_math("SINE", phases + bend * _WAVELET_WARP_RAD).vector()
    slope = vector(dot(waves, _WAVELET_SLOPE_X), dot(waves, _WAVELET_SLOPE_Y), 0)
    return slope * (_RUFFLE_SLOPE * saturate(dot(slant, slant) / _FULL_RUFFLE_SLANT**2))
