"""The sky as the camera alone sees it."""

from ..blender.channels import number, triple
from ..builder import (
    Color,
    Float,
    Node,
    Scalar,
    Vector,
    current_tree,
    gated,
    luminance,
    maximum,
    mix,
    node_group,
    normalize,
    vector_math,
)


def _is_looked_at() -> Float:
    """By the camera, or through a window."""
    ray = Node("ShaderNodeLightPath")
    through_glass = ray.float("Is Transmission Ray") * (ray.float("Diffuse Depth") < 0.5)
    return maximum(ray.float("Is Camera Ray"), through_glass)


@node_group("Backdrop Grade")
def graded(color: Color) -> Color:
    """The artist's brightness and saturation, which light nothing."""
    share: Scalar = number("backdrop.is_graded")
    if current_tree().bl_idname == "ShaderNodeTree":
        share = gated(_is_looked_at(), number("backdrop.is_graded"))
    tint = color / maximum(luminance(color), 1e-20)
    deepened = vector_math("POWER", tint, number("backdrop.saturation")).vector()
    level = luminance(color) * number("backdrop.gain") / maximum(luminance(deepened), 1e-20)
    return mix(color, deepened * level, share)


def world_view() -> Vector:
    """An orthographic camera's rays all point one way, so for the sky they are fanned out."""
    coordinates = Node("ShaderNodeTexCoord")
    at = coordinates.vector("Window")
    fanned = triple("backdrop.across") * at.x + triple("backdrop.corner")
    fanned += triple("backdrop.up") * at.y
    is_camera = Node("ShaderNodeLightPath").float("Is Camera Ray")
    is_fanned = gated(is_camera, number("backdrop.is_orthographic"))
    return normalize(mix(coordinates.vector("Generated"), fanned, is_fanned))
