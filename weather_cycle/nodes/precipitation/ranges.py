"""A value within a range of plain numbers, such as a particle's size."""

from ..builder import Float


def lerp(low: float, high: float, share: Float) -> Float:
    """`low` at 0 and `high` at 1. Unlike `mix` it is arithmetic, which fuses and does not clamp."""
    return low + (high - low) * share
