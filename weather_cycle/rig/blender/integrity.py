"""Telling a whole frame from one that a crash or a full disk has cut short."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy  # noqa: F401  (the wheel has no imbuf until bpy has loaded)
import imbuf

from ...core.files import atomically
from ...core.output.picture_files import is_complete


@contextmanager
def whole_picture(path: Path) -> Iterator[Path]:
    """A name to save a picture to. Blender may report success when the disk is full."""
    with atomically(path) as partial:
        yield partial
        if not is_whole(partial):
            raise RuntimeError("the file came out cut short. Is the disk full?")


def is_whole(path: Path) -> bool:
    if not path.is_file():
        return False
    if (verdict := is_complete(path.read_bytes())) is not None:
        return verdict
    try:
        imbuf.load(str(path)).free()
    except (OSError, ValueError):
        return False
    return True
