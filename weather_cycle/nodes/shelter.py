"""Reading the shelter map, in materials and in Geometry Nodes alike."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from ..core.shelter.atlas import PAGES, WIDTH
from ..core.shelter.tile import NOTHING_M, REACH_M
from .builder import (
    Float,
    Node,
    Port,
    Vector,
    length,
    madd,
    maximum,
    minimum,
    mix,
    node_group,
    smoothstep,
    vector,
    vector_math,
)
from .channels import any_number
from .images import look_up, table_image

IMAGE = "Shelter"
Position = Annotated[Vector, Port("In world space and scene units")]
Slant = Annotated[Vector, Port("How far rain drifts for each unit that it falls")]

_ZIGZAG = 1.42  # the way in is counted along the map's axes
_LONGEST_DRIFT_M = (REACH_M - 0.4) / _ZIGZAG
_LEE_M = 2.0  # in the open, look upwind this far above for something in the way


class Column(NamedTuple):
    top: Annotated[Float, Port("The height of the highest surface")]
    ground: Annotated[Float, Port("The height of the ground, also under roofs and canopies")]
    inside: Annotated[Float, Port("Metres from the open air, going round walls", 0)]
    hollow: Annotated[Float, Port("Metres that the ground lies below its surroundings")]


def shelter_image() -> Any:
    """Every scene's map, one above another: materials are shared between scenes."""
    return table_image(IMAGE, lambda: np.zeros((1, 1, 4)))


def _header() -> Node:
    """The pages' corner, pages to a unit, and the height of a row."""
    return look_up(
        shelter_image(), vector(0.5 / WIDTH, any_number("stage.shelter_row"), 0), "Closest"
    )


def meters_per_unit() -> Float:
    """For materials, which have no channel to spare for it."""
    at = vector(1.5 / WIDTH, any_number("stage.shelter_row"), 0)
    scale = look_up(shelter_image(), at, "Closest").vector().x
    return scale + (scale < 1e-9)


def _column(position: Vector, interpolation: str) -> Column:
    header, image = _header(), shelter_image()
    row_height, first_row = header.float("Alpha"), any_number("stage.shelter_row")
    at = (position - header.vector()) * (header.vector().z * (1.0, 1.0, 0.0))
    within = vector_math("MINIMUM", vector_math("MAXIMUM", at, 0.0).vector(), PAGES - 1e-3).vector()
    to_image, base = (
        vector(1 / WIDTH, row_height, 0),
        vector(0, madd(row_height, -0.5, first_row), 0),
    )
    page = look_up(image, madd(within + (0.0, 1.0, 0.0), to_image, base), "Closest").vector()
    texel = look_up(image, madd(madd(within, page.z, page), to_image, base), interpolation)
    beyond, found = length(at - within) > 0, texel.vector()
    return Column(madd(beyond, NOTHING_M * 100, found.x), found.y, found.z, texel.float("Alpha"))


@node_group("Shelter Map")
def shelter_map(position: Position) -> Column:
    """What lies above and below a place."""
    return _column(position, "Linear")


@node_group("Nearest Top")
def nearest_top(position: Position) -> Float:
    """The highest surface, unfiltered. It differs from the filtered one at an edge."""
    return _column(position, "Closest").top


def shelter_from(
    here: Column, position: Vector, slant: Vector, unit_m: Float, clearance_m: float = 0.3
) -> Float:
    """Follow the rain back up to the roof's height: is the roof there too, or a wall between?

    What stands less than `clearance_m` overhead, such as grass, gives no shelter.
    """
    rise_m = (here.top - position.z) * unit_m
    covered = smoothstep(clearance_m, 2 * clearance_m + 0.01, rise_m)
    rise_m = mix(_LEE_M, rise_m, covered)
    drift_m = minimum(length(slant) * rise_m, _LONGEST_DRIFT_M)
    there = shelter_map(madd(slant, -drift_m / (maximum(length(slant), 1e-6) * unit_m), position))
    overhead = smoothstep(0.3, 0.7, (there.top - position.z) * unit_m / minimum(rise_m, 3.0))
    lone_sheet = (there.top - there.ground) * unit_m < 0.3
    blocked = overhead * maximum(smoothstep(0.0, 0.4, there.inside), lone_sheet)
    return maximum(blocked, covered * smoothstep(0.0, 0.4, madd(drift_m, -_ZIGZAG, here.inside)))


@node_group("Sheltered")
def sheltered(position: Position, slant: Slant) -> Float:
    """1 where no rain reaches, with a soft edge that the wind carries in under a roof."""
    return shelter_from(shelter_map(position), position, slant, meters_per_unit())
