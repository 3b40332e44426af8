"""Clear things: a pane that only reflects, and a drop that refracts."""

from typing import Annotated

from ..builder import (
    Color,
    Float,
    Node,
    Port,
    Shader,
    length,
    mix,
    node_group,
    saturate,
    smoothstep,
)
from ..surfaces.wet.surfaces import WATER_IOR, wet_gloss
from ..surfaces.wet.water import weathering
from .marks import shore
from .shaders import dithered, fresnel, geometry, layered, mirror

_PANE_REFLECTANCE = 0.08  # of both faces, head-on
_RIM_STEEPNESS, _RIM_START = 1.3, 0.15  # of a bead, by how far it turns the pane's normal
_RIM_REFLECTANCE = 0.8
_SHADOW_RING_FACING = (0.1, 0.5)
_SHADOW_RING_OPACITY = 0.8


@node_group("Dithered Glass")
def dithered_glass(
    color: Annotated[Color, Port("Of the tint or dust", default=(0.05, 0.08, 0.07, 1))],
    opacity: Annotated[Float, Port("How much the colour hides what is behind", 0, 1, 0.05)],
    roughness: Annotated[Float, Port("Blurs the reflection, not the view through", 0, 1, 0.02)],
) -> Shader:
    """A pane that bends no light, so lamps shine straight through. Rain beads on it."""
    gloss = wet_gloss(roughness, geometry("Normal"), weathering())
    # A real drop's steep rim turns the view aside. Here it mirrors instead.
    turned = length(gloss.normal - geometry("Normal"))
    rim = saturate(_RIM_STEEPNESS * turned - _RIM_START)
    shine = mix(fresnel(gloss.normal, _PANE_REFLECTANCE), _RIM_REFLECTANCE, rim)
    body = Node("ShaderNodeBsdfDiffuse", color).shader()
    return layered(body, opacity, mirror(gloss.normal, gloss.roughness), shine, edge=1.0)


@node_group("Water Drop")
def water_drop(
    color: Annotated[Color, Port("Tints what is seen through it", default=(0.86, 0.9, 0.9, 1))],
    roughness: Annotated[Float, Port("0 is clear", 0, 1, 0.05)],
    merge: Annotated[Float, Port("How near a surface it fades, in its own radii", 0.001, 1, 0.04)],
) -> Shader:
    """A blob of water, which fades into the surface that it clings to."""
    here = shore()
    glass = Node("ShaderNodeBsdfGlass", color, roughness, WATER_IOR).shader()
    # A drop's shadow is a ring: light passes through its middle, and is bent away at its rim.
    facing = Node("ShaderNodeLayerWeight", named={"Blend": 0.5}).float("Facing")
    shadow = _SHADOW_RING_OPACITY * smoothstep(*_SHADOW_RING_FACING, facing)
    solid = mix(1.0, shadow, Node("ShaderNodeLightPath").float("Is Shadow Ray"))
    return dithered(glass, solid * smoothstep(0.0, merge, here.distance_m / here.depth_m))
