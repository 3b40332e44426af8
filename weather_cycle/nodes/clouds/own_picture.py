"""The user's own cloud picture, as a static layer that takes the colour of the time of day."""

import math
from typing import Any, NamedTuple

from ..blender.channels import number, triple
from ..builder import Float, Node, Vector, asin, atan2, exp, luminance, maximum, mix, vector

_LAYER_TILES_PER_HEIGHT = 0.22


class OwnClouds(NamedTuple):
    image: Any
    is_panorama: bool


def with_own_clouds(behind: Vector, scene_view: Vector, own: OwnClouds) -> Vector:
    tint = triple("sky.daylight") * number("sky.seen")
    if own.is_panorama:
        texel = Node("ShaderNodeTexEnvironment", scene_view, image=own.image)
        return mix(behind, texel.vector() * tint, _panorama_alpha(scene_view, own.image))
    run = _LAYER_TILES_PER_HEIGHT / maximum(scene_view.z, 0.01)
    texel = Node("ShaderNodeTexImage", scene_view * run + 0.5, image=own.image)
    return mix(
        behind, tint * 0.7, luminance(texel.vector()) * texel.float("Alpha") * exp(run * -0.15)
    )


def _panorama_alpha(view: Vector, image: Any) -> Float:
    """The Environment Texture gives no alpha, so an Image Texture reads it at the same place."""
    at = vector(0.5 - atan2(view.y, view.x) / math.tau, 0.5 + asin(view.z) / math.pi, 0)
    return Node("ShaderNodeTexImage", at, image=image, interpolation="Cubic").float("Alpha")
