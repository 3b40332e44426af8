"""What a batch tells the user on the way."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from ..core.output.report import report

_PROGRESS = "Rendering {n}/{total} |{bar}| {elapsed} spent, {remaining} left"


def tell(notes: Iterable[str], *, is_routine: bool = False) -> None:
    """On standard error, since standard output is for results. The panel omits routine notes."""
    for note in notes:
        print(f"note: {note}", file=sys.stderr)
        if not is_routine:
            report(note=note)


def tell_error(error: Exception) -> None:
    print(f"weather-cycle: error: {error}", file=sys.stderr)
    report(error=str(error))


@contextmanager
def progress_bar(frame_count: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each further number of finished frames."""
    with tqdm(total=frame_count, bar_format=_PROGRESS, smoothing=0.1) as bar:

        def advance(frames: int) -> None:
            bar.update(frames)
            rate = bar.format_dict["rate"]
            left_s = (frame_count - bar.n) / rate if rate else None
            report(frames_done=bar.n, frame_count=frame_count, left_s=left_s)

        advance(0)
        yield advance


def cause(error: RuntimeError) -> str:
    """The line of an operator's error that says what went wrong, without any traceback."""
    lines = [line for line in str(error).splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("Location:")]
    return lines[-1].removeprefix("Error: ") if lines else "Blender gave no reason"
