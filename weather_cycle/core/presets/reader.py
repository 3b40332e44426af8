"""Presets: TOML files that hold a look (plain values) or a story (keys across the shot)."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from ..control import Value
from ..controls import check_control, find_control
from ..errors import InputError, suggestion
from ..timeline.clock import utc_offset_h
from ..version import PRESET_FORMAT
from .modes import implied_modes

Keys: TypeAlias = tuple[tuple[float, float], ...]  # (position from 0 to 1, value)

MAX_PRESET_BYTES = 1_000_000
_ENTRIES = ("format", "title", "description", "light", "controls", "keys")
# Clockwise from where the camera looks. Straight from behind it, the light would be flat.
SUN_SIDES_DEG = {"front": 155.0, "side": 105.0, "left": -105.0, "right": 105.0, "back": 20.0}
_COMPASS_CONTROLS = ("wind_direction",)


@dataclass(frozen=True)
class Preset:
    """Every name and value in it has been checked."""

    name: str
    title: str
    description: str
    controls: Mapping[str, Value]
    keys: Mapping[str, Keys]
    light: str = ""  # one of SUN_SIDES_DEG, or none for the true sun

    @property
    def is_story(self) -> bool:
        return bool(self.keys)


def bundled_presets() -> list[Preset]:
    return [_read(path) for path in _bundled_paths().values()]


def load_preset(name_or_path: str | Path) -> Preset:
    """A bundled preset by name, or any preset by the path of its file."""
    bundled = _bundled_paths()
    text = str(name_or_path)
    name = text.strip().lower().replace(" ", "-").replace("_", "-")
    if name in bundled:
        return _read(bundled[name])
    path = Path(text)
    if path.suffix or path.name != text:
        return _read(path)
    raise InputError(
        f"There is no preset {text!r}. {suggestion(name, bundled)} "
        f"Give the path of a .toml file, or one of: {', '.join(bundled)}."
    )


def thumbnail_path(name_or_path: str) -> Path:
    """A picture beside the preset's file, with the same name."""
    return _bundled_paths().get(name_or_path, Path(name_or_path)).with_suffix(".jpg")


def check_calendar(controls: Mapping[str, Any]) -> None:
    """Refuse a date or time zone that does not exist, though each control is in its range."""
    # What is not named gets the most forgiving value: a leap year, a long month.
    year, month, day = controls.get("year", 2000), controls.get("month", 1), controls.get("day", 1)
    try:
        local_date = date(year, month, day)
    except ValueError:
        of_year = f" of {year}" if "year" in controls else ""
        raise InputError(f"There is no day {day} in month {month}{of_year}.") from None
    utc_offset_h(controls.get("time_zone", ""), local_date, longitude=0.0)


def _bundled_paths() -> dict[str, Path]:
    package = Path(__file__).resolve().parents[2]
    # Installed, the presets are inside the package; in a checkout, beside it.
    folder = package / "presets" if (package / "presets").is_dir() else package.parent / "presets"
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def _read(path: Path) -> Preset:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_PRESET_BYTES + 1)
        if len(content) > MAX_PRESET_BYTES:
            raise InputError(f"A preset is at most {MAX_PRESET_BYTES:,} bytes.")
        return _parse(path.stem, tomllib.loads(content.decode("utf-8-sig")))
    except OSError as error:
        problem = f"The preset cannot be read: {error.strerror}."
    except UnicodeDecodeError:
        problem = "The preset is not UTF-8 text. Save it with the encoding UTF-8."
    except InputError as error:
        problem = str(error)
    except (ValueError, RecursionError) as error:
        problem = f"The preset is not valid TOML: {error}."
    raise InputError(f"{path}: {problem}")


def _parse(name: str, document: dict[str, Any]) -> Preset:
    _check_entries(document)
    controls = {
        control: check_control(control, value)
        for control, value in _entry(document, "controls", {}).items()
    }
    keys = {
        control: _parse_keys(control, pairs)
        for control, pairs in _entry(document, "keys", {}).items()
    }
    if not controls and not keys:
        raise InputError("The preset sets nothing. Add a [controls] or a [keys] table.")
    if twice := sorted(controls.keys() & keys.keys()):
        raise InputError(f"{twice[0]} is in both [controls] and [keys]. Keep one.")
    check_calendar(controls)
    light = _entry(document, "light", "").strip().lower()
    if light and light not in SUN_SIDES_DEG:
        raise InputError(f"light is one of {', '.join(SUN_SIDES_DEG)}, not {light!r}.")
    return Preset(
        name=name,
        title=_entry(document, "title", name),
        description=_entry(document, "description", ""),
        controls=implied_modes([*controls, *keys]) | controls,
        keys=keys,
        light=light,
    )


def _check_entries(document: dict[str, Any]) -> None:
    version = document.get("format")
    # A newer format may have entries that are unknown here, so it is named first.
    if type(version) is int and version > PRESET_FORMAT:
        raise InputError(
            f"The preset has format {version}, and this Weather Cycle reads up to format "
            f"{PRESET_FORMAT}. Update the add-on."
        )
    for entry in document:
        if entry not in _ENTRIES:
            raise InputError(
                f"A preset has no entry {entry!r}. {suggestion(entry, _ENTRIES)} "
                "Controls go under the line [controls]."
            )
    if type(version) is not int or version < 1:
        raise InputError(f"A preset begins with the line: format = {PRESET_FORMAT}")


def _entry(document: dict[str, Any], entry: str, default: Any) -> Any:
    value = document.get(entry, default)
    if not isinstance(value, type(default)):
        wanted = "text in quotes" if isinstance(default, str) else f"a table, written [{entry}]"
        raise InputError(f"{entry} is {wanted}, not {value!r}.")
    return value


def _parse_keys(name: str, pairs: Any) -> Keys:
    control = find_control(name)
    if not control.keyable or type(control.default) not in (int, float):
        raise InputError(f"{name} takes no keys in a preset. Put it under [controls].")
    if not isinstance(pairs, list) or not pairs:
        raise InputError(f"The keys of {name} are a list such as [[0, 0.2], [1, 0.8]].")
    positions: list[float] = []
    values: list[Any] = []
    for pair in pairs:
        if not isinstance(pair, list) or len(pair) != 2:
            raise InputError(f"A key of {name} is [position, value], not {pair!r}.")
        position, value = pair
        if type(position) not in (int, float) or not 0 <= position <= 1:
            raise InputError(f"A position of {name} is a number from 0 to 1, not {position!r}.")
        if positions and position <= positions[-1]:
            raise InputError(
                f"The positions of {name} must rise, but {position} follows {positions[-1]:g}."
            )
        positions.append(float(position))
        values.append(check_control(name, value))
    if name in _COMPASS_CONTROLS:  # from 350 to 10 is a turn of 20 degrees
        values = np.unwrap(values, period=360).tolist()
    return tuple(zip(positions, values, strict=True))
