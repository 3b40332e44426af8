"""Where a pass applies: by paint, slope or height."""

import math
from typing import Annotated, NamedTuple

from ...builder import Float, Geometry, Node, Port, acos
from ...builder.geometry import store
from .layer import smooth_normal, soft_edge
from .ports import Angle, Distance, Share, artist_group

# Colour attributes. A mesh without one reads black.
BLEND_MASK, WET_MASK, OCCLUSION_MASK = "wc_blend", "wc_wet", "wc_occlusion"
WIND_MASK = "stiffness"

_WITHIN_ACOS = 0.999999  # a rounded normal can be a little longer than 1


class Paint(NamedTuple):
    blend: Annotated[Float, Port(f"The colour attribute {BLEND_MASK}", 0, 1)]
    wetness: Annotated[Float, Port(f"The colour attribute {WET_MASK}", 0, 1)]
    occlusion: Annotated[Float, Port(f"The colour attribute {OCCLUSION_MASK}", 0, 1)]
    stiffness: Annotated[Float, Port(f"The wind mask, {WIND_MASK}: 1 stands still", 0, 1)]


@artist_group("Vertex Paint")
def vertex_paint() -> Paint:
    """The masks that Paint Mask adds to a mesh."""
    names = (BLEND_MASK, WET_MASK, OCCLUSION_MASK, WIND_MASK)
    return Paint(*(Node("ShaderNodeAttribute", attribute_name=n).float("Fac") for n in names))


@artist_group("Slope Mask")
def slope_mask(
    angle: Annotated[Angle, Port("From level, where the mask is a half", 0, math.pi, 0.6)],
    spread: Annotated[Angle, Port("From 0 to 1 takes this much more slope", 0.001, math.pi, 0.35)],
) -> Float:
    """0 on level ground and 1 on cliffs."""
    return soft_edge(acos(_WITHIN_ACOS * smooth_normal().z) - angle, spread)


@artist_group("Height Mask")
def height_mask(
    height: Annotated[Distance, Port("In world space, where the mask is a half")],
    spread: Annotated[Distance, Port("From 0 to 1 takes this much more height", 1e-6, None, 1)],
) -> Float:
    """0 low down and 1 high up."""
    return soft_edge(Node("ShaderNodeNewGeometry").vector("Position").z - height, spread)


@artist_group("Wind Mask")
def wind_mask(
    geometry: Geometry,
    mask: Annotated[Share, Port("0 stands still, and 1 sways freely", 0, 1, 1)],
) -> Geometry:
    """Tells a Sway modifier further down the stack what may move."""
    return store(geometry, WIND_MASK, 1 - mask)
