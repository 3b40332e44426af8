"""Haze and height fog in closed form: free of noise, and the same in materials and in the sky."""

from typing import Annotated

from ..core.haze import GLOW_ANISOTROPY, GLOW_GREEN
from .builder import (
    Color,
    Float,
    Node,
    Port,
    Shader,
    Vector,
    dot,
    exp,
    madd,
    maximum,
    minimum,
    mix,
    node_group,
    sqrt,
    vector,
)
from .channels import number, triple

Height = Annotated[Float, Port("Z in the scene")]
Surface = Annotated[Shader, Port("The shader as it is without haze")]
Alpha = Annotated[Float, Port("The surface's own opacity", 0, 1, 1)]

# Cycles samples a mesh as a lamp when its Emission's strength passes 0.5, whatever the colour.
_UNNOTICED_STRENGTH = 0.001


@node_group("Haze Color")
def haze_color(
    view: Annotated[Vector, Port("The direction of sight, in the scene's axes")],
) -> Color:
    """What thick haze looks like: brighter and warmer toward the light."""
    glow = triple("haze.glow")
    red, blue = glow.z, number("haze.glow", 3)
    toward_light = vector(glow.x, glow.y, sqrt(1 - glow.x * glow.x - glow.y * glow.y))
    g = GLOW_ANISOTROPY
    lobe = ((1 - g) ** 2 / madd(dot(view, toward_light), -2 * g, 1 + g * g)) ** 1.5
    return triple("haze.color") * madd(vector(red, mix(blue, red, GLOW_GREEN), blue), lobe, 1.0)


@node_group("Haze Transmittance")
def transmittance(
    distance: Annotated[Float, Port("Length of the path", 0)], from_z: Height, to_z: Height
) -> Float:
    """The share of light that crosses even haze and a mist that thins with height."""
    depth = maximum(number("haze.mist_depth"), 1e-6)
    start, end = (maximum((z - number("haze.ground_level")) / depth, -0.4) for z in (from_z, to_z))
    rise = abs(end - start) + 1e-3
    mist = number("haze.mist_per_unit") * exp(-minimum(start, end)) * (1 - exp(-rise)) / rise
    return exp(-distance * (number("haze.per_unit") + mist))


def _veil() -> tuple[Shader, Float]:
    """The haze in front of this surface, and how much of the surface shows through it."""
    geometry, path = Node("ShaderNodeNewGeometry"), Node("ShaderNodeLightPath")
    back, z = geometry.vector("Incoming"), geometry.vector("Position").z
    direct = 1 - path.float("Is Diffuse Ray")
    distance = path.float("Ray Length") * direct
    color = haze_color(-back) * (direct / _UNNOTICED_STRENGTH)
    glow = Node("ShaderNodeEmission", color, _UNNOTICED_STRENGTH).shader()
    return glow, transmittance(distance, madd(back.z, distance, z), z)


@node_group("Haze")
def hazy(surface: Surface) -> Shader:
    """Fades an opaque surface into the haze with distance."""
    glow, through = _veil()
    return mix(glow, surface, through)


@node_group("Haze with Alpha")
def hazy_cutout(surface: Surface, alpha: Alpha) -> Shader:
    """Fades a surface into the haze, and leaves its holes clear."""
    glow, through = _veil()
    return mix(mix(Node("ShaderNodeBsdfTransparent").shader(), glow, alpha), surface, through)


@node_group("Alpha")
def shared_alpha(alpha: Alpha) -> Float:
    """Hands one alpha to both a shader and its haze."""
    return alpha
