"""Telling a whole frame from one that a crash or a full disk has cut short."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy

from ..core.files import atomically


@contextmanager
def whole_picture(path: Path) -> Iterator[Path]:
    """A name to save a picture to. Blender may report success when the disk is full."""
    with atomically(path) as partial:
        yield partial
        if not is_whole(partial):
            raise RuntimeError("the file came out cut short. Is the disk full?")


def is_whole(path: Path, size_px: tuple[int, int] | None = None) -> bool:
    """Blender's own loader hands back what it could read, so this asks the library beneath it."""
    if not path.is_file():
        return False
    bpy.utils.expose_bundled_modules()
    import OpenImageIO

    picture = OpenImageIO.ImageInput.open(str(path))
    if picture is None:
        OpenImageIO.geterror()  # unread, it would be printed at exit
        return False
    try:
        if size_px and (picture.spec().width, picture.spec().height) != size_px:
            return False
        part = 0
        while picture.seek_subimage(part, 0):
            if picture.read_image(part, 0, 0, picture.spec().nchannels, "uint8") is None:
                return False
            part += 1
        return True
    finally:
        picture.geterror()
        picture.close()
