"""A time-lapse rendering in another Blender, while this one stays free."""

import os
import subprocess
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

import bpy
from bpy.types import Scene

from ...core.errors import InputError
from ...core.output.report import REPORT_VARIABLE, Report
from .scripted_drivers import scripted_values_stored

COPY = "weather-cycle-scene.blend"

_PACKAGE = Path(__file__).resolve().parents[2]


class BackgroundJob:
    """It renders a copy of the file, kept in the folder so that the job can be resumed."""

    def __init__(self, scene: Scene, folder: Path, resume: bool) -> None:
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
        scratch = Path(tempfile.mkdtemp(dir=bpy.app.tempdir))
        self._log, self._report = scratch / "blender.log", Report(scratch / "report.jsonl")
        self._report.path.touch()
        arguments = [str(copy), "--out", str(folder), *["--restart"] * (not resume)]
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                [*_render_command(), *arguments],
                stdout=subprocess.DEVNULL,
                stderr=log,
                env=os.environ | {REPORT_VARIABLE: str(self._report.path)},
            )

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def progress(self) -> tuple[float, str]:
        """The share that is done, and a few words."""
        self._report.read_on()
        done, total = self._report.frames_done, self._report.frame_count
        if not total:
            return 0.0, "Starting"
        if done == total:
            return 1.0, "Making the video"
        left_s = self._report.left_s
        left = "" if left_s is None else f", {timedelta(seconds=round(left_s))} left"
        return done / total, f"{done} of {total}{left}"

    def outcome(self) -> str:
        if self.was_cancelled:
            return "Cancelled. The finished frames are kept."
        self._report.read_on()
        if self._process.returncode == 0:
            return " ".join(["The time-lapse is ready.", *self._report.notes])
        return self._report.error or f"Blender stopped early. See {self._log}"

    def cancel(self) -> None:
        self.was_cancelled = self.is_running
        self._process.kill()
        self._process.wait()


def _render_command() -> list[str | Path]:
    if not bpy.app.binary_path:
        return [sys.executable, "-m", f"{_PACKAGE.name}.batch", "render"]
    # The script lies inside an installed extension, and beside the package in a checkout.
    scripts = (home / "render_scripts/render_timelapse.py" for home in (_PACKAGE, _PACKAGE.parent))
    script = next(each for each in scripts if each.is_file())
    return [bpy.app.binary_path, "-b", "--disable-autoexec", "-P", script, "--"]


jobs: dict[int, BackgroundJob] = {}  # the latest of each scene, by its session_uid
