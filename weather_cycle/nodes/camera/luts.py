"""The user's LUTs, applied to display colours and turned back into scene light."""

import math
import zlib
from typing import Any, NamedTuple

import bpy
import numpy as np

from ...core.arrays import Array
from ..blender.images import pixels_of, table_image
from ..builder import (
    Float,
    Node,
    Vector,
    floor,
    maximum,
    minimum,
    mix,
    vector,
    vector_math,
)
from .frame import EXTENDED, alpha_of, with_alpha
from .inputs import number, setting

_WHITE = 0.99  # as displayed; at 1 a view's curve may be flat, and have no inverse


class Looks(NamedTuple):
    """One scene's LUTs."""

    key: int  # what that scene's `stage.lut_key` reads
    view: tuple[str, str, str]  # display, view transform and look
    images: tuple[bpy.types.Image | None, ...]  # for each mood


def as_pixels(cube: Array) -> Array:
    """Green runs up, and red across within a tile for each blue."""
    return cube.transpose(1, 0, 2, 3).reshape(len(cube), -1, 3)


def cube_side(table: Any) -> int:
    """Of an image from `as_pixels`. Blender's stubs cannot index its size."""
    return int(table.size[1])


def as_squares(strip: Array) -> Array:
    """The tiles in rows, each with a rim. The viewport's half floats cannot aim along a strip."""
    side = len(strip)
    columns = _columns(side)
    tiles = strip.reshape(side, side, side, -1).swapaxes(0, 1)
    tiles = np.pad(tiles, ((0, columns**2 - side), (1, 1), (1, 1), (0, 0)), "edge")
    grid = tiles.reshape(columns, columns, *tiles.shape[1:]).swapaxes(1, 2)
    return grid.reshape(columns * (side + 2), columns * (side + 2), -1)


def _columns(side: int) -> int:
    return math.ceil(math.sqrt(side))


def _squares_of(table: Any) -> bpy.types.Image:
    strip = pixels_of(table)
    return table_image(f"LUT Squares {zlib.crc32(strip):08x}", lambda: as_squares(strip))


def through_luts(image: Vector, looks: Looks) -> Vector:
    alpha, exposure = alpha_of(image), 2.0 ** setting("view_settings.exposure")
    exposed = image * (exposure / alpha)
    is_linear = setting("render.image_settings.has_linear_colorspace")
    headroom = maximum(_past_white(exposed, looks.view) * is_linear, 1.0)
    dimmed = exposed / headroom
    shown = _converted(dimmed, looks.view, back=False)
    within = vector_math("MINIMUM", vector_math("MAXIMUM", shown, 0.0).vector(), 1.0).vector()
    is_ours = abs(number("stage.lut_key") - looks.key) < 0.5
    shares: dict[bpy.types.Image, Float] = {}
    for mood, table in enumerate(looks.images):
        if table:
            share = number("grade.moods", mood) * number("look.lut_strength") * is_ours
            shares[table] = shares[table] + share if table in shares else share
    changed, used = shown, Node("ShaderNodeMath", 0.0, 0.0).float()
    for table, share in shares.items():
        changed += (_looked_up(table, within) - shown) * share
        used += share
    # A linear file also gets back what the view itself cannot invert, such as saturated lights.
    lost = (dimmed - _converted(shown, looks.view, back=True)) * is_linear
    light = vector_math("MAXIMUM", _converted(changed, looks.view, back=True) + lost, 0.0).vector()
    light *= alpha * headroom / exposure
    return with_alpha(mix(image, light, (used > 0) * (alpha > 0)), alpha)


def _past_white(light: Vector, view: tuple[str, str, str]) -> Float:
    """For a linear file, a highlight goes through the LUT dimmed by this, and is then restored."""
    white = _converted(vector(_WHITE, _WHITE, _WHITE), view, back=True).y
    return maximum(maximum(light.x, light.y), light.z) / white


def _converted(color: Vector, view: tuple[str, str, str], back: bool) -> Vector:
    convert = Node("CompositorNodeConvertToDisplay", color, back)
    node = convert.node
    node.display_settings.display_device = view[0]
    node.view_settings.view_transform, node.view_settings.look = view[1:]
    return convert.vector()


def _looked_up(table: bpy.types.Image, color: Vector) -> Vector:
    side = cube_side(table)
    at = color * (side - 1)
    tile = minimum(floor(at.z), side - 2)
    texels, columns = Node("CompositorNodeImage", image=_squares_of(table)).vector(), _columns(side)

    def in_tile(number: Float) -> Vector:
        row = floor((number + 0.5) / columns)
        corner = vector(number - row * columns, row, 0) * (side + 2)
        uv = (corner + at * (1.0, 1.0, 0.0) + 1.5) / (columns * (side + 2)) * (1.0, 1.0, 0.0)
        return Node("CompositorNodeMapUV", texels, uv + (0.0, 0.0, 1.0), named=EXTENDED).vector()

    return mix(in_tile(tile), in_tile(tile + 1), at.z - tile)
