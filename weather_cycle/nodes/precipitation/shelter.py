"""Reading the shelter map, in materials and in Geometry Nodes alike."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from ...core.precipitation.shelter.atlas import PAGES, WIDTH
from ...core.precipitation.shelter.tile import NOTHING_M, REACH_M
from ..blender.channels import any_number
from ..blender.images import lasting_image, look_up
from ..builder import (
    Float,
    Port,
    Vector,
    current_tree,
    length,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    smoothstep,
    vector,
    vector_math,
)

IMAGE = "Shelter"
Position = Annotated[Vector, Port("In world space and scene units")]
Slant = Annotated[Vector, Port("How far rain drifts for each unit that it falls")]
Row = Annotated[Float, Port("Where this scene's map starts")]

_ZIGZAG = 1.42  # the way in is counted along the map's axes
_LONGEST_DRIFT_M = (REACH_M - 0.4) / _ZIGZAG
_SPLASH_M = 0.7
_LEE_M = 2.0  # in the open, look upwind this far above for something in the way


class Column(NamedTuple):
    top: Annotated[Float, Port("The height of the highest surface")]
    ground: Annotated[Float, Port("The height of the ground, also under roofs and canopies")]
    inside: Annotated[Float, Port("Metres from the open air, going round walls", 0)]
    hollow: Annotated[Float, Port("Metres of water that the ground would hold", 0)]
    texel: Annotated[Float, Port("The size of the map's squares here", 0)]


class Cover(NamedTuple):
    dry: Annotated[Float, Port("1 where no rain reaches", 0, 1)]
    hollow_m: Float
    height_m: Annotated[Float, Port("Above the ground or roof")]
    canopy: Annotated[Float, Port("1 under something that is open at the sides", 0, 1)]


def shelter_image() -> Any:
    """Every scene's map, one above another: materials are shared between scenes."""
    return lasting_image(IMAGE, lambda: np.zeros((1, 1, 4)))


def _row() -> Float:
    """Groups take this as an input, so that a material reads its channel only once."""
    return any_number("stage.shelter_row")


def meters_per_unit() -> Float:
    """For materials, which have no channel to spare for it."""
    at = vector(1.5 / WIDTH, _row(), 0)
    scale = look_up(shelter_image(), at, "Closest").vector().x
    return scale + (scale < 1e-9)


def _column(position: Vector, first_row: Float, interpolation: str) -> Column:
    image = shelter_image()
    # The pages' corner, pages to a unit, and the height of a row.
    header = look_up(image, vector(0.5 / WIDTH, first_row, 0), "Closest")
    row_height = header.float("Alpha")
    at = (position - header.vector()) * (header.vector().z * (1.0, 1.0, 0.0))
    within = vector_math("MINIMUM", vector_math("MAXIMUM", at, 0.0).vector(), PAGES - 1e-3).vector()
    to_image, base = (
        vector(1 / WIDTH, row_height, 0),
        vector(0, first_row - row_height * 0.5, 0),
    )
    page = look_up(image, (within + (0.0, 1.0, 0.0)) * to_image + base, "Closest").vector()
    spot = (within * page.z + page) * to_image + base
    texel = look_up(image, spot, interpolation, "CLIP")
    in_shader = current_tree().bl_idname == "ShaderNodeTree"
    ground = (look_up(image, spot, "Closest") if in_shader else texel).float("Alpha")
    beyond, found = length(at - within) > 0, texel.vector()
    top = beyond * (NOTHING_M * 100) + found.x
    return Column(top, ground, found.y, found.z * (1 - beyond), 1 / (page.z * header.vector().z))


def shelter_map(position: Vector) -> Column:
    return _map_at(position, _row())


@node_group("Shelter Map")
def _map_at(position: Position, row: Row) -> Column:
    """What lies above and below a place."""
    return _column(position, row, "Linear")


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
    covered = smoothstep(clearance_m, 2 * clearance_m + 0.01, rise_m)
    rise_m = mix(_LEE_M, rise_m, covered)
    drift_m = minimum(length(slant) * rise_m, _LONGEST_DRIFT_M)
    there = _map_at(normalize(slant) * (-drift_m / unit_m) + position, row)
    overhead = smoothstep(0.3, 0.7, (there.top - position.z) * unit_m / minimum(rise_m, 3.0))
    return covered, here.inside - drift_m * _ZIGZAG, there, overhead


def shelter_from(
    here: Column, position: Vector, slant: Vector, unit_m: Float, clearance_m: float = 0.3
) -> Float:
    """What stands less than `clearance_m` overhead, such as grass, gives no shelter."""
    covered, beyond_m, there, overhead = _upwind(here, position, slant, unit_m, clearance_m, _row())
    lone_sheet = (there.top - there.ground) * unit_m < 0.3
    blocked = overhead * maximum(smoothstep(0.0, 0.4, there.inside), lone_sheet)
    return maximum(blocked, covered * smoothstep(0.0, 0.4, beyond_m))


def surface_shelter(position: Vector, normal: Vector, slant: Vector, unit_m: Float) -> Cover:
    return _surface_cover(position, normal, slant, unit_m, _row())


@node_group("Surface Shelter")
def _surface_cover(
    position: Position, normal: Vector, slant: Slant, unit_m: Float, row: Row
) -> Cover:
    """Softer than for drops: splashes wet the edge, and eddies the lee of a wall."""
    own = _map_at(position, row)
    beside = normal * (1.4, 1.4, 0.0) * own.texel + position  # off a wall
    here = _map_at(beside, row)
    off_top = maximum(abs(here.top - position.z), abs(own.top - position.z))
    is_on_top = off_top < minimum(own.texel * 1.6, 0.45 / unit_m)
    # Only the top is filtered, so it stands for the ground wherever the two are close.
    ground = mix(here.ground, here.top, (here.top - here.ground) * unit_m < 0.35)
    covered, beyond_m, there, overhead = _upwind(here, beside, slant, unit_m, 0.3, row)
    blocked = overhead * smoothstep(0.0, _SPLASH_M, there.inside) * (covered * 0.65 + 0.35)
    return Cover(
        dry=maximum(blocked, covered * smoothstep(0.0, _SPLASH_M, beyond_m)),
        hollow_m=here.hollow,
        height_m=(position.z - mix(ground, own.top, is_on_top)) * unit_m,
        canopy=covered * (here.inside < 2 * REACH_M),
    )


@node_group("Sheltered")
def sheltered(position: Position, slant: Slant) -> Float:
    """1 where no rain reaches, with a soft edge that the wind carries in under a roof."""
    return shelter_from(shelter_map(position), position, slant, meters_per_unit())
