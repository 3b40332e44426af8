"""Where textures are read."""

from typing import Annotated

from ...blender.channels import surface_number
from ...builder import (
    Float,
    Node,
    Port,
    Vector,
    floor,
    fract,
    rotate_z,
    scalar_math,
    vector,
)
from .layer import linked_or, when
from .ports import LINK_ONLY, Angle, Use, artist_group

Uv = Annotated[Vector, LINK_ONLY, Port("The active UV map, if nothing is linked")]
Count = Annotated[Float, "NodeSocketInt"]

_MIDDLE = (0.5, 0.5, 0.0)


def _uv(given: Vector) -> Vector:
    return linked_or(given, Node("ShaderNodeTexCoord").vector("UV"))


@artist_group("UV Transform")
def uv_transform(
    coordinates: Uv,
    use: Use,
    scale: Annotated[Vector, Port("How many times the texture repeats", default=(1, 1, 1))],
    rotation: Annotated[Angle, Port("Turns the texture anticlockwise about the middle of the UVs")],
    offset: Annotated[Vector, Port("Slides the texture, in tiles")],
    scroll: Annotated[Vector, Port("Tiles a second. It needs the weather set up")],
) -> Vector:
    """Turns, tiles, slides and scrolls the textures that read it."""
    slid = offset + scroll * surface_number("rain.time_s")
    return when(
        use,
        _uv(coordinates),
        lambda uv: (rotate_z(uv - _MIDDLE, -rotation) + _MIDDLE) * scale - slid,
    )


@artist_group("Atlas Cell")
def atlas_cell(
    coordinates: Uv,
    columns: Annotated[Count, Port("Sprites across the atlas", 1, 64, 2)],
    rows: Annotated[Count, Port("Sprites down the atlas", 1, 64, 2)],
    cell: Annotated[Float, Port("Counted from 0 at the top left, row by row. It wraps round")],
) -> Vector:
    """Coordinates of one sprite in a grid of them."""
    number = floor(cell)
    corner = vector(
        scalar_math("FLOORED_MODULO", number, columns),
        rows - 1 - floor(fract((number + 0.5) / (columns * rows)) * rows),
        0,
    )
    return (_uv(coordinates) + corner) / vector(columns, rows, 1)
