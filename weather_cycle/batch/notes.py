"""What a batch tells the user on the way."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

_PROGRESS = "Rendering {n}/{total} |{bar}| {elapsed} spent, {remaining} left"


def tell(notes: Iterable[str]) -> None:
    """On standard error, since standard output is for results."""
    for note in notes:
        print(f"note: {note}", file=sys.stderr)


def progress_bar(frame_count: int) -> Any:
    return tqdm(total=frame_count, bar_format=_PROGRESS, smoothing=0.1)


def cause(error: RuntimeError) -> str:
    """The line of an operator's error that says what went wrong, without any traceback."""
    lines = [line for line in str(error).splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("Location:")]
    return lines[-1].removeprefix("Error: ") if lines else "Blender gave no reason"
