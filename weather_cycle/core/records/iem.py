"""ASOS downloads from the Iowa Environmental Mesonet."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from ..errors import InputError
from . import units
from .gauge import airport_records
from .metar_report import (
    Report,
    clock_offset_s,
    cover_of,
    decode_all,
    present_of,
    station_in,
    unknown_code_notes,
)
from .record import TRACE_MM, Log, checked_place, offset_zone
from .stamps import read_stamps, seconds
from .stations import airport_place, rows_of_station
from .table import Table, find_sheet

# A report's field, and the columns that can fill it.
_COLUMNS = {
    "gauge_mm": {"p01i": units.INCH_MM, "p01m": units.SAME},
    "wind_speed_m_s": {"sknt": units.KNOT_M_S, "sped": units.MPH_M_S},
    "wind_from_deg": {"drct": units.SAME},
    "temperature_c": {"tmpf": units.FAHRENHEIT, "tmpc": units.SAME},
    "visibility_m": {"vsby": units.MILE_M},
}
_TRACE = {"t": TRACE_MM / 25.4, "0.0001": TRACE_MM / 25.4}


def read_iem(text: str, station: str) -> Log | None:
    sheet = find_sheet(text, lambda names: "valid" in names and "station" in names)
    if sheet is None:
        return None
    table = Table.under_header(*sheet)
    valid = table.find("valid")
    assert valid is not None
    table, station = rows_of_station(table, valid, station)
    notes: list[str] = []
    metars = table.texts(table.find("metar"))
    stated = re.search(r"^#DEBUG: Time Zone +-> ([\w/+-]+)", text[:2000], re.MULTILINE)
    times_s, zone = _times_s(read_stamps(table, valid), metars, stated and stated[1], notes)
    reports = dict(zip(times_s, _reports(table, metars, notes), strict=True))
    five_minute_s = {
        at_s for at_s, metar in zip(times_s, metars, strict=True) if "MADISHF" in metar
    }
    place = checked_place(*(table.numbers(table.find(name))[0] for name in ("lat", "lon")))
    icao = station_in(metars) or station.rjust(4, "K")
    return Log(
        airport_records(reports, five_minute_s, notes),
        place=place or airport_place(icao, notes),
        notes=notes,
        time_zone=zone,
        from_airport=True,
    )


def _reports(table: Table, metars: Sequence[str], notes: list[str]) -> list[Report]:
    fields: dict[str, Sequence[Any]] = {}
    for field, choices in _COLUMNS.items():
        name = next((name for name in choices if table.find(name) is not None), None)
        if name:
            words = _TRACE if field == "gauge_mm" else None
            fields[field] = table.numbers(table.find(name), choices[name], words)
    if "visibility_m" in fields:
        fields["visibility_m"] = list(map(_unrounded_m, fields["visibility_m"]))
    if table.find("skyc1") is not None:
        layers = (table.texts(table.find(f"skyc{level}")) for level in range(1, 5))
        fields["cloud_cover"] = [
            cover_of(" ".join(sky) + (" CAVOK" if "CAVOK" in metar else ""))
            for metar, *sky in zip(metars, *layers, strict=True)
        ]
    if (codes := table.find("wxcodes", "presentwx")) is not None:
        fields["present"] = [present_of(text) for text in table.texts(codes)]
        notes += unknown_code_notes(table.texts(codes))
    if len(fields) < len(Report._fields):  # what was not downloaded is still in the METAR
        decoded = zip(*decode_all(metars, notes), strict=True)
        fields = dict(zip(Report._fields, decoded, strict=True)) | fields
    return list(map(Report, *(fields[name] for name in Report._fields)))


def _unrounded_m(visibility_m: float | None) -> float | None:
    """Fog is reported in sixteenths of a mile, and the column has two decimals: 0.06 is 1/16."""
    if visibility_m is None or not 0 < visibility_m < units.MILE_M[0]:
        return visibility_m
    sixteenth_m = units.MILE_M[0] / 16
    nearest_m = round(visibility_m / sixteenth_m) * sixteenth_m
    return nearest_m if abs(nearest_m - visibility_m) < 0.0051 * units.MILE_M[0] else visibility_m


def _times_s(
    stamps: Sequence[datetime], metars: Sequence[str], stated: str | None, notes: list[str]
) -> tuple[list[float], str | None]:
    """The zone is chosen at download, and most files do not name it."""
    wall_s = [seconds(stamp) for stamp in stamps]
    if stamps[0].tzinfo or stated in ("UTC", "Etc/UTC"):
        return wall_s, None
    offsets_s = list(map(clock_offset_s, wall_s, metars))
    known_s = [offset_s for offset_s in offsets_s if offset_s is not None]
    if known_s:
        times_s, last_s = [], known_s[0]
        for at_s, offset_s in zip(wall_s, offsets_s, strict=True):
            last_s = last_s if offset_s is None else offset_s
            times_s.append(at_s - last_s)
        is_local = 2 * known_s.count(0) < len(known_s)
        common_s = max(set(known_s), key=known_s.count)
        return times_s, stated or (offset_zone(common_s) if is_local else None)
    if not stated:
        notes.append("The file names no zone and has no METAR to check. Its times are read as UTC.")
        return wall_s, None
    return _in_zone_s(stamps, stated), stated


def _in_zone_s(stamps: Sequence[datetime], name: str) -> list[float]:
    try:
        zone = ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise InputError(f"The file's time zone {name!r} is not known.") from None
    step = 1 if stamps[0] <= stamps[-1] else -1
    times_s: list[float] = []
    for stamp in stamps[::step]:
        time_s = stamp.replace(tzinfo=zone).timestamp()
        if times_s and time_s <= times_s[-1]:  # the hour that autumn repeats
            time_s = stamp.replace(tzinfo=zone, fold=1).timestamp()
        times_s.append(time_s)
    return times_s[::step]
