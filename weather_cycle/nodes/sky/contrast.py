"""The contrast of a photograph, for the sky that the camera sees."""

from typing import Annotated

from ...core.sky.contrast import LEAST_RATIO, MOST_RATIO
from ..blender.channels import number
from ..builder import Color, Float, Port, luminance, maximum, node_group, vector_math

Steepening = Annotated[Float, Port("Added to the exponent: 0 for the true light", 0, 1)]


@node_group("Sky Contrast")
def with_contrast(color: Color, steepening: Steepening) -> Color:
    """Steeper about a pivot, in each of red, green and blue, which also deepens colours."""
    level = maximum(luminance(color) / MOST_RATIO, number("sky.contrast.pivot"))
    ratio = vector_math("MAXIMUM", color / level, LEAST_RATIO).vector()
    return color * vector_math("POWER", ratio, steepening).vector()
