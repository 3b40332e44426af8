"""Spots, beads and rivulets. They follow gravity, whatever an object's transform or UVs."""

import math
from typing import Annotated, NamedTuple

from ...blender.loop import LapSeconds, closing, closing_rad
from ...builder import (
    Float,
    Port,
    Vector,
    atan2,
    cos,
    cross,
    dot,
    floor,
    fract,
    length,
    lerp,
    linearstep,
    maximum,
    node_group,
    saturate,
    sin,
    smoothstep,
    vector,
    white_noise,
)
from .cells import cell_of
from .ripples import Place

Chart = Annotated[Vector, Port("Metres across the slope, and up it")]

_BEARINGS = 32  # a curved surface is charted in this many flat strips
_LEVEL_BIAS = 0.01  # gives level ground one bearing
_RIM_SLOPE = 0.8  # of a drop


class Slope(NamedTuple):
    chart: Chart
    across: Annotated[Vector, Port("Level, along the surface")]
    uphill: Vector


class Drops(NamedTuple):
    cover: Annotated[Float, Port("1 under a drop", 0, 1)]
    tilt: Annotated[Vector, Port("The water's slope, across and uphill")]


@node_group("Slope Chart")
def slope_chart(place: Place, normal: Vector) -> Slope:
    """Flat coordinates on any surface, with Y pointing uphill."""
    strip = floor(atan2(normal.y, normal.x + _LEVEL_BIAS) * (_BEARINGS / math.tau) + 0.5)
    east, north = (part(strip * (math.tau / _BEARINGS)) for part in (cos, sin))
    across = vector(-north, east, 0)
    chart = vector(dot(place, across), dot(place, vector(-east, -north, 1.0)), 0)
    return Slope(chart, across, cross(normal, across))


_BEAD_CELLS_M = (0.027, 0.016)
_BEAD_RADIUS = (0.1, 0.27)  # of a cell
_BEAD_JITTER = 1 - 2 * _BEAD_RADIUS[1]  # so that the largest stays in its cell
_BEAD_EDGE = (1.0, 5 / 6)  # of its radius
_BEAD_FADE_IN = 0.04  # of the share that has landed
_REHASH = 37.0  # arbitrary: makes a fourth random number from the third


def _beads(chart: Vector, cell_m: float, share: Float) -> Drops:
    cell, offset = cell_of(chart / cell_m)
    random = white_noise(cell)
    radius = lerp(*_BEAD_RADIUS, fract(random.z * _REHASH) ** 2)
    offset = ((random - 0.5) * (_BEAD_JITTER, _BEAD_JITTER, 0.0) + offset) / radius
    landed = saturate((share - random.z) / _BEAD_FADE_IN)
    cover = linearstep(*_BEAD_EDGE, length(offset)) * landed
    return Drops(cover, offset * (-_RIM_SLOPE * cover))


@node_group("Beads")
def beads(chart: Chart, share: Annotated[Float, Port("How many have landed", 0, 1)]) -> Drops:
    """Drops that stay where they land: spots on stone, beads on paint."""
    large, small = (_beads(chart, cell_m, share) for cell_m in _BEAD_CELLS_M)
    return Drops(maximum(large.cover, small.cover), large.tilt + small.tilt * (1 - large.cover))


_LANE_M = 0.055
_LANE_JITTER, _WINDING_WIDTH = 0.5, 0.13  # of a lane
_LANE_FADE_IN = 1 / 12  # of the share that runs
_WINDING_RAD_PER_M = 17.0
_WOBBLE_RAD, _WOBBLE_RAD_PER_M = 2.6, 7.0  # makes the winding uneven
_WINDING_SCATTER, _RUN_SCATTER = 50, 9  # arbitrary: puts lanes out of step
_RUN_M = 0.7  # from one running bead to the next
_RUN_M_S = (0.15, 0.45)
_HEAD_M, _TAIL_M, _TRAIL_M = 0.006, 0.03, 1.0  # where each ends, behind the bead's tip
_TRAIL_HALF_WIDTH_M, _HEAD_BULGE_M = 0.003, 0.002
_RIVULET_EDGE = (1.0, 0.8)  # of its half width


@node_group("Rivulets")
def rivulets(
    chart: Chart,
    share: Annotated[Float, Port("How many lanes run", 0, 1)],
    time_s: Float,
    lap_s: LapSeconds,
) -> Drops:
    """In each lane a bead runs down a winding track, and leaves a thinning trail."""
    lane, offset = cell_of(chart * (1 / _LANE_M, 0.0, 0.0))
    random, height = white_noise(lane), chart.y
    wobble = _WOBBLE_RAD * sin(_WOBBLE_RAD_PER_M * height + _WINDING_SCATTER * random.y)
    winding = sin(_WINDING_RAD_PER_M * height + _WINDING_SCATTER * random.x + wobble)
    aside_m = (offset.x + _LANE_JITTER * (random.y - 0.5) + _WINDING_WIDTH * winding) * _LANE_M
    fallen_m = closing(lerp(*_RUN_M_S, random.x) / _RUN_M, lap_s) * _RUN_M * time_s
    behind_m = fract((height + fallen_m) / _RUN_M + _RUN_SCATTER * random.y) * _RUN_M
    bulge_m = _HEAD_BULGE_M * smoothstep(_TAIL_M, _HEAD_M, behind_m)
    half_width_m = bulge_m + _TRAIL_HALF_WIDTH_M * (1 - behind_m / _TRAIL_M)
    offset = vector(aside_m / half_width_m, -saturate(1 - behind_m / _HEAD_M), 0)
    running = saturate((share - random.z) / _LANE_FADE_IN)
    cover = linearstep(*_RIVULET_EDGE, length(offset)) * running
    return Drops(cover, offset * (-_RIM_SLOPE * cover))


_GLIDE_M_S, _GLIDE_RAD_PER_M, _GLIDE_SLOPE = 0.45, 42.0, 0.05
_SCALLOP_RAD, _SCALLOP_RAD_PER_M = 1.3, 21.0
_SCALLOP_WARP_RAD, _GLIDE_WARP_RAD = 12, 30  # over the whole range of the noise


def gliding(chart: Vector, bend: Float, time_s: Float, lap_s: Float) -> Vector:
    """The tilt of a sheet of water that slides down in shallow, scalloped waves."""
    fallen_rad = closing_rad(_GLIDE_M_S * _GLIDE_RAD_PER_M, lap_s) * time_s
    scallops = _SCALLOP_RAD * sin(_SCALLOP_RAD_PER_M * chart.x + _SCALLOP_WARP_RAD * bend)
    phase = _GLIDE_RAD_PER_M * chart.y + fallen_rad + (scallops + _GLIDE_WARP_RAD * bend)
    return sin(phase) * (0.0, _GLIDE_SLOPE, 0.0)
