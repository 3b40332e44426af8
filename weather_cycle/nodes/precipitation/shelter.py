"""Reading the shelter map, in materials and in Geometry Nodes alike."""

import math
from functools import reduce
from typing import Annotated, NamedTuple

import bpy
import numpy as np

from ...core.precipitation.shelter.atlas import PAGES, WIDTH
from ...core.precipitation.shelter.tile import NOTHING_M, REACH_M
from ...core.precipitation.shelter.walls import BEARINGS, CLEAR_TEXELS, SPAN
from ..blender.channels import any_number
from ..blender.images import lasting_image, look_up
from ..builder import (
    Float,
    Node,
    Port,
    Vector,
    cos,
    current_tree,
    dot,
    floor,
    length,
    lerp,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    sin,
    smoothstep,
    vector,
    vector_math,
)

IMAGE = "Shelter"
Position = Annotated[Vector, Port("In world space and scene units")]
Slant = Annotated[Vector, Port("How far rain drifts for each unit that it falls")]
Row = Annotated[Float, Port("Where this scene's map starts")]

DRY_FROM = 0.12  # with more shelter than this, no drop falls or splashes

_UNSET_SCALE = 1e-9
_LAST_PAGE_EDGE = PAGES - 1e-3
_OFF_THE_MAP = 100 * NOTHING_M  # in scene units, so far down at any unit scale
_BRINK = 50.0  # a step this high is the edge of the world, and is not smoothed

_ZIGZAG = 1.42  # the way in is counted along the map's axes
_DRIP_LINE_M, _SPLASH_M = 0.4, 0.7  # the width of a shelter's edge, for drops and for surfaces
_LONGEST_DRIFT_M = (REACH_M - _DRIP_LINE_M) / _ZIGZAG
_CLEARANCE_M, _LEAST_COVER_EDGE_M = 0.3, 0.01
_LEE_M = 2.0  # in the open, look upwind this far above for something in the way
_IN_THE_WAY = (0.3, 0.7)  # of the rise to the roof
_LONGEST_RISE_M = 3.0
_LONE_SHEET_M = 0.3  # a top this near its ground has nothing under it

_OFF_WALL_TEXELS = 1.4
_ON_TOP_TEXELS, _ON_TOP_M = 1.6, 0.45  # within the smaller of these
_TOP_IS_GROUND_M = 0.35
_LEE_DRYNESS = 0.35  # with no roof overhead


class Column(NamedTuple):
    top: Annotated[Float, Port("The height of the highest surface")]
    ground: Annotated[Float, Port("The height of the ground, also under roofs and canopies")]
    inside: Annotated[Float, Port("Metres from the open air, going round walls", 0)]
    hollow: Annotated[Float, Port("Metres of water that the ground would hold", 0)]
    texel: Annotated[Float, Port("The size of the map's squares here", 0)]
    wall_normal: Annotated[Vector, Port("Of a wall near by, or nothing")]
    wall_side: Annotated[Float, Port("How far along that normal the place is, in scene units")]

    def clear_of_walls(self, position: Vector, side: Float) -> Vector:
        """Moved away from the wall, until the map's filter no longer reaches through it."""
        short = maximum(CLEAR_TEXELS * self.texel - abs(side), 0.0)
        return position + self.wall_normal * (short * (2 * (side > 0.0) - 1))


class Cover(NamedTuple):
    dry: Annotated[Float, Port("1 where no rain reaches", 0, 1)]
    hollow_m: Float
    height_m: Annotated[Float, Port("Above the ground or roof")]
    canopy: Annotated[Float, Port("1 under something that is open at the sides", 0, 1)]


def shelter_image() -> bpy.types.Image:
    """Every scene's map, one above another: materials are shared between scenes."""
    image: bpy.types.Image = lasting_image(IMAGE, lambda: np.zeros((1, 1, 4)))
    return image


def _row() -> Float:
    """Groups take this as an input, so that a material reads its channel only once."""
    return any_number("stage.shelter_row")


def spare_texel(column: Float, row: Float, interpolation: str = "Closest") -> Node:
    """Counted from the start of this scene's map."""
    at = vector((column + 0.5) / WIDTH, _row() + row * _header_texel(0, _row()).float("Alpha"), 0)
    return look_up(shelter_image(), at, interpolation, "CLIP")


