"""A command's options. All that can be refused without Blender is refused here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from ..core.control import Value
from ..core.errors import InputError
from ..core.presets.modes import implied_modes
from ..core.presets.reader import Preset, check_calendar
from ..core.records.files import read_records
from ..core.records.record import Log
from . import values
from .grammar import parse
from .receipts import check_free

SCENE_SUFFIXES = (".blend", ".glb", ".gltf")
_FILE_SUFFIXES = {"bake": (".blend",), "sky": (".exr", ".hdr")}


@dataclass(frozen=True)
class Options:
    """None means that the option was not given."""

    command: str
    scene: Path | None
    scene_name: str | None
    out: Path | None
    preset: Preset | None
    records: Log | None
    controls: Mapping[str, Value]  # held for the whole shot
    hours: tuple[float, float] | None  # on the first frame and the last
    camera: str | None
    facing_deg: float | None  # the camera's compass bearing on the first frame
    frame_count: int | None
    only: tuple[int, ...] | None
    engine: str | None
    resolution_px: tuple[int, int] | None
    samples: int | None
    image_format: str | None
    codec: str | None
    device: str | None
    panorama: bool
    stereo: bool
    restart: bool
    frames_only: bool
    scheduler: str | None
    workers: int | None
    chunk_frames: int
    width_px: int  # of a sky
    dome_count: int
    days: tuple[date, ...] | None  # of a shadow study, as are the next two
    study_hours: tuple[float, ...]
    span_m: float | None

    @property
    def target(self) -> Path:
        """`out`, for the commands whose parser requires it."""
        assert self.out is not None
        return self.out

    @property
    def passed_on(self) -> list[str]:
        """What a worker must be told, since a saved scene does not hold it."""
        device = ["--device", self.device] if self.device else []
        return device + ["--panorama", "360"] * self.panorama + ["--stereo"] * self.stereo


def parse_options(arguments: Sequence[str]) -> Options:
    given = parse(arguments)
    if scene := given.get("scene"):  # only now: a misspelt option's value lands here too
        _check_scene(scene)
    _check_together(given)
    named = {name: value for group in given.get("named") or () for name, value in group.items()}
    check_calendar(named)
    if given.get("facing") is not None and "north" in named:
        raise InputError("Both --facing and --set turn north. Drop one of them.")
    clock, hours = _clock(given.get("from"), given.get("to"), named)
    controls = clock | named
    controls = implied_modes(controls) | controls
    return Options(
        command=given["command"],
        scene=scene,
        scene_name=given.get("scene_name"),
        out=given.get("out"),
        preset=given.get("preset"),
        records=_records(given.get("weather_file"), given.get("station"), controls),
        controls=controls,
        hours=hours,
        camera=given.get("camera"),
        facing_deg=given.get("facing"),
        frame_count=given.get("frames"),
        only=given.get("only"),
        engine=given.get("engine"),
        resolution_px=given.get("resolution"),
        samples=given.get("samples"),
        image_format=given.get("format"),
        codec=given.get("codec"),
        device=given.get("device"),
        panorama=bool(given.get("panorama")),
        stereo=bool(given.get("stereo")),
        restart=bool(given.get("restart")),
        frames_only=bool(given.get("frames_only")),
        scheduler=given.get("scheduler"),
        workers=given.get("workers"),
        chunk_frames=given.get("chunk") or values.CHUNK_FRAMES,
        width_px=given.get("width") or values.SKY_WIDTH_PX,
        dome_count=given.get("count") or values.DOME_COUNT,
        days=given.get("dates"),
        study_hours=given.get("hours") or values.STUDY_HOURS,
        span_m=given.get("span"),
    )


def _check_together(given: Mapping[str, Any]) -> None:
    command, out, only = given["command"], given.get("out"), given.get("only") or ()
    for one, other in (("scheduler", "workers"), ("count", "only")):
        if given.get(one) and given.get(other):
            raise InputError(f"Give --{one} or --{other}, not both.")
    if given.get("stereo") and not given.get("panorama"):
        raise InputError("--stereo needs --panorama 360.")
    if len(only) > {"sky": 1, "stills": 1, "domes": values.MAX_DOMES}.get(command, len(only)):
        most = f"at most {values.MAX_DOMES} frames" if command == "domes" else "one frame"
        raise InputError(f"For {command}, --only names {most}.")
    if out and (suffixes := _FILE_SUFFIXES.get(command)):
        if out.suffix.lower() not in suffixes or out.is_dir():
            raise InputError(f"For {command}, --out is a {' or '.join(suffixes)} file, not {out}.")
        if out.exists() and (scene := given.get("scene")) and out.samefile(scene):
            raise InputError("--out is the scene itself, which is never written. Name a new file.")
        check_free(out)


def _named_date(controls: Mapping[str, Any]) -> date | None:
    parts = [controls[name] for name in ("year", "month", "day") if name in controls]
    return date(*parts) if len(parts) == 3 else None


def _records(path: Path | None, station: str | None, controls: Mapping[str, Value]) -> Log | None:
    if path is None:
        if station is not None:
            raise InputError("--station needs --weather-file, the file that holds it.")
        return None
    if controls.get("weather_mode") == "SIMPLE":
        raise InputError(
            "--weather-file keys the detailed controls, so weather, wind and fog would do nothing. "
            "Set cloud_cover, precipitation_mm_h, wind_m_s or visibility_m instead."
        )
    return read_records(path, station or "", _named_date(controls))


def _clock(
    from_h: float | None, to_h: float | None, named: Mapping[str, Value]
) -> tuple[dict[str, Value], tuple[float, float] | None]:
    """The controls that --from and --to hold, and the hours that they run between."""
    if from_h is None:
        if to_h is not None:
            raise InputError("--to needs --from, the time on the first frame.")
        return {}, None
    if "hour" in named or "cycle" in named or named.get("time_mode") == "CYCLE":
        raise InputError("Both --from and --set give the time of day. Drop one of them.")
    if to_h is None:
        return {"hour": from_h}, None
    while to_h <= from_h:
        to_h += 24
    return {"time_mode": "CLOCK", "time_rate": 0.0}, (from_h, to_h)


def _check_scene(path: Path) -> None:
    if not path.exists():
        raise InputError(f"There is no file {path}.")
    if not path.is_file() or path.suffix.lower() not in SCENE_SUFFIXES:
        raise InputError(f"{path} is not a scene. Give a .blend, .glb or .gltf file.")
