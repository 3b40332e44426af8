"""The folder that a render writes in."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from ..core.errors import InputError

VIDEO_SUFFIXES = {"h264": ".mp4", "prores": ".mov"}


@dataclass(frozen=True)
class OutputFolder:
    root: Path
    frame_suffix: str

    @property
    def frames(self) -> Path:
        return self.root / "frames"

    @property
    def videos(self) -> list[Path]:
        return [self.video(codec) for codec in VIDEO_SUFFIXES]

    @property
    def sheet(self) -> Path:
        return self.root / "sheet.png"

    @property
    def record(self) -> Path:
        return self.root / ".weather-cycle-job.json"

    def video(self, codec: str) -> Path:
        return self.root / f"timelapse{VIDEO_SUFFIXES[codec]}"

    def frame(self, frame: int) -> Path:
        return self.frames / f"{frame:04d}{self.frame_suffix}"

    def create(self) -> None:
        make_folder(self.root)
        make_folder(self.frames)


def make_folder(folder: Path) -> None:
    """And prove that it takes files, before any time is spent rendering."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Not `tempfile`, which on Windows tries other names for ever.
        (probe := folder / f".{secrets.token_hex(4)}.probe").touch()
        probe.unlink()
    except FileExistsError:
        raise InputError(f"Cannot write in {folder}: it is a file.") from None
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}.") from None
