"""Spots, beads and rivulets. They follow gravity, whatever an object's transform or UVs."""

import math
from typing import Annotated, NamedTuple

from ....core.surfaces.beads import STEEPEST, bead_tile
from ...blender.images import look_up, table_image
from ...blender.loop import LapSeconds, closing, closing_rad
from ...builder import (
    UP,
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
    mix,
    node_group,
    saturate,
    sin,
    smoothstep,
    vector,
    vector_math,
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


class Beads(NamedTuple):
    cover: Annotated[Float, Port("1 under a drop", 0, 1)]
    slope: Annotated[Vector, Port("Subtract it from the normal")]


class Runs(NamedTuple):
    cover: Annotated[Float, Port("1 under the water", 0, 1)]
    tilt: Annotated[Vector, Port("The water's slope, across and uphill")]
    swept: Annotated[Float, Port("1 where it has just gathered up the beads", 0, 1)]


@node_group("Slope Chart")
def slope_chart(place: Place, normal: Vector) -> Slope:
    """Flat coordinates on any surface, with Y pointing uphill."""
    strip = floor(atan2(normal.y, normal.x + _LEVEL_BIAS) * (_BEARINGS / math.tau) + 0.5)
    east, north = (part(strip * (math.tau / _BEARINGS)) for part in (cos, sin))
    across = vector(-north, east, 0)
    chart = vector(dot(place, across), dot(place, vector(-east, -north, 1.0)), 0)
    return Slope(chart, across, cross(normal, across))


_BEAD_TILES_M, _BEAD_SHARES = (0.27, 0.11), (0.7, 0.35)
_BEAD_FADE_IN = 0.04  # of the share that has landed


@node_group("Beads")
def beads(
    place: Place, normal: Vector, share: Annotated[Float, Port("How many have landed", 0, 1)]
) -> Beads:
    """Drops that stay where they land: spots on stone, beads on paint."""
    # They lie on whichever side of a box the surface is most like.
    size = vector_math("ABSOLUTE", normal).vector()
    is_level = size.z > maximum(size.x, size.y)
    across = mix((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (size.x > size.y) * (1 - is_level))
    along = mix(UP, (0.0, 1.0, 0.0), is_level)
    chart = vector(dot(place, across), dot(place, along), 0)
    image = table_image("Beads", bead_tile, precise=False)
    large, small = (look_up(image, chart / m, extension="REPEAT").vector() for m in _BEAD_TILES_M)
    on_large, on_small = (
        saturate((share * most - tile.z) / _BEAD_FADE_IN)
        for most, tile in zip(_BEAD_SHARES, (large, small), strict=True)
    )
    tilt = mix((small - 0.5) * on_small, large - 0.5, on_large) * (2 * STEEPEST)
    return Beads(maximum(on_large, on_small), across * tilt.x + along * tilt.y)


_LANE_M = 0.055
_LANE_JITTER, _WINDING_WIDTH = 0.34, 0.13  # of a lane
_LANE_FADE_IN = 1 / 12  # of the share that runs
_WINDING_RAD_PER_M = 11.0
_WOBBLE_RAD, _WOBBLE_RAD_PER_M = 1.7, 37.0  # makes the winding uneven
_WINDING_SCATTER, _RUN_SCATTER = 50, 9  # arbitrary: puts lanes out of step
_RUN_M = 0.7  # from one running bead to the next
_RUN_M_S = (0.06, 0.35)
_STALLS_IN_A_RUN, _STALLING = 6, 0.9
_HEAD_M, _TAIL_M, _TRAIL_M = 0.007, 0.026, 0.5  # where each ends, behind the bead's tip
_TRAIL_HALF_WIDTH_M, _HEAD_BULGE_M = 0.0021, 0.0028
_NECKING, _NECKING_RAD_PER_M = 0.3, 310.0  # a thin trail breaks into a string of beads
_RIVULET_EDGE, _SWEPT_M = (1.0, 0.8), (0.011, 0.007)


@node_group("Rivulets")
def rivulets(
    chart: Chart,
    share: Annotated[Float, Port("How many lanes run", 0, 1)],
    time_s: Float,
    lap_s: LapSeconds,
) -> Runs:
    """In each lane a drop runs in fits and starts, gathers the beads, and leaves a trail."""
    lane, offset = cell_of(chart * (1 / _LANE_M, 0.0, 0.0))
    random, height = white_noise(lane), chart.y
    wobble = _WOBBLE_RAD * sin(_WOBBLE_RAD_PER_M * height + _WINDING_SCATTER * random.y)
    winding = sin(_WINDING_RAD_PER_M * height + _WINDING_SCATTER * random.x + wobble)
    aside_m = (offset.x + _LANE_JITTER * (random.y - 0.5) + _WINDING_WIDTH * winding) * _LANE_M
    runs = closing(lerp(*_RUN_M_S, random.x) / _RUN_M, lap_s) * time_s + _RUN_SCATTER * random.y
    stall_rad = _STALLS_IN_A_RUN * math.tau
    runs += sin(runs * stall_rad) * (_STALLING / stall_rad)
    behind_m = fract(height / _RUN_M + runs) * _RUN_M
    fresh = 1 - behind_m / _TRAIL_M
    necks = _NECKING * sin(_NECKING_RAD_PER_M * height + 9 * wobble) * (behind_m / _TRAIL_M)
    bulge_m = _HEAD_BULGE_M * smoothstep(_TAIL_M, _HEAD_M, behind_m)
    half_width_m = maximum(bulge_m + _TRAIL_HALF_WIDTH_M * (fresh + 3 * necks), 1e-6)
    offset = vector(aside_m / half_width_m, -saturate(1 - behind_m / _HEAD_M), 0)
    running = saturate((share - random.z) / _LANE_FADE_IN)
    cover = linearstep(*_RIVULET_EDGE, length(offset)) * running
    swept = linearstep(*_SWEPT_M, abs(aside_m)) * (running * (1 - behind_m / _RUN_M))
    return Runs(cover, offset * (-_RIM_SLOPE * cover), swept)


_GLIDE_M_S, _GLIDE_RAD_PER_M, _GLIDE_SLOPE = 0.45, 42.0, 0.05
_SCALLOP_RAD, _SCALLOP_RAD_PER_M = 1.3, 21.0
_SCALLOP_WARP_RAD, _GLIDE_WARP_RAD = 12, 30  # over the whole range of the noise


def gliding(chart: Vector, bend: Float, time_s: Float, lap_s: Float) -> Vector:
    """The tilt of a sheet of water that slides down in shallow, scalloped waves."""
    fallen_rad = closing_rad(_GLIDE_M_S * _GLIDE_RAD_PER_M, lap_s) * time_s
    scallops = _SCALLOP_RAD * sin(_SCALLOP_RAD_PER_M * chart.x + _SCALLOP_WARP_RAD * bend)
    phase = _GLIDE_RAD_PER_M * chart.y + fallen_rad + (scallops + _GLIDE_WARP_RAD * bend)
    return sin(phase) * (0.0, _GLIDE_SLOPE, 0.0)
