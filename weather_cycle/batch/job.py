"""What a folder's frames were made from, so that a run resumes only its own work."""

import hashlib
import json
import time
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

from ..core.errors import InputError
from ..core.files import atomically, digest_of_file
from ..core.version import SOURCE_DIGEST, VERSION
from .inputs import input_digests
from .notes import tell
from .options import Options
from .output import OutputFolder
from .receipts import check_free, delete_if_ours, is_ours

Job: TypeAlias = dict[str, Any]

FORMAT = 2
_RELEASE = "Weather Cycle's version"
_RECORD_WRITTEN_WITHIN_S = 2.0


def job_of(options: Options, scene_file: Path | None, frames: range, suffix: str) -> Job:
    """All that decides a frame's pixels. The names appear in refusals."""
    preset, records = options.preset, options.records
    settings: dict[str, object] = {
        "scene": digest_of_file(scene_file) if scene_file else "the demo scene",
        _RELEASE: f"{VERSION} {SOURCE_DIGEST}",
        "--preset": preset and _digest((preset.controls, preset.keys, *preset.light)),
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
    aim["--scene"] = options.scene_name
    settings |= {name: value for name, value in aim.items() if value is not None}
    job = {"format": FORMAT, "frames": [frames[0], frames[-1]], "suffix": suffix}
    return dict(
        json.loads(json.dumps(job | {"settings": settings, "files": input_digests(options)}))
    )


def claim(folder: OutputFolder, job: Job, restart: bool, results: list[Path]) -> bool:
    """Make the folder this job's, or refuse. Many processes may do so at once.

    `results` are the video and the sheet, if this run makes them. Returns whether another release
    began the job: then `take_over` must follow before any frame is added.
    """
    # Files first: another process writes its record before any frame.
    strangers = [path for path in _frames(folder, job) if path.exists()]
    before = _read(folder.record)
    if before is None and strangers:
        raise InputError(
            f"{strangers[0]} was not made by a Weather Cycle job that is recorded there. "
            "Move it away, or choose another --out."
        )
    if before and (differing := _differences(before, job)):
        ours = set(_frames(folder, before))
        if in_the_way := [path for path in strangers if path not in ours]:
            raise InputError(f"{in_the_way[0]} is in the way. Move it, or choose another --out.")
        if not restart:
            raise InputError(
                f"{folder.root} belongs to another job, which differs in: {', '.join(differing)}. "
                "Choose another --out, or add --restart to replace its frames."
            )
    if before and before["format"] == 1:
        _set_aside(results)
    for path in results:
        check_free(path)
    folder.create()
    if before is None:
        return False if _record_first(folder, job) else claim(folder, job, False, results)
    if restart:
        take_over(folder, job)  # first, so that a job that is still running adds no more
        for path in _frames(folder, before):
            path.unlink(missing_ok=True)
        for path in (*folder.videos, folder.sheet):
            delete_if_ours(path)
    return before != job and not restart


def take_over(folder: OutputFolder, job: Job) -> None:
    with atomically(folder.record) as partial:
        partial.write_text(json.dumps(job, indent=1), encoding="utf-8")


def check_still_ours(folder: OutputFolder, job: Job) -> None:
    if (now := _read(folder.record)) is None or _differences(now, job):
        raise OSError(f"Another job has taken over {folder.root}, so this one stops.")


def _differences(before: Job, job: Job) -> list[str]:
    """Apart from the release. Format 1 kept no record of other files."""
    old, new = before["settings"], job["settings"]
    differing = [name for name in new | old if name != _RELEASE and old.get(name) != new.get(name)]
    old, new = (job | before)["files"], job["files"]
    differing += [name for name in new | old if old.get(name) != new.get(name)]
    is_alike = all(before[name] == job[name] for name in ("frames", "suffix"))
    return differing or ([] if is_alike else ["the frames"])


def _record_first(folder: OutputFolder, job: Job) -> bool:
    """Of two jobs that start together, only one can create the record."""
    try:
        with folder.record.open("x", encoding="utf-8") as record:
            record.write(json.dumps(job, indent=1))
    except FileExistsError:
        return False
    except OSError:
        folder.record.unlink(missing_ok=True)
        raise
    return True


def _set_aside(results: list[Path]) -> None:
    """Format 1 kept no record of its video and sheet, so these may be the user's."""
    for path in (each for each in results if each.exists() and not is_ours(each)):
        names = (path.with_stem(f"{path.stem}-earlier-{number}") for number in count(1))
        aside = path.rename(next(name for name in names if not name.exists()))
        tell([f"The earlier {path.name} is kept as {aside.name}."])


def _frames(folder: OutputFolder, job: Job) -> list[Path]:
    own, (first, last) = OutputFolder(folder.root, job["suffix"]), job["frames"]
    return [*map(own.frame, range(first, last + 1))]


def _read(path: Path) -> Job | None:
    if not path.is_file():
        return None
    if not path.stat().st_size:  # another process has only just created it
        time.sleep(_RECORD_WRITTEN_WITHIN_S)
    try:
        job = dict(json.loads(path.read_bytes()))
        first, last = job["frames"]
        is_sound = job["format"] in (1, FORMAT) and job["suffix"][1:].isalnum()
        has_tables = isinstance(job["settings"], dict) and isinstance(job.get("files", {}), dict)
        if is_sound and has_tables and len(range(first, last)) < 2**21:
            return job
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError):
        pass
    raise InputError(f"{path} is damaged or from a later version. Choose another --out.")


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
