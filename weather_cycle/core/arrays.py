"""Small numerical helpers, for arrays and single numbers alike."""

from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Numeric: TypeAlias = Array | float
Alike: TypeAlias = Any  # a result that is an array if any argument is one, otherwise a number


def smoothstep(low: float, high: float, value: Numeric) -> Alike:
    """0 at `low` and 1 at `high`, eased; `low` may be the greater."""
    t = (value - low) / (high - low)
    t = (
        (0.0 if t < 0 else 1.0 if t > 1 else float(t))
        if isinstance(t, float)
        else np.clip(t, 0.0, 1.0)
    )
    return t * t * (3 - 2 * t)


def mix(a: Numeric, b: Numeric, factor: Numeric) -> Alike:
    return a + (b - a) * factor


def scan(start: float, gain: Array, offset: Numeric, floor: Array | None = None) -> Array:
    """Every `x[i] = max(gain[i] * x[i - 1] + offset[i], floor[i])`, for gains of 0 or more.

    Two such steps compose into a third of the same form, so the whole run takes log2(n) passes
    over the arrays in place of a Python loop.
    """
    gain, offset = np.array(gain, float), offset + np.zeros(len(gain))
    floor = None if floor is None else np.array(floor, float)
    span = 1
    while span < len(gain):
        later = gain[span:]
        if floor is not None:
            floor[span:] = np.maximum(later * floor[:-span] + offset[span:], floor[span:])
        offset[span:] = later * offset[:-span] + offset[span:]
        gain[span:] = later * gain[:-span]
        span *= 2
    levels = gain * start + offset
    return np.asarray(levels if floor is None else np.maximum(levels, floor))


def needs_a_key(values: Array) -> Array:
    """False inside a run of equal values, and along the run that ends them."""
    moves = values[1:] != values[:-1]
    return np.asarray(np.append(True, moves) | np.append(moves, False))
