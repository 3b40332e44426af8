"""One random thing in each square of a grid. No neighbours are searched, so there is no loop."""

from ...builder import Vector, vector_math


def cell_of(place: Vector) -> tuple[Vector, Vector]:
    """The square's number, and the offset from its middle."""
    cell = vector_math("FLOOR", place).vector()
    return cell, (place - cell - 0.5) * (1.0, 1.0, 0.0)
