"""The one error that users see."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the cause, and is shown without a traceback."""


def suggestion(name: str, valid: Iterable[str]) -> str:
    """A sentence that names the valid spelling nearest to `name`."""
    nearest = get_close_matches(name, list(valid), n=1, cutoff=0.0)
    return f"Did you mean {nearest[0]!r}?" if nearest else ""
