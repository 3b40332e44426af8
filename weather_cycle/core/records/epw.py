"""EnergyPlus weather files. Each row is labelled by the end of its hour, in standard time."""

import re
from collections.abc import Sequence
from datetime import datetime

from ..errors import InputError
from ..timeline.clock import HOUR_S
from . import units
from .record import (
    DRIZZLE_MM_H,
    FLASHES_A_MINUTE,
    RAIN_MM_H,
    SNOW_MM_H,
    Log,
    Present,
    Record,
    checked_place,
    in_order,
    offset_zone,
)
from .stamps import seconds
from .stations import choose_station
from .table import Row, Table, find_sheet, key

_FIELDS = {
    0: "year", 1: "month", 2: "day", 3: "hour", 4: "minute", 6: "temperature",
    20: "wind direction", 21: "wind speed", 22: "sky cover", 24: "visibility",
    26: "weather flag", 27: "weather codes", 30: "snow depth", 33: "precipitation", 34: "period",
}  # fmt: skip
_NAMES = [_FIELDS.get(index, "") for index in range(35)]
_LOCATION = ("latitude", "longitude", "time zone", "elevation")
_FARTHEST_KM = 400.0
_NO_VISIBILITY = (777.7, 999, 9999)  # unlimited, missing as some write it, and missing
_NUMBER, _STATION = re.compile(r"[-+]?[\d.,]+"), re.compile(r"\d{4,}")
_SYNOPTIC_H = 3  # some stations observe only this often, and their code holds in between


