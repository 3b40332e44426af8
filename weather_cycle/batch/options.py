"""The command line's grammar. All that can be refused without Blender is refused here."""

import argparse
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from ..core.controls import Value
from ..core.errors import InputError
from ..core.presets import Preset, check_calendar, implied_modes, load_preset
from ..core.records.files import read_records
from ..core.records.record import Log
from ..core.typed_times import parse_hour
from ..core.version import VERSION
from . import values

SCENE_SUFFIXES = (".blend", ".glb", ".gltf")
_SIGNED_OPTIONS = ("--place", "--time-zone")
_FORMATS = "EPW, Open-Meteo, METAR, IEM ASOS or NOAA LCD"
_STATION = "the station, location or model, if the weather file holds several"


@dataclass(frozen=True)
class Options:
    """None means that the option was not given."""

    command: str
    scene: Path | None
    out: Path | None
    preset: Preset | None
    records: Log | None
    controls: Mapping[str, Value]  # held for the whole shot
    hours: tuple[float, float] | None  # on the first frame and the last
    frame_count: int | None
    only: tuple[int, ...] | None
    engine: str | None
    resolution_px: tuple[int, int] | None
    samples: int | None
    image_format: str | None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def parse_options(arguments: Sequence[str]) -> Options:
    given = vars(_parser().parse_args(_bind_signed_values(arguments)))
    if scene := given.get("scene"):  # only now: a misspelt option's value lands here too
        _check_scene(scene)
    named = {name: value for group in given.get("named") or () for name, value in group.items()}
    check_calendar(named)
    clock, hours = _clock(given.get("from"), given.get("to"), named)
    controls = clock | named
    controls = implied_modes(controls) | controls
    return Options(
        command=given["command"],
        scene=scene,
        out=given.get("out"),
        preset=given.get("preset"),
        records=_records(given.get("weather_file"), given.get("station"), controls),
        controls=controls,
        hours=hours,
        frame_count=given.get("frames"),
        only=given.get("only"),
        engine=given.get("engine"),
        resolution_px=given.get("resolution"),
        samples=given.get("samples"),
        image_format=given.get("format"),
    )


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


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="weather-cycle", description="Day, night and weather over any scene.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in (
        ("render", "render frames, an MP4 and a contact sheet"),
        ("state", "print the sky and weather of each frame, one JSON object a line"),
    ):
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        _add_shot_options(command)
        _add_picture_options(command, needs_folder=name == "render")
    commands.add_parser("presets", help="list the bundled presets")
    summary = "print a weather file's records, one JSON object a line"
    records = commands.add_parser("records", help=summary, description=summary, allow_abbrev=False)
    add = partial(_add, records)
    add("weather_file", "FILE", _path, _FORMATS)
    add("--station", "ID", str, _STATION)
    summary = "of one report, for METARs with no month or year"
    add("--date", "YYYY-MM-DD", values.local_date, summary, action="append", dest="named")
    return parser


def _add_shot_options(command: argparse.ArgumentParser) -> None:
    add = partial(_add, command.add_argument_group("the shot"))
    add("scene", "SCENE", _path, "a .blend, .glb or .gltf; none: the demo scene", nargs="?")
    add("--preset", "NAME|FILE", load_preset, "a look or a story; see `weather-cycle presets`")
    add("--weather-file", "FILE", _path, f"real weather to replay: {_FORMATS}")
    add("--station", "ID", str, _STATION)
    name = partial(add, action="append", dest="named")
    name("--set", "CONTROL=VALUE", values.assignment, "hold a control at a value; repeatable")
    name("--place", "LAT,LON", values.place, "degrees, north and east positive")
    name("--time-zone", "ZONE", values.time_zone, "Europe/Oslo, UTC, or an offset such as -05:00")
    name("--date", "YYYY-MM-DD", values.local_date, "the local date")
    add("--from", "HH:MM", parse_hour, "local time on the first frame")
    add("--to", "HH:MM", parse_hour, "and on the last; at or before --from: the next day")
    add("--frames", "N", values.frame_count, "the length of the shot")
    add("--only", "1,5,10-20", values.frame_list, "just these frames of the shot")


def _add_picture_options(command: argparse.ArgumentParser, *, needs_folder: bool) -> None:
    title = "the picture" if needs_folder else "the picture (so that a render's line can be reused)"
    add = partial(_add, command.add_argument_group(title))
    add("--out", "DIR", _path, "the folder to write in", required=needs_folder)
    add("--engine", None, str.lower, "the render engine", choices=("cycles", "eevee"))
    add("--resolution", "WxH", values.resolution_px, "in pixels")
    add("--samples", "N", values.sample_count, "render samples a pixel")
    add("--format", None, str.lower, "of the frames", choices=("png", "exr"))


def _add(
    group: Any, flag: str, shape: str | None, read: Callable[[str], Any], summary: str, **more: Any
) -> None:
    def convert(text: str) -> Any:
        try:
            return read(text)
        except InputError as error:  # argparse would replace the message of any other type
            raise argparse.ArgumentTypeError(str(error)) from None

    group.add_argument(flag, metavar=shape, type=convert, help=summary, **more)


def _bind_signed_values(arguments: Sequence[str]) -> list[str]:
    """argparse takes `-33.9,151.2` for an option, unless `=` ties it to its own."""
    bound: list[str] = []
    for argument in arguments:
        if bound and bound[-1] in _SIGNED_OPTIONS and re.match(r"-[\d.]", argument):
            bound[-1] += f"={argument}"
        else:
            bound.append(argument)
    return bound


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


def _path(text: str) -> Path:
    if not text.strip():
        raise InputError("The path is empty.")
    # Absolute and with one leading slash: to Blender, `//` means the .blend's own folder.
    # A link keeps its own name, whose suffix says what kind of file it is.
    path = Path(text)
    return path.parent.resolve() / path.name


def _check_scene(path: Path) -> None:
    if not path.exists():
        raise InputError(f"There is no file {path}.")
    if not path.is_file() or path.suffix.lower() not in SCENE_SUFFIXES:
        raise InputError(f"{path} is not a scene. Give a .blend, .glb or .gltf file.")