def _header_texel(column: int, row: Float) -> Node:
    return look_up(shelter_image(), vector((column + 0.5) / WIDTH, row, 0), "Closest")


def meters_per_unit() -> Float:
    """For materials, which have no channel to spare for it."""
    scale = _header_texel(1, _row()).vector().x
    return scale + (scale < _UNSET_SCALE)


def _texel_under(position: Vector, first_row: Float) -> tuple[Vector, Vector, Float, Float]:
    """Where it is in the image and in texels, a texel's size, and whether it is off the map."""
    # The pages' corner, pages to a unit, and the height of a row.
    header = _header_texel(0, first_row)
    corner, pages_per_unit, row_height = header.vector(), header.vector().z, header.float("Alpha")
    at = (position - corner) * (pages_per_unit * (1.0, 1.0, 0.0))
    within = vector_math("MAXIMUM", at, 0.0).vector()
    within = vector_math("MINIMUM", within, _LAST_PAGE_EDGE).vector()
    to_image, base = vector(1 / WIDTH, row_height, 0), vector(0, first_row - row_height / 2, 0)
    table = base + (within + (0.0, 1.0, 0.0)) * to_image
    page = look_up(shelter_image(), table, "Closest").vector()
    texels = page + within * page.z
    return base + texels * to_image, texels, 1 / (page.z * pages_per_unit), length(at - within) > 0


def _column(position: Vector, first_row: Float, interpolation: str) -> Column:
    spot, texels, size, beyond = _texel_under(position, first_row)
    filtered = look_up(shelter_image(), spot, interpolation, "CLIP")
    nearest, found = look_up(shelter_image(), spot, "Closest"), filtered.vector()
    ground = nearest.float("Alpha")
    if current_tree().bl_idname != "ShaderNodeTree":
        smooth = filtered.float("Alpha")
        ground = mix(smooth, ground, ground - smooth > _BRINK)

    code = -nearest.vector().z
    bearing = floor(code / SPAN)
    turn = bearing * (math.pi / BEARINGS)
    normal = vector(cos(turn), sin(turn), 0) * (code > 0.0)
    in_texel = vector_math("FRACTION", texels).vector() - 0.5
    side = (dot(in_texel, normal) - (code - SPAN * (bearing + 0.5))) * size
    top, hollow = found.x + beyond * _OFF_THE_MAP, maximum(found.z, 0.0) * (1 - beyond)
    return Column(top, ground, found.y, hollow, size, normal, side)


_ROOM_DEPTH_M = (1.0, 3.0)  # from the open air
_ALONG_THE_RAY = (0.1, 0.5, 0.9)  # clear of the walls at its ends


def indoors(start: Vector, end: Vector) -> Float:
    return _indoors(start, end, _row())


@node_group("Indoors")
def _indoors(start: Position, end: Position, row: Row) -> Float:
    """1 for a ray that stays under a roof, and gets well away from the open air."""
    covered, depths_m = [], []
    for share in _ALONG_THE_RAY:
        place = mix(start, end, share)
        spot, _, _, beyond = _texel_under(place, row)
        found = look_up(shelter_image(), spot, "Closest").vector()
        covered.append((found.x > place.z) * (1 - beyond))
        depths_m.append(found.y)
    return reduce(minimum, covered) * smoothstep(*_ROOM_DEPTH_M, reduce(maximum, depths_m))


_PANE_REACH_M = 0.5


def _depths_m() -> tuple[Float, Float]:
    """For materials: how far from the open air it is before the surface, and behind it."""
    geometry = Node("ShaderNodeNewGeometry")
    step = geometry.vector("True Normal") * (1.0, 1.0, 0.0) * (_PANE_REACH_M / meters_per_unit())
    spots = (_texel_under(geometry.vector("Position") + side, _row())[0] for side in (step, -step))
    before, behind = (look_up(shelter_image(), spot, "Closest").vector().y for spot in spots)
    return before, behind


def is_window() -> Float:
    """1 on a surface that has a room before it, and the open air behind."""
    before, behind = _depths_m()
    return (before > REACH_M) * (behind < REACH_M)


def faces_in() -> Float:
    """1 on a surface whose other side is nearer to the open air."""
    before, behind = _depths_m()
    return before - behind > _PANE_REACH_M