def read_epw(text: str, station: str) -> Log | None:
    sheet = find_sheet(text, lambda names: names[0] == "location" and len(names) >= 10)
    if sheet is None:
        return None
    rows = sheet.rows
    periods = next((n for n, row in enumerate(rows) if key(row.cells[0]) == "dataperiods"), None)
    if periods is None:
        return None
    place, offset_s = _location(rows[0], sheet.decimal_comma)
    if station:
        choose_station((rows[0].cells[5].strip(), rows[0].cells[1].strip()), station)
    table = _data(rows[periods + 1 :], sheet.decimal_comma)
    a_hour = (*rows[periods].cells, "", "")[2].strip()
    step_s = HOUR_S / max(int(a_hour), 1) if a_hour.isdecimal() else HOUR_S
    wall_s, calendar = _wall_times_s(table, step_s)

    def field(name: str, missing: float, unit: units.Unit = units.SAME) -> units.Numbers:
        values = table.numbers(table.find(name))
        return units.convert([None if v is None or v >= missing else v for v in values], unit)

    notes: list[str] = []
    present = _present(table)
    speeds_m_s = field("wind speed", 999)
    directions = zip(field("wind direction", 999), speeds_m_s, strict=True)
    rates_mm_h = _rates_mm_h(field("precipitation", 999), field("period", 99), step_s)
    if 0 in rates_mm_h and not any(rates_mm_h) and any(code.typical_mm_h for code in present):
        notes.append(
            "The depths are 0 even while rain or snow is coded, so the codes set the rate."
        )
        rates_mm_h = [None] * len(rates_mm_h)
    records = map(
        Record,
        (at_s - offset_s for at_s in wall_s),
        field("sky cover", 99, (0.1, 0.0)),
        rates_mm_h,
        speeds_m_s,
        (None if speed_m_s == 0 else from_deg for from_deg, speed_m_s in directions),
        field("temperature", 99.9),
        _visibilities_m(table.numbers(table.find("visibility")), notes),
        present,
        units.convert(rates_mm_h, (step_s / HOUR_S, 0.0)),
        field("snow depth", 999, units.CM_M),
    )
    is_one_year = len(set(calendar)) == len({(at_s - 1) // (24 * HOUR_S) for at_s in wall_s})
    return Log(
        list(records),
        notes,
        place,
        offset_zone(offset_s),
        step_s,
        has_ceiling=True,
        typical_year_offset_h=offset_s / HOUR_S if is_one_year else None,
    )


def _location(row: Row, decimal_comma: bool) -> tuple[tuple[float, float] | None, float]:
    # Fields 7 to 10, unless a comma in the name has moved them on. More may follow.
    first = 6
    while first + 4 < len(row.cells) and _is_pushed_on(row.cells[first - 1 : first + 5]):
        first += 1
    cells = row.cells[first:][:4]
    if len(cells) < 4:
        raise InputError(f"Line {row.line}: LOCATION lacks its place or time zone.")
    points = any("." in cell for cell in cells)
    table = Table(_LOCATION, [Row(row.line, cells)], decimal_comma and not points)
    latitude, longitude, offset_h = (table.numbers(column)[0] for column in range(3))
    if offset_h is None:
        raise table.fault(0, 2, "is not a number of hours from UTC")
    return checked_place(latitude, longitude), offset_h * HOUR_S


def _is_pushed_on(cells: Sequence[str]) -> bool:
    """From the station's number to one past the elevation."""
    if not _NUMBER.fullmatch(cells[1].strip()):
        return bool(cells[5].strip())
    return bool(_STATION.fullmatch(cells[1].strip()))


def _data(rows: Sequence[Row], decimal_comma: bool) -> Table:
    """Older files end before the precipitation."""
    if not rows:
        raise InputError("The file holds no records.")
    width = len(rows[0].cells)
    for line, cells in rows:
        if len(cells) != width or width < 23:
            raise InputError(
                f"Line {line} has {len(cells)} fields, not {width if width >= 23 else 35}. "
                "Mend or delete the line."
            )
    if width > len(_NAMES) and any(row.cells[len(_NAMES)].strip() for row in rows):
        raise InputError(f"Line {rows[0].line} has {width} fields, and an EPW row has 35.")
    return Table(_NAMES[:width], rows, decimal_comma)


def _wall_times_s(table: Table, step_s: float) -> tuple[list[float], list[tuple[int, int]]]:
    """And each row's month and day."""
    times_s, calendar = [], []
    columns = zip(*(table.numbers(column) for column in range(5)), strict=True)
    for row, stamp in zip(table.rows, columns, strict=True):
        year, month, day, hour, minute = (int(min(abs(part or 0), 1e4)) for part in stamp)
        try:
            if not (1 <= hour <= 24 and minute <= 60 and 1700 <= year <= 2200):
                raise ValueError(stamp)
            midnight_s = seconds(datetime(year, month, day))
        except ValueError:
            raise InputError(
                f"Line {row.line}: {','.join(row.cells[:4])!r} is not a year, month, day and "
                "hour from 1 to 24."
            ) from None
        past_s = minute * 60 if step_s < HOUR_S and minute else HOUR_S
        times_s.append(midnight_s + (hour - 1) * HOUR_S + past_s)
        calendar.append((month, day))
    return times_s, calendar


def _rates_mm_h(depths_mm: units.Numbers, periods_h: units.Numbers, step_s: float) -> units.Numbers:
    """A total over several hours is shared among those of them that have no depth of their own."""
    rates = [None if depth is None else depth * HOUR_S / step_s for depth in depths_mm]
    for index, (depth_mm, period_h) in enumerate(zip(depths_mm, periods_h, strict=True)):
        if depth_mm is not None and period_h and period_h > 1 and step_s == HOUR_S:
            earlier = range(max(index - round(period_h) + 1, 0), index)
            unknown = [hour for hour in earlier if rates[hour] is None]
            rest_mm = max(depth_mm - sum(rates[hour] or 0.0 for hour in earlier), 0.0)
            hours = len(unknown) + round(period_h) - len(earlier)
            for hour in (*unknown, index):
                rates[hour] = rest_mm / hours
    return rates


def _visibilities_m(values: units.Numbers, notes: list[str]) -> units.Numbers:
    values = [None if value in _NO_VISIBILITY else value for value in values]
    known = [value for value in values if value is not None]
    if 10 * sum(value > _FARTHEST_KM for value in known) > len(known):
        notes.append(f"The visibility runs to {max(known):g}, so it is read as metres, not km.")
        return values
    return units.convert([None if v and v > _NO_VISIBILITY[-1] else v for v in values], units.KM_M)


def _present(table: Table) -> list[Present]:
    column = table.find("weather codes")
    observed = [flag == 0 for flag in table.numbers(table.find("weather flag"))]
    texts = table.texts(column)
    decoded: dict[str, Present] = {}
    for index, text in enumerate(texts):
        if observed[index] and text and text not in decoded and column is not None:
            digits = text.strip("'").zfill(9)  # a spreadsheet drops the leading zeros
            if not (len(digits) == 9 and digits.isdecimal()):
                raise table.fault(index, column, "is not nine digits")
            decoded[text] = _decode([int(digit) for digit in digits])
    present = [
        decoded.get(text, Present()) if seen else Present()
        for text, seen in zip(texts, observed, strict=True)
    ]
    for day in range(0, len(texts), 24):
        hours = [hour for hour in range(day, min(day + 24, len(texts))) if observed[hour]]
        if len(hours) == 24 // _SYNOPTIC_H and len({hour % _SYNOPTIC_H for hour in hours}) == 1:
            for hour in hours:
                for later in range(hour + 1, min(hour + _SYNOPTIC_H, len(texts))):
                    present[later] = present[later] if observed[later] else present[hour]
    return present


def _decode(digits: Sequence[int]) -> Present:
    """9 is none. Other digits count in threes: light, moderate and heavy of each sort."""
    storm, rain, drizzle, snow, snow_showers, pellet_showers, fog, _, pellets = digits
    falling = [
        (kind, rates_mm_h[digit % 3])
        for kind, digit, rates_mm_h in (
            ("rain", rain, RAIN_MM_H),
            ("rain", drizzle, RAIN_MM_H if drizzle < 3 else DRIZZLE_MM_H),  # squalls first
            ("snow", snow if snow < 6 else 9, SNOW_MM_H),  # then ice crystals, from a clear sky
            ("snow", snow_showers, SNOW_MM_H),
            ("", pellet_showers, SNOW_MM_H),
            ("", pellets, SNOW_MM_H),
        )
        if digit != 9
    ]
    kinds = [kind for kind, _ in falling if kind]
    kinds += ["thunder"] * (storm < 2) + ["fog"] * (fog in (0, 1, 2, 5, 7, 8))
    return Present(
        in_order(kinds),
        max((rate_mm_h for _, rate_mm_h in falling), default=0.0),
        FLASHES_A_MINUTE[storm + 1] if storm < 2 else 0.0,
    )
