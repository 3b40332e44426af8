"""The contrast of a photograph, for the sky that the camera sees."""

from typing import Annotated

from ...core.sky.contrast import (
    DEEPENING,
    DEEPENS_RATIOS,
    GILDS_RATIOS,
    GOLD,
    GOLDEN_RATIOS,
    HUE_PER_STEEPENING,
    LEAST_RATIO,
    MOST_GREEN,
    MOST_RATIO,
)
from ..blender.channels import number
from ..builder import (
    Color,
    Float,
    Port,
    Vector,
    gated,
    luminance,
    maximum,
    minimum,
    mix,
    node_group,
    saturate,
    smoothstep,
    vector,
    vector_math,
)

Steepening = Annotated[Float, Port("Added to the exponent: 0 for the true light", 0, 1)]


@node_group("Sky Contrast")
def with_contrast(color: Color, steepening: Steepening) -> Color:
    """Steeper about a pivot, in each of red, green and blue, which also deepens colours."""
    bright, pivot = luminance(color), number("sky.contrast.pivot")
    ratio = _floored(color / maximum(bright / MOST_RATIO, pivot))
    deepening = DEEPENING * smoothstep(*DEEPENS_RATIOS, bright / pivot)
    tint = vector_math("POWER", _floored(color / bright), deepening).vector()
    gilding = gated(smoothstep(*GILDS_RATIOS, bright / pivot), number("sky.contrast.gilding"))
    tint *= vector_math("POWER", GOLD, gilding).vector()
    greening = _greening(color, pivot) ** saturate(steepening * HUE_PER_STEEPENING)
    return color * vector_math("POWER", ratio * tint, steepening).vector() * vector(1, greening, 1)


def _greening(color: Vector, pivot: Float) -> Float:
    red, blue = color.x, color.z
    most = mix(minimum(red, blue), maximum(red, blue), MOST_GREEN) / color.y
    return mix(minimum(most, 1), most, smoothstep(*GOLDEN_RATIOS, (red - blue) / pivot))


def _floored(ratio: Vector) -> Vector:
    return vector_math("MAXIMUM", ratio, LEAST_RATIO).vector()
