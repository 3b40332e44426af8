"""The command line's grammar."""

import argparse
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from ..core.errors import InputError
from ..core.presets.reader import load_preset
from ..core.timeline.typed_times import parse_hour
from ..core.version import VERSION
from . import values

_SIGNED_OPTIONS = ("--place", "--time-zone")
_FORMATS = "EPW, Open-Meteo, METAR, IEM ASOS, NOAA LCD or ISD"
_STATION = "the station, location or model, if the weather file holds several"
_DEVICE = "for Cycles; gpu falls back on the CPU if Blender finds none"
_ON_A_SHOT = {
    "render": ("render frames, a video and a contact sheet", "DIR"),
    "stills": ("render one frame through every camera, each with its own look", "DIR"),
    "state": ("print the sky and weather of each frame, one JSON object a line", "UNUSED"),
    "bake": ("write a .blend that renders without the add-on", "FILE.blend"),
    "bundle": ("write an Open Job Description bundle for a render farm", "DIR"),
    "sky": ("save one frame's sky as an HDR panorama", "FILE.exr"),
    "domes": ("bake the shot into a few skies and reflection captures", "DIR"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def parse(arguments: Sequence[str]) -> dict[str, Any]:
    return vars(command_parser().parse_args(_bind_signed_values(arguments)))


def command_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="weather-cycle", description="Day, night and weather over any scene.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (summary, target) in _ON_A_SHOT.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        _add(command, "--out", target, _path, "what to write", required=name != "state")
        _add_shot_options(command, has_only=name not in ("bake", "bundle"))
        if name != "sky":
            _add_picture_options(command)
        if name in ("render", "state", "bundle"):
            _add_job_options(command, runs_now=name != "bundle")
        if name == "stills":
            _add(command, "--device", None, str.lower, _DEVICE, choices=("cpu", "gpu"))
        if name in ("sky", "domes"):
            _add_sky_options(command, has_count=name == "domes")
    _add_shadows(commands)
    commands.add_parser("presets", help="list the bundled presets")
    summary = "print a weather file's records, one JSON object a line"
    records = commands.add_parser("records", help=summary, description=summary, allow_abbrev=False)
    add = partial(_add, records)
    add("weather_file", "FILE", _path, _FORMATS)
    add("--station", "ID", str, _STATION)
    summary = "of one report, for METARs with no month or year"
    add("--date", "YYYY-MM-DD", values.local_date, summary, action="append", dest="named")
    return parser


def _add_shadows(commands: Any) -> None:
    summary = "render a shadow study, and map the hours of sun on the ground"
    command = commands.add_parser("shadows", help=summary, description=summary, allow_abbrev=False)
    add = partial(_add, command)
    add("--out", "DIR", _path, "what to write", required=True)
    _add_site_options(add)
    add("--dates", "YYYY-MM-DD,...", values.dates, "by default an equinox and the solstices")
    add("--hours", "HH:MM,...", values.hours, "local times (09:00,12:00,15:00)")
    add("--span", "METRES", values.span_m, "how wide the maps are; by default all that stands")
    add("--device", None, str.lower, _DEVICE, choices=("cpu", "gpu"))
    _add_picture_options(command, has_format=False)


def _add_site_options(add: Callable[..., None]) -> None:
    add("scene", "SCENE", _path, "a .blend, .glb or .gltf; none: the demo scene", nargs="?")
    add("--scene", "NAME", str, "one of the .blend's scenes", dest="scene_name")
    name = partial(add, action="append", dest="named")
    name("--set", "CONTROL=VALUE", values.assignment, "hold a control at a value; repeatable")
    name("--place", "LAT,LON", values.place, "degrees, north and east positive")
    name("--time-zone", "ZONE", values.time_zone, "Europe/Oslo, UTC, or an offset such as -05:00")
    add("--camera", "NAME", str, "the scene's camera to look through")
    add("--facing", "DEGREES", values.bearing_deg, "turn north, so the camera looks this way")


def _add_shot_options(command: argparse.ArgumentParser, *, has_only: bool) -> None:
    add = partial(_add, command.add_argument_group("the shot"))
    _add_site_options(add)
    add("--preset", "NAME|FILE", load_preset, "a look or a story; see `weather-cycle presets`")
    add("--weather-file", "FILE", _path, f"real weather to replay: {_FORMATS}")
    add("--station", "ID", str, _STATION)
    add("--date", "YYYY-MM-DD", values.local_date, "the local date", action="append", dest="named")
    add("--from", "HH:MM", parse_hour, "local time on the first frame")
    add("--to", "HH:MM", parse_hour, "and on the last; at or before --from: the next day")
    add("--frames", "N", values.frame_count, "the length of the shot")
    if has_only:
        add("--only", "1,5,10-20", values.frame_list, "just these frames of the shot")


def _add_picture_options(command: argparse.ArgumentParser, *, has_format: bool = True) -> None:
    add = partial(_add, command.add_argument_group("the picture"))
    add("--engine", None, str.lower, "the render engine", choices=("cycles", "eevee"))
    add("--resolution", "WxH", values.resolution_px, "in pixels")
    add("--samples", "N", values.sample_count, "render samples a pixel")
    if has_format:
        add("--format", None, str.lower, "of the frames", choices=("png", "exr", "multilayer"))


def _add_job_options(command: argparse.ArgumentParser, *, runs_now: bool) -> None:
    group = command.add_argument_group("the job")
    add, switch = partial(_add, group), partial(group.add_argument, action="store_true")
    add("--codec", None, str.lower, "of the video", choices=("h264", "prores"))
    add("--device", None, str.lower, _DEVICE, choices=("cpu", "gpu"))
    add("--panorama", None, str, "see all round from the camera", choices=("360",))
    switch("--stereo", help="a panorama for each eye, the left above the right")
    add("--chunk", "N", values.small_count, f"frames in a farm's task ({values.CHUNK_FRAMES})")
    if runs_now:
        add("--scheduler", "ADDRESS", values.address, "render on this Dask cluster")
        add("--workers", "N", values.small_count, "render on a Dask cluster on this machine")
        switch("--restart", help="replace the frames of the job that is in the folder")
        switch("--frames-only", help="make no video or sheet")


def _add_sky_options(command: argparse.ArgumentParser, *, has_count: bool) -> None:
    add = partial(_add, command.add_argument_group("the sky"))
    add("--width", "N", values.panorama_width_px, f"in pixels ({values.SKY_WIDTH_PX})")
    if has_count:
        add("--count", "N", values.dome_count, f"how many skies ({values.DOME_COUNT})")
        add("--device", None, str.lower, _DEVICE, choices=("cpu", "gpu"))


def _add(
    group: argparse._ActionsContainer,
    flag: str,
    shape: str | None,
    read: Callable[[str], object],
    summary: str,
    **more: Any,
) -> None:
    def convert(text: str) -> object:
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


def _path(text: str) -> Path:
    if not text.strip():
        raise InputError("The path is empty.")
    # Absolute and with one leading slash: to Blender, `//` means the .blend's own folder.
    # A link keeps its own name, whose suffix says what kind of file it is.
    path = Path(text)
    return path.parent.resolve() / path.name
