"""What ice crystals do to the sun or the moon: the 22° halo, and a sun dog on either side."""

import math

from ..blender.channels import number, triple
from ..builder import (
    LEVEL,
    Color,
    Float,
    Vector,
    acos,
    asin,
    dot,
    exp,
    node_group,
    normalize,
    smoothstep,
    vector_math,
)
from .clear import Direction

_DEGREES = math.degrees(1)
_LEAST_DEVIATION_DEG = (21.6, 21.95, 22.4)  # of red, green and blue, through a 60° prism of ice
_EDGE_DEG, _RING_TAIL_DEG, _RING = 0.35, 2.2, 0.55
_DOG_TAIL_DEG, _DOG_HEIGHT_DEG, _DOG = 1.7, 1.25, 3.2
_DOGS_FADE_SINES, _CIRCLE = (0.8, 0.35), 0.012  # the last is the white circle that they stand on


def _spread(angle_deg: Float, shift_deg: Float | float, tail_deg: float) -> Vector:
    """No ray is bent by less, so the inner edge is sharp, and red."""
    past = (angle_deg - shift_deg) * (1.0, 1.0, 1.0) - _LEAST_DEVIATION_DEG
    rising = 1 + exp(vector_math("MINIMUM", past / -_EDGE_DEG, 30.0).vector())
    return exp(vector_math("MAXIMUM", past, 0.0).vector() / -tail_deg) / rising


@node_group("Halo")
def halo(view: Direction) -> Color:
    """Against the light that the ice scatters evenly."""
    key = triple("sky.key_direction")
    ring = _spread(acos(dot(view, key)) * _DEGREES, 0.0, _RING_TAIL_DEG) * _RING
    aside_deg = acos(dot(normalize(view * LEVEL), normalize(key * LEVEL))) * _DEGREES
    dogs = _spread(aside_deg, number("sky.dog_shift_deg"), _DOG_TAIL_DEG) * _DOG + _CIRCLE
    off_level = (asin(view.z) - asin(key.z)) * (_DEGREES / _DOG_HEIGHT_DEG)
    return dogs * (exp(-(off_level * off_level)) * smoothstep(*_DOGS_FADE_SINES, key.z)) + ring