def shelter_map(position: Vector) -> Column:
    return _map_at(position, _row())


@node_group("Shelter Map")
def _map_at(position: Position, row: Row) -> Column:
    """What lies above and below a place."""
    return _column(position, row, "Linear")


def off_the_wall(position: Vector) -> Vector:
    here = shelter_map(position)
    return here.clear_of_walls(position, here.wall_side)


@node_group("Nearest Top")
def nearest_top(position: Position) -> Float:
    """The highest surface, unfiltered. It differs from the filtered one at an edge."""
    return _column(position, _row(), "Closest").top


def _upwind(
    here: Column, position: Vector, slant: Vector, unit_m: Float, clearance_m: float, row: Float
) -> tuple[Float, Float, Column, Float]:
    """Follow the rain back up to the roof's height.

    Gives whether there is a roof, how far past the rain's reach under it this is, the column
    that the rain came through, and whether that stands in its way.
    """
    rise_m = (here.top - position.z) * unit_m
    covered = smoothstep(clearance_m, 2 * clearance_m + _LEAST_COVER_EDGE_M, rise_m)
    rise_m = mix(_LEE_M, rise_m, covered)
    drift_m = minimum(length(slant) * rise_m, _LONGEST_DRIFT_M)
    there = _map_at(position + normalize(slant) * (-drift_m / unit_m), row)
    obstacle_m = (there.top - position.z) * unit_m
    overhead = smoothstep(*_IN_THE_WAY, obstacle_m / minimum(rise_m, _LONGEST_RISE_M))
    return covered, here.inside - drift_m * _ZIGZAG, there, overhead


def shelter_from(
    here: Column, position: Vector, slant: Vector, unit_m: Float, clearance_m: float = _CLEARANCE_M
) -> Float:
    """What stands less than `clearance_m` overhead, such as grass, gives no shelter."""
    covered, beyond_m, there, overhead = _upwind(here, position, slant, unit_m, clearance_m, _row())
    lone_sheet = (there.top - there.ground) * unit_m < _LONE_SHEET_M
    blocked = overhead * maximum(smoothstep(0.0, _DRIP_LINE_M, there.inside), lone_sheet)
    return maximum(blocked, covered * smoothstep(0.0, _DRIP_LINE_M, beyond_m))


def surface_shelter(position: Vector, normal: Vector, slant: Vector, unit_m: Float) -> Cover:
    return _surface_cover(position, normal, slant, unit_m, _row())


@node_group("Surface Shelter")
def _surface_cover(
    position: Position, normal: Vector, slant: Slant, unit_m: Float, row: Row
) -> Cover:
    """Softer than for drops: splashes wet the edge, and eddies the lee of a wall."""
    own = _map_at(position, row)
    beside = position + normal * (_OFF_WALL_TEXELS, _OFF_WALL_TEXELS, 0.0) * own.texel
    beside = own.clear_of_walls(beside, own.wall_side + dot(beside - position, own.wall_normal))
    here = _map_at(beside, row)
    off_top = maximum(abs(here.top - position.z), abs(own.top - position.z))
    is_on_top = off_top < minimum(own.texel * _ON_TOP_TEXELS, _ON_TOP_M / unit_m)
    # Only the top is filtered, so it stands for the ground wherever the two are close.
    ground = mix(here.ground, here.top, (here.top - here.ground) * unit_m < _TOP_IS_GROUND_M)
    covered, beyond_m, there, overhead = _upwind(here, beside, slant, unit_m, _CLEARANCE_M, row)
    blocked = overhead * smoothstep(0.0, _SPLASH_M, there.inside) * lerp(_LEE_DRYNESS, 1.0, covered)
    return Cover(
        dry=maximum(blocked, covered * smoothstep(0.0, _SPLASH_M, beyond_m)),
        hollow_m=here.hollow,
        height_m=(position.z - mix(ground, own.top, is_on_top)) * unit_m,
        canopy=covered * (here.inside < 2 * REACH_M),
    )


@node_group("Sheltered")
def sheltered(position: Position, slant: Slant) -> Float:
    """1 where no rain reaches, with a soft edge that the wind carries in under a roof."""
    clear = off_the_wall(position)
    return shelter_from(shelter_map(clear), clear, slant, meters_per_unit())
