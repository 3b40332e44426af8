"""A world that blends a few pictures of the sky, at almost no cost."""

from collections.abc import Sequence
from functools import reduce
from operator import add

import bpy

from ..blender.channels import number
from ..builder import Float, Node, Shader, mix, normalize, rotate_z
from ..sky.contrast import with_contrast
from ..sky.discs import sun_disc


def dome_world(images: Sequence[bpy.types.Image], weights: Sequence[Float]) -> Shader:
    """Cycles leaves out the pictures whose weight is 0."""
    view = normalize(Node("ShaderNodeTexCoord").vector("Generated"))
    pictures = (Node("ShaderNodeTexEnvironment", view, image=image).vector() for image in images)
    sky = reduce(add, (each * weight for each, weight in zip(pictures, weights, strict=True)))
    above = view.z > 0.0
    shown = sky * number("sky.seen") + sun_disc(rotate_z(view, number("sky.north")))
    shown = with_contrast(shown, number("sky.contrast.steepening"))
    is_camera = Node("ShaderNodeLightPath").float("Is Camera Ray")
    return Node("ShaderNodeBackground", mix(sky, shown, is_camera * above)).shader()
