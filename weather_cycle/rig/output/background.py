"""A time-lapse rendering in another Blender, while this one stays free."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import bpy

from ...core.errors import InputError
from .scripted_drivers import scripted_values_stored

COPY = "weather-cycle-scene.blend"

_PACKAGE = Path(__file__).resolve().parents[2]
_PROGRESS = re.compile(r"Rendering (\d+)/(\d+) [^\r\n]*?spent, (\S+) left")
_NOTE = re.compile(r"^note: (.*)$", re.MULTILINE)
_TAIL_BYTES = 4096


class BackgroundJob:
    """It renders a copy of the file, kept in the folder so that the job can be resumed."""

    def __init__(self, scene: Any, folder: Path, resume: bool) -> None:
        copy = folder / COPY
        if resume and not copy.is_file():
            raise InputError(f"{folder} holds no time-lapse to resume.")
        if not resume:
            try:
                folder.mkdir(parents=True, exist_ok=True)
                with scripted_values_stored(scene):
                    bpy.ops.wm.save_as_mainfile(filepath=str(copy), copy=True)
            except (OSError, RuntimeError) as error:
                raise InputError(f"Cannot write in {folder}: {str(error).strip()}") from None
        self.folder, self.was_cancelled = folder, False
        with tempfile.NamedTemporaryFile(dir=bpy.app.tempdir, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            arguments = [str(copy), "--out", str(folder), *["--restart"] * (not resume)]
            self._process = subprocess.Popen(
                [*_render_command(), *arguments], stdout=subprocess.DEVNULL, stderr=log
            )

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def progress(self) -> tuple[float, str]:
        """The share that is done, and a few words."""
        found = _PROGRESS.findall(self._tail())
        if not found:
            return 0.0, "Starting"
        done, total, left = found[-1]
        words = "Making the video" if done == total else f"{done} of {total}, {left} left"
        return int(done) / int(total), words

    def outcome(self) -> str:
        if self.was_cancelled:
            return "Cancelled. The finished frames are kept."
        if self._process.returncode == 0:
            notes = _NOTE.findall(self._log.read_text(encoding="utf-8", errors="replace"))
            return " ".join(["The time-lapse is ready.", *filter(_is_news, notes)])
        _, found, reason = self._tail().rpartition("weather-cycle: error: ")
        return reason.splitlines()[0] if found else f"Blender stopped early. See {self._log}"

    def cancel(self) -> None:
        self.was_cancelled = self.is_running
        self._process.kill()
        self._process.wait()

    def _tail(self) -> str:
        with self._log.open("rb") as log:
            log.seek(max(self._log.stat().st_size - _TAIL_BYTES, 0))
            return log.read().decode(errors="replace")


def _is_news(note: str) -> bool:
    """Which device rendered, and that a resumed job kept its frames, need no saying here."""
    return " renders on " not in note and "earlier run" not in note


def _render_command() -> list[Any]:
    if not bpy.app.binary_path:
        return [sys.executable, "-m", f"{_PACKAGE.name}.batch", "render"]
    # The script lies inside an installed extension, and beside the package in a checkout.
    scripts = (home / "render_scripts/render_timelapse.py" for home in (_PACKAGE, _PACKAGE.parent))
    script = next(each for each in scripts if each.is_file())
    return [bpy.app.binary_path, "-b", "--disable-autoexec", "-P", script, "--"]


jobs: dict[int, BackgroundJob] = {}  # the latest of each scene, by its session_uid
