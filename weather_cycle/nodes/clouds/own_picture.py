"""The user's own cloud picture, as a static layer that takes the colour of the time of day."""

import math
from typing import NamedTuple

import bpy

from ..blender.channels import number, triple
from ..builder import Float, Node, Vector, asin, atan2, exp, luminance, maximum, mix, vector

_LAYER_TILES_PER_HEIGHT = 0.22
_LAYER_LOWEST_SINE = 0.01
_LAYER_BRIGHTNESS, _LAYER_FADING_PER_TILE = 0.7, 0.15


class OwnClouds(NamedTuple):
    image: bpy.types.Image
    is_panorama: bool


def with_own_clouds(behind: Vector, scene_view: Vector, own: OwnClouds) -> Vector:
    tint = triple("sky.daylight") * number("sky.seen")
    if own.is_panorama:
        texel = Node("ShaderNodeTexEnvironment", scene_view, image=own.image)
        return mix(behind, texel.vector() * tint, _panorama_alpha(scene_view, own.image))
    distance_tiles = _LAYER_TILES_PER_HEIGHT / maximum(scene_view.z, _LAYER_LOWEST_SINE)
    texel = Node("ShaderNodeTexImage", 0.5 + scene_view * distance_tiles, image=own.image)
    cloud = luminance(texel.vector()) * texel.float("Alpha")
    fading = exp(-_LAYER_FADING_PER_TILE * distance_tiles)
    return mix(behind, _LAYER_BRIGHTNESS * tint, cloud * fading)


def _panorama_alpha(view: Vector, image: bpy.types.Image) -> Float:
    """The Environment Texture gives no alpha, so an Image Texture reads it at the same place."""
    at = vector(0.5 - atan2(view.y, view.x) / math.tau, 0.5 + asin(view.z) / math.pi, 0)
    return Node("ShaderNodeTexImage", at, image=image, interpolation="Cubic").float("Alpha")
