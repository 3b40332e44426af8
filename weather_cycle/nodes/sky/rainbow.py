"""The rainbow."""

import math

from ..blender.channels import triple
from ..blender.images import footprint_texels
from ..builder import (
    Color,
    Float,
    Vector,
    acos,
    dot,
    exp,
    node_group,
    smoothstep,
)
from .clear import Direction

# Degrees from the point opposite the sun at which red, green and blue peak.
_PRIMARY, _SECONDARY = (42.1, 41.45, 40.85), (50.6, 51.8, 53.0)


def _bow(angle: Float, peaks: tuple[float, float, float], width: float) -> Vector:
    off = (angle * (1.0, 1.0, 1.0) - peaks) / width
    return exp(off * off * -1.0)


@node_group("Rainbow")
def rainbow(view: Direction) -> Color:
    """Both bows, the bright sky inside the first, and the dark band between them."""
    angle = acos(-dot(view, triple("sky.sun_direction"))) * (180 / math.pi)
    inside = smoothstep(20.0, 41.0, angle) * (1 - smoothstep(39.8, 41.8, angle))
    outside = smoothstep(52.0, 55.0, angle) * (1 - smoothstep(55.0, 75.0, angle))
    bows = _bow(angle, _PRIMARY, 0.72) * (1.0, 0.8, 0.8) + _bow(angle, _SECONDARY, 1.1) * 0.17
    patches = footprint_texels(view * 0.025 + triple("clouds.origin") * 0.002).x
    rain = smoothstep(0.0, 0.7, patches) * (1.0 - view.z * 1.1)
    rain *= smoothstep(-0.04, 0.2, view.z)  # or it would stop dead behind the first hill
    return (bows + (0.42 * inside + 0.04 * outside)) * rain * triple("sky.rainbow")
