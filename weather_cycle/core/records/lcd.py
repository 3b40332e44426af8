"""NOAA's Local Climatological Data: both layouts of version 1, and the metric version 2."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from ..errors import InputError
from ..timeline.clock import HOUR_S
from . import units
from .gauge import airport_records
from .metar_report import (
    HEADING,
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

_SUMMARIES = ("SOD", "SOM")
_ROUTINE, SPECIAL = ("FM-15", "SY-MT", "SAO", "SY-SA"), ("FM-16", "SAOSP")
_FLAGS = "sv*"  # suspect, variable
_SAMPLE = 50  # rows that settle the zone and the units


def read_lcd(text: str, station: str) -> Log | None:
    sheet = find_sheet(text, _is_header)
    if sheet is None:
        return None
    table = Table.under_header(*sheet)
    date_column = table.find("date")
    assert date_column is not None
    table, station = rows_of_station(table, date_column, station)
    table = observations(table)
    notes: list[str] = []
    stamps, metars = read_stamps(table, date_column), table.texts(table.find("rem"))
    place = checked_place(*(table.numbers(table.find(n))[0] for n in ("latitude", "longitude")))
    place = place or airport_place(station_in(metars), notes)
    offset_s = _offset_s([seconds(stamp) for stamp in stamps], metars, place, notes)
    times_s = [seconds(stamp, offset_s or 0.0) for stamp in stamps]
    is_special = [kind in SPECIAL for kind in report_types(table)]
    reports = _reports(table, _is_metric(table, metars, station, notes), notes)
    # Where a special and a routine report share a minute, the routine one is kept.
    rows = sorted(zip(is_special, times_s, reports, strict=True), key=lambda row: not row[0])
    special_s = set(times_s) - {time_s for special, time_s, _ in rows if not special}
    records = airport_records({time_s: report for _, time_s, report in rows}, special_s, notes)
    routine = [record for record in records if record.time_s not in special_s]
    return Log(
        routine or records,
        notes,
        place,
        time_zone=None if offset_s is None else offset_zone(offset_s),
        specials=[record for record in records if record.time_s in special_s] if routine else (),
        from_airport=True,
        has_utc=offset_s is not None,
    )


def _is_header(names: list[str]) -> bool:
    return "date" in names and any(name.startswith(("hourly", "reportt")) for name in names)


def report_types(table: Table) -> list[str]:
    return [kind.upper() for kind in table.texts(table.find("REPORT_TYPE", "REPORTTPYE"))]


def observations(table: Table) -> Table:
    """Synoptic rows repeat the airport's reports, so they count only on days without any."""
    kinds = report_types(table)
    days = [re.split("[ T]", stamp)[0] for stamp in table.texts(table.find("date"))]
    served = {day for day, kind in zip(days, kinds, strict=True) if kind in _ROUTINE}
    table = table.keep(
        kind in _ROUTINE + SPECIAL or (kind not in _SUMMARIES and day not in served)
        for day, kind in zip(days, kinds, strict=True)
    )
    if not table.rows:
        raise InputError("The file holds only daily or monthly summaries. Download hourly rows.")
    return table


def _reports(table: Table, is_metric: bool, notes: list[str]) -> list[Report]:
    def measure(us_unit: units.Unit, metric_unit: units.Unit, *names: str) -> units.Numbers:
        words = {"t": TRACE_MM / 25.4, "vrb": None}
        unit = metric_unit if is_metric else us_unit
        return table.numbers(table.find(*names), unit, words, _FLAGS)

    if (celsius := table.find("HourlyDryBulbTempC")) is not None:
        temperatures_c: units.Numbers = table.numbers(celsius, flags=_FLAGS)
    else:
        names = ("HourlyDryBulbTemperature", "HourlyDryBulbTempF")
        temperatures_c = measure(units.FAHRENHEIT, units.SAME, *names)
    weather = table.texts(table.find("HourlyPresentWeatherType", "HourlyPrsentWeatherType"))
    codes = {text: _codes(text) for text in dict.fromkeys(weather)}
    notes += unknown_code_notes(codes.values())
    return list(
        map(
            Report,
            map(cover_of, table.texts(table.find("HourlySkyConditions"))),
            measure(units.INCH_MM, units.SAME, "HourlyPrecipitation", "HourlyPrecip"),
            measure(units.MPH_M_S, units.SAME, "HourlyWindSpeed"),
            measure(units.SAME, units.SAME, "HourlyWindDirection"),
            temperatures_c,
            measure(units.MILE_M, units.KM_M, "HourlyVisibility"),
            (present_of(codes[text]) for text in weather),
        )
    )


def _codes(text: str) -> str:
    """`-RA:02 BR:1 |RA |RA` tells the same weather three ways, the METAR's own first."""
    codes = next((part for part in text.split("|") if part.strip()), "")
    codes = re.sub(r":\d+|\bs\b|\*", "", codes)  # their numbers, and the marks of doubt
    return re.sub(r"\b(BL|DR) +", r"\1", codes)


def _offset_s(
    wall_s: Sequence[float],
    metars: Sequence[str],
    place: tuple[float, float] | None,
    notes: list[str],
) -> float | None:
    """The stamps are local standard time all year, and the file does not say which."""
    stride = max(len(wall_s) // _SAMPLE, 1)
    found = Counter(map(clock_offset_s, wall_s[::stride], metars[::stride]))
    del found[None]
    if found:
        return found.most_common(1)[0][0]
    if place is None:
        return None
    offset_s = round(place[1] / 15) * HOUR_S
    notes.append(
        f"The file has no METAR to give its zone. Its local standard time is taken to be "
        f"{offset_zone(offset_s)}, from the longitude, which may be an hour off."
    )
    return offset_s


def _is_metric(table: Table, metars: Sequence[str], station: str, notes: list[str]) -> bool:
    """No column names its unit."""
    if table.find("HourlyDryBulbTempF", "HourlyDryBulbTempC") is not None:
        return False
    written = table.numbers(table.find("HourlyDryBulbTemperature"), flags=_FLAGS)
    pairs = [(t, m) for t, m in zip(written, metars, strict=True) if t is not None and m]
    pairs = [pair for pair in pairs[:: max(len(pairs) // _SAMPLE, 1)] if HEADING.search(pair[1])]
    votes = [
        abs(value - report.temperature_c) < abs((value - 32) / 1.8 - report.temperature_c)
        for (value, _), report in zip(pairs, decode_all((m for _, m in pairs), []), strict=True)
        if report.temperature_c is not None
    ]
    if votes:
        return 2 * sum(votes) > len(votes)
    for name in ("HourlyAltimeterSetting", "HourlyStationPressure", "HourlySeaLevelPressure"):
        if pressures := list(filter(None, table.numbers(table.find(name), flags=_FLAGS))):
            return median(pressures) > 100  # hectopascals, not inches of mercury
    is_metric = bool(re.fullmatch(r"[A-Z]{2}[A-Z0-9]{9}", station))  # version 2's GHCN names
    assumed = "°C, m/s, km and mm" if is_metric else "°F, mph, miles and inches"
    notes.append(f"Nothing in the file shows its units. By its station's name they are {assumed}.")
    return is_metric
