"""The folder that a render writes in."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..core.errors import InputError


@dataclass(frozen=True)
class OutputFolder:
    root: Path
    frame_suffix: str

    @property
    def frames(self) -> Path:
        return self.root / "frames"

    @property
    def video(self) -> Path:
        return self.root / "timelapse.mp4"

    @property
    def sheet(self) -> Path:
        return self.root / "sheet.png"

    def frame(self, frame: int) -> Path:
        return self.frames / f"{frame:04d}{self.frame_suffix}"

    def has_frame(self, frame: int) -> bool:
        return self.frame(frame).is_file()

    def create(self) -> None:
        """Make the folders and prove that they take files, before any time is spent rendering."""
        for result in (self.video, self.sheet):
            if result.is_dir():
                raise InputError(f"Cannot write {result}: a folder has that name.")
        for folder in (self.root, self.frames):
            try:
                folder.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
            except FileExistsError:
                raise InputError(f"Cannot write in {folder}: it is a file.") from None
            except OSError as error:
                raise InputError(f"Cannot write in {folder}: {error.strerror}.") from None


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """A name to write to. `path` is replaced only once the file is whole."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
