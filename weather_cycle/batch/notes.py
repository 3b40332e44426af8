"""What a batch tells the user on the way."""

import sys
from collections.abc import Iterable


def tell(notes: Iterable[str]) -> None:
    """On standard error, since standard output is for results."""
    for note in notes:
        print(f"note: {note}", file=sys.stderr)


def cause(error: RuntimeError) -> str:
    """The line of an operator's error that says what went wrong, without any traceback."""
    lines = [line for line in str(error).splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("Location:")]
    return lines[-1].removeprefix("Error: ") if lines else "Blender gave no reason"
