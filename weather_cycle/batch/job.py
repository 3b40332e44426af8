"""What a folder's frames were made from, so that a run resumes only its own work."""

import hashlib
import json
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.files import atomically
from ..core.version import VERSION
from .options import Options
from .output import OutputFolder

FORMAT = 1


def job_of(options: Options, scene_file: Path | None, frames: range, suffix: str) -> dict[str, Any]:
    """All that decides a frame's pixels. The names appear in refusals."""
    preset, records = options.preset, options.records
    settings: dict[str, object] = {
        "scene": _digest_of_file(scene_file) if scene_file else "the demo scene",
        "Weather Cycle's version": VERSION,
        "--preset": preset and _digest((preset.controls, preset.keys)),
        "--weather-file": records and _digest(records),
        "controls": _digest(sorted(options.controls.items())),
        "--from and --to": options.hours,
        "--frames": options.frame_count,
        "--engine": options.engine,
        "--resolution": options.resolution_px,
        "--samples": options.samples,
        "--format": options.image_format,
        "--panorama": (options.panorama, options.stereo),
    }
    aim = {"--camera": options.camera, "--facing": options.facing_deg}
    settings |= {name: value for name, value in aim.items() if value is not None}
    job = {"format": FORMAT, "frames": [frames[0], frames[-1]], "suffix": suffix}
    return dict(json.loads(json.dumps(job | {"settings": settings})))


def claim(folder: OutputFolder, job: dict[str, Any], restart: bool) -> None:
    """Make the folder this job's, or refuse. Many processes may do so at once."""
    # Files first: another process writes its record before any frame.
    strangers = [path for path in _results(folder, job) if path.exists()]
    before = _read(folder.record)
    if before is None and strangers:
        raise InputError(
            f"{strangers[0]} was not made by a Weather Cycle job that is recorded there. "
            "Move it away, or choose another --out."
        )
    if before and before != job:
        ours = set(_results(folder, before))
        if in_the_way := [path for path in strangers if path not in ours]:
            raise InputError(f"{in_the_way[0]} is in the way. Move it, or choose another --out.")
        if not restart and any(path.exists() for path in ours):
            old, new = before["settings"], job["settings"]
            differing = [name for name in new | old if old.get(name) != new.get(name)]
            changed = ", ".join(differing) or "the frames"
            raise InputError(
                f"{folder.root} holds frames of another job, which differs in: {changed}. "
                "Choose another --out, or add --restart to replace them."
            )
    folder.create()
    for path in _results(folder, before) if before and restart else ():
        path.unlink(missing_ok=True)
    if before != job:
        with atomically(folder.record) as partial:
            partial.write_text(json.dumps(job, indent=1), encoding="utf-8")


def _results(folder: OutputFolder, job: dict[str, Any]) -> list[Path]:
    own, (first, last) = OutputFolder(folder.root, job["suffix"]), job["frames"]
    return [*map(own.frame, range(first, last + 1)), *own.videos, own.sheet]


def _read(path: Path) -> dict[str, Any] | None:
    if not path.is_file():
        return None
    try:
        job = dict(json.loads(path.read_bytes()))
        first, last = job["frames"]
        is_sound = job["format"] == FORMAT and job["suffix"][1:].isalnum()
        if is_sound and len(range(first, last)) < 2**21 and isinstance(job["settings"], dict):
            return job
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError):
        pass
    raise InputError(f"{path} is damaged or from a later version. Choose another --out.")


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def _digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
