"""Keeping EEVEE's shaders in short runs. A compiler's time grows with the square of a run."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, get_type_hints

from .functions import repeat
from .records import numbers_in, rebuilt, width_of
from .tree import target_engine

Result = TypeVar("Result")


def compiled_apart(formula: Callable[..., Result]) -> Callable[..., Result]:
    """For EEVEE, all that follows from its first argument goes in a Repeat Zone of one round."""
    kind = get_type_hints(formula)["return"]

    @wraps(formula)
    def apart(first: Any, *others: Any) -> Result:
        if target_engine() != "EEVEE":
            return formula(first, *others)
        start = [0.0] * width_of(kind)
        found = repeat(1, start, lambda zero, *_: numbers_in(formula(first + zero, *others)))
        result: Result = rebuilt(kind, iter(found))
        return result

    return apart
