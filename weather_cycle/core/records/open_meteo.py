"""Open-Meteo's variables, units and models, whichever way they were downloaded."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from ..errors import InputError
from ..timeline.clock import DAY_S, HOUR_S, utc_offset_h
from . import units
from .merge import merged
from .record import (
    DRIZZLE_MM_H,
    FLASHES_A_MINUTE,
    RAIN_MM_H,
    SNOW_MM_H,
    Log,
    Present,
    Record,
    checked_place,
    offset_zone,
)
from .stamps import read_stamps, seconds
from .stations import choose_station
from .table import Table, key

TIME_NAMES = ("time", "date", "current_weather_time")

# Units by their `key`. The first of each is the service's default.
_WATER = {"mm": units.SAME, "inch": units.INCH_MM, "in": units.INCH_MM}
_SHARE = {"": units.PERCENT}
_LENGTH = {"m": units.SAME, "ft": units.FOOT_M, "km": units.KM_M, "cm": units.CM_M}
_SPEED = {"kmh": units.KM_H_M_S, "ms": units.SAME, "mph": units.MPH_M_S, "kn": units.KNOT_M_S}
_VARIABLES: dict[str, Mapping[str, units.Unit]] = {
    "temperature_2m": {"c": units.SAME, "f": units.FAHRENHEIT},
    "precipitation": _WATER,
    "rain": _WATER,
    "showers": _WATER,
    "snowfall": {"cm": units.CM_MM} | _WATER,
    "snow_depth": _LENGTH | {"inch": units.INCH_M},
    "weather_code": {"wmocode": units.SAME, "": units.SAME},
    "cloud_cover_low": _SHARE,
    "cloud_cover_mid": _SHARE,
    "cloud_cover_high": _SHARE,
    "cloud_cover": _SHARE,
    "visibility": _LENGTH,
    "wind_speed_10m": _SPEED,
    "wind_direction_10m": {"": units.SAME},
}
# Older downloads leave out some underscores. What follows a variable's name is its model.
_VARIABLE = re.compile(f"({'|'.join(_VARIABLES).replace('_', '_?')})(?:_(.+))?")
_NOT_A_MODEL = re.compile(
    r"\d|(probability|sum|max|min|mean|hours|dominant|water|height|spread|anomaly|type)(_|$)"
)
_SNOW_TO_WATER = 1 / 7
_DEFAULT_ZONES = ("", "GMT", "UTC")  # whatever the place, unless one was asked for


def _codes(kind: str, rates_mm_h: Mapping[int, float], cover: float) -> dict[int, Present]:
    return {code: Present((kind,), rate, 0.0, cover) for code, rate in rates_mm_h.items()}


_WMO = {
    **{code: Present(cloud_cover=cover) for code, cover in enumerate((0.05, 0.3, 0.65, 1.0))},
    **_codes("fog", {45: 0.0, 48: 0.0}, 1.0),
    **_codes("rain", dict(zip((51, 53, 55), DRIZZLE_MM_H, strict=True)), 1.0),
    **_codes("rain", dict(zip((61, 63, 65), RAIN_MM_H, strict=True)), 1.0),
    **_codes("rain", dict(zip((80, 81, 82), RAIN_MM_H, strict=True)), 0.8),
    **_codes("rain", {56: DRIZZLE_MM_H[0], 57: DRIZZLE_MM_H[2]}, 1.0),
    **_codes("rain", {66: RAIN_MM_H[0], 67: RAIN_MM_H[1]}, 1.0),
    **_codes("snow", dict(zip((71, 73, 75), SNOW_MM_H, strict=True)) | {77: DRIZZLE_MM_H[0]}, 1.0),
    **_codes("snow", {85: SNOW_MM_H[0], 86: SNOW_MM_H[2]}, 0.8),
    **dict.fromkeys((95, 96), Present(("thunder",), RAIN_MM_H[1], FLASHES_A_MINUTE[1], 0.9)),
    **dict.fromkeys((97, 99), Present(("thunder",), RAIN_MM_H[2], FLASHES_A_MINUTE[2], 1.0)),
}


class Location(NamedTuple):
    about: Table  # one row of place and zone, or none
    blocks: Sequence[Table]  # hourly, daily and so on, with columns named as in the CSV


class _Column(NamedTuple):
    number: int
    unit: str | None  # None: not stated


def is_variable(name: str) -> bool:
    return name.startswith(tuple(map(key, _VARIABLES)))


def split_choice(locations: Sequence[str], station: str) -> tuple[str, str]:
    """A station is a location's number, a model, or both as 1/icon_seamless."""
    location, slash, model = station.partition("/")
    if not slash and not location.isdecimal() and location not in locations:
        location, model = "", location
    return choose_station(locations, location), model


def read_location(location: Location, model: str) -> Log:
    logs = [_read_block(table, location.about, model) for table in _usable(location.blocks)]
    return merged(logs)


