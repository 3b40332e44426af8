"""Leaves that turn, and windows that mist over."""

from typing import Annotated

from ..blender.channels import surface_number
from ..blender.working_space import as_worked
from ..builder import (
    Color,
    Float,
    Node,
    Port,
    Vector,
    fract,
    lerp,
    linearstep,
    luminance,
    maximum,
    mix,
    node_group,
    saturate,
    smoothstep,
)
from ..precipitation.shelter import is_window, meters_per_unit
from .wet.water import mottle

_GREENNESS = (0.9, 1.1)  # green over the greater of red and blue; bark has less
# Each has a luminance of about 1, times how much lighter than a green leaf it is.
_FRESH, _GOLD, _RED = (1.15, 1.75, 0.25), (4.6, 2.5, 0.15), (3.6, 0.5, 0.12)
_WITHERED = (1.7, 0.85, 0.35)
_BOUGH_TILE_M, _BOUGH_SHEAR = 31.0, (0.8, 0.6, 0.0)
_BOUGH_SHARE, _TREE_SHARE, _LEAF_SHARE = 2.2, 0.45, 0.25
_TURNING = 0.25  # of the whole turn, that one leaf takes
_REHASH = 37.0  # arbitrary


def _blotches(tile_m: float) -> Vector:
    place = Node("ShaderNodeNewGeometry").vector("Position") * meters_per_unit()
    return mottle((place + place.z * _BOUGH_SHEAR) / tile_m)


@node_group("Season")
def seasonal(color: Annotated[Color, Port("In summer")]) -> Color:
    """Each tree, bough and leaf turns in its own time. What is not green stays as it is."""
    tree = Node("ShaderNodeObjectInfo").float("Random")
    leaf, bough = Node("ShaderNodeNewGeometry").float("Random Per Island"), _blotches(_BOUGH_TILE_M)
    scatter = _BOUGH_SHARE * (bough.y - 0.5) + _LEAF_SHARE * (leaf - 0.5) + 0.5
    lateness = saturate(scatter + _TREE_SHARE * (tree - 0.5))
    turned = saturate((surface_number("season.turned") * (1 + _TURNING) - lateness) / _TURNING)
    fresh, gold, red, withered = map(as_worked, (_FRESH, _GOLD, _RED, _WITHERED))
    autumn = mix(gold, red, fract(tree * _REHASH) * 0.9 + 0.4 - scatter)
    autumn = mix(autumn, withered, surface_number("season.withered"))
    light = luminance(color)
    green = mix(color, light * fresh, surface_number("season.fresh"))
    is_leaf = linearstep(*_GREENNESS, color.y / maximum(color.x, color.z))
    return mix(color, mix(green, autumn * light, turned), is_leaf)


_MIST_TILE_M, _MIST_EDGE, _MISTED_ROUGHNESS = 9.0, (-0.06, 0.12), 0.32
_MIST_LEVEL = (0.25, 0.5)  # in the noise, from the first breath of it to a cold night


@node_group("Window Mist")
def misted(roughness: Annotated[Float, Port("When clear", 0, 1)]) -> Float:
    """For glass. It dulls in patches on the side that faces a room."""
    mist = surface_number("season.window_mist")
    patches = smoothstep(*_MIST_EDGE, lerp(*_MIST_LEVEL, mist) - _blotches(_MIST_TILE_M).x)
    return maximum(roughness, patches * saturate(3 * mist) * is_window() * _MISTED_ROUGHNESS)
