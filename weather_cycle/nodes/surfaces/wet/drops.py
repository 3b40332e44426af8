"""Spots, beads and rivulets. They follow gravity, whatever an object's transform or UVs."""

import math
from typing import Annotated, NamedTuple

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
    linearstep,
    maximum,
    node_group,
    saturate,
    sin,
    smoothstep,
    vector,
)
from .cells import cell_of, luck_of
from .ripples import Place

Chart = Annotated[Vector, Port("Metres across the slope, and up it")]

_BEARINGS = 32  # a curved surface is charted in this many flat strips
_BEAD_CELLS_M = (0.027, 0.016)
_LANE_M = 0.055
_RUN_M = 0.7  # from one running bead to the next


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
    strip = floor(atan2(normal.y, normal.x + 0.01) * (_BEARINGS / math.tau) + 0.5)
    east, north = (part(strip * (math.tau / _BEARINGS)) for part in (cos, sin))
    across = vector(-north, east, 0)
    chart = vector(dot(place, across), dot(place, vector(-east, -north, 1.0)), 0)
    return Slope(chart, across, cross(normal, across))


def _beads(chart: Vector, cell_m: float, share: Float) -> Drops:
    cell, offset = cell_of(chart * (1 / cell_m))
    luck = luck_of(cell)
    radius = fract(luck.z * 37.0) ** 2 * 0.17 + 0.1
    offset = ((luck - 0.5) * (0.46, 0.46, 0.0) + offset) / radius
    cover = saturate(6.0 - length(offset) * 6.0) * saturate((share - luck.z) * 25.0)
    return Drops(cover, offset * (cover * -0.8))


@node_group("Beads")
def beads(chart: Chart, share: Annotated[Float, Port("How many have landed", 0, 1)]) -> Drops:
    """Drops that stay where they land: spots on stone, beads on paint."""
    large, small = (_beads(chart, cell_m, share) for cell_m in _BEAD_CELLS_M)
    return Drops(maximum(large.cover, small.cover), small.tilt * (1 - large.cover) + large.tilt)


@node_group("Rivulets")
def rivulets(
    chart: Chart, share: Annotated[Float, Port("How many lanes run", 0, 1)], time_s: Float
) -> Drops:
    """In each lane a bead runs down a winding track, and leaves a thinning trail."""
    lane, offset = cell_of(chart * (1 / _LANE_M, 0.0, 0.0))
    luck, height = luck_of(lane), chart.y
    winding = sin(sin(height * 7.0 + luck.y * 50) * 2.6 + (height * 17.0 + luck.x * 50))
    aside_m = (winding * 0.13 + ((luck.y - 0.5) * 0.5 + offset.x)) * _LANE_M
    fallen_m = time_s * (luck.x * 0.3 + 0.15)
    behind_m = fract((height + fallen_m) / _RUN_M + luck.y * 9) * _RUN_M
    half_width_m = smoothstep(0.03, 0.006, behind_m) * 0.002 + (0.003 - behind_m * 0.003)
    offset = vector(aside_m / half_width_m, -saturate(behind_m * (-1 / 0.006) + 1.0), 0)
    cover = linearstep(1.0, 0.8, length(offset)) * saturate((share - luck.z) * 12.0)
    return Drops(cover, offset * (cover * -0.8))


def gliding(chart: Vector, bend: Float, time_s: Float) -> Vector:
    """The tilt of a sheet of water that slides down in shallow, scalloped waves."""
    fallen_m = time_s * 0.45 + chart.y
    scallops = sin(chart.x * 21.0 + bend * 12) * 1.3 + bend * 30
    return sin(fallen_m * 42.0 + scallops) * (0.0, 0.05, 0.0)