def _read_block(table: Table, about: Table, model: str) -> Log:
    notes: list[str] = []
    columns = _columns_of_model(table, model, notes)
    if unstated := [name for name, column in columns.items() if column.unit is None]:
        notes.append(
            f"No unit is given for {', '.join(unstated)}. Open-Meteo's defaults are assumed: "
            "°C, km/h, mm, m, and cm of snowfall."
        )
    latitude, longitude, offset_s = (
        next(iter(about.numbers(about.find(name))), None)
        for name in ("latitude", "longitude", "utc_offset_seconds")
    )
    time_column = table.find(*TIME_NAMES)
    assert time_column is not None
    stamps = read_stamps(table, time_column)
    zone = _zone(about, offset_s, stamps[0].date(), notes)
    # One offset serves the whole file, even across a change of daylight saving.
    times_s = [seconds(stamp, offset_s or 0.0) for stamp in stamps]
    period_s = _period_s(times_s, notes)

    def values(name: str) -> units.Numbers:
        return _values(table, name, columns.get(name))

    amounts_mm = values("precipitation")
    if "precipitation" not in columns:
        snow_mm = units.convert(values("snowfall"), (_SNOW_TO_WATER, 0.0))
        parts = _known(values("rain"), values("showers"), snow_mm)
        amounts_mm = [sum(part) if part else None for part in parts]
    covers = values("cloud_cover")
    if "cloud_cover" not in columns:
        layers = _known(*(values(f"cloud_cover_{level}") for level in ("low", "mid", "high")))
        covers = [max(layer, default=None) for layer in layers]
    nothing = Present()
    records = map(
        Record,
        times_s,
        covers,
        units.convert(amounts_mm, (HOUR_S / period_s, 0.0)),
        values("wind_speed_10m"),
        values("wind_direction_10m"),
        values("temperature_2m"),
        values("visibility"),
        (nothing if c is None else _WMO.get(round(c), nothing) for c in values("weather_code")),
        amounts_mm,
        values("snow_depth"),
    )
    return Log(
        sorted(records, key=lambda record: record.time_s),
        notes,
        checked_place(latitude, longitude),
        zone,
        period_s,
        has_utc=offset_s is not None or stamps[0].tzinfo is not None,
    )


def _known(*columns: units.Numbers) -> list[list[float]]:
    return [[v for v in row if v is not None] for row in zip(*columns, strict=True)]


def _usable(blocks: Sequence[Table]) -> list[Table]:
    """Never the daily one, and the current weather only if there is nothing else."""
    filled = [table for table in blocks if table.rows]
    if not filled:
        raise InputError("The file holds no records.")
    if not (usable := [table for table in filled if not _is_daily(table)]):
        raise InputError("The file holds only daily values. Download hourly variables.")
    usable = [table for table in usable if _models(table)] or usable
    return [table for table in usable if len(table.rows) > 1] or usable[:1]


def _is_daily(table: Table) -> bool:
    stamps = set(table.texts(table.find(*TIME_NAMES)))
    if len(stamps) > 1 and all(re.fullmatch(r"\d{9,10}", stamp) for stamp in stamps):
        return len({int(stamp) % DAY_S for stamp in stamps}) == 1
    return all(re.fullmatch(r"\d+[-/.]\d+[-/.]\d+", stamp) for stamp in stamps)


def _models(table: Table) -> dict[str, dict[str, _Column]]:
    by_key = {key(name): name for name in _VARIABLES}
    models: dict[str, dict[str, _Column]] = {}
    for number, heading in enumerate(table.names):
        name, bracket, unit = unicodedata.normalize("NFKC", heading).partition("(")
        match = _VARIABLE.fullmatch("_".join(name.lower().split()))
        if match and not _NOT_A_MODEL.match(match[2] or ""):
            column = _Column(number, unit.rstrip(") ") if bracket else None)
            models.setdefault(match[2] or "", {}).setdefault(by_key[key(match[1])], column)
    return models


def _columns_of_model(table: Table, wanted: str, notes: list[str]) -> dict[str, _Column]:
    models = _models(table)
    if not models:
        raise InputError(f"The file has none of the variables {', '.join(_VARIABLES)}.")
    named = [model for model in models if model]
    if wanted:
        if wanted.lower() not in named:
            held = f"Its models are {', '.join(named)}." if named else "It names no models."
            raise InputError(f"The file has no location or model {wanted!r}. {held}")
        return models[wanted.lower()]
    if len(models) == 1:
        return next(iter(models.values()))
    # A model is blank outside its region and its years.
    filled = {
        model: sum(any(v is not None for v in table.numbers(c.number)) for c in columns.values())
        for model, columns in models.items()
    }
    chosen = max(filled, key=filled.__getitem__)
    notes.append(
        f"The file holds several models, and {chosen or 'the unnamed one'} is used. "
        f"The station (--station) may name one of: {', '.join(named)}."
    )
    return models[chosen]


def _values(table: Table, name: str, column: _Column | None) -> units.Numbers:
    values = table.numbers(column.number if column else None)
    if column is None or all(value is None for value in values):  # then its unit is "undefined"
        return values
    known = _VARIABLES[name]
    unit = next(iter(known)) if column.unit is None else key(column.unit)
    if unit not in known:
        raise InputError(f"The unit of {name}, {column.unit!r}, is not one that Open-Meteo writes.")
    return units.convert(values, known[unit])


def _period_s(times_s: Sequence[float], notes: list[str]) -> float:
    """Amounts total the step before their stamp."""
    steps_s = [later - earlier for earlier, later in pairwise(sorted(set(times_s)))]
    step_s = min(steps_s, default=HOUR_S)
    if step_s in (900, 1800):
        return step_s
    if step_s in (3 * HOUR_S, 6 * HOUR_S) and len(steps_s) > 2:
        notes.append(f"Each amount is taken to total the {step_s / HOUR_S:g} hours before it.")
        return step_s
    return HOUR_S


def _zone(about: Table, offset_s: float | None, day: date, notes: list[str]) -> str | None:
    if offset_s is None:
        return None
    fixed = offset_zone(offset_s)
    name = about.texts(about.find("timezone"))[0]
    if name in _DEFAULT_ZONES and not offset_s:
        return None
    try:
        named_h = utc_offset_h(name or fixed, day, longitude=0.0)
    except InputError:
        notes.append(f"The file's zone {name!r} is not known, so its offset {fixed} is used.")
        return fixed
    if named_h * HOUR_S != offset_s:
        notes.append(
            f"The file's stamps stay at {fixed} all year, so at times they differ from the "
            f"clocks of {name}."
        )
    return name or fixed
