"""Text files of METARs. A report holds no month or year, so the text round it must."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from ..errors import InputError
from .gauge import airport_records
from .metar_report import HEADING, decode_all
from .record import Log
from .stamps import seconds
from .stations import airport_place, choose_station, place_in

_YEAR_FIRST = re.compile(
    r"(?<!\d)((?:19|20)\d\d)(?:(\d\d)(\d\d)(?:\d\d){0,3}|[-/.,;](\d\d?)[-/.,;](\d\d?))(?!\d)"
)
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-/.](\d\d?)[-/.]((?:19|20)\d\d)(?!\d)")
_STAMP_LINE = re.compile(r"[-\d/.,: TZ]+(?:UTC)?")
_NOT_OBSERVED = re.compile(r"\bTAF\b|\dZ (?:\d{4}/\d{4}|NIL)\b")
_FIELD_END = re.compile(r'[=,;"]')
_REPORTS_FOR_A_SLIP = 10
_A_JANUARY = datetime(2000, 1, 15)  # which has every day that any month has


class _Entry(NamedTuple):
    line: int
    station: str
    day_hour_minute: tuple[int, ...]
    text: str
    around: str  # the rest of its line, or a line above it that is only a date


def read_metar_archive(text: str, station: str, day: date | None) -> Log | None:
    """`day` gives the month of reports that nothing dates."""
    if not HEADING.search(" ".join(text[:100_000].split())):
        return None
    notes: list[str] = []
    entries = list(_entries(text, notes))
    station = choose_station(_stations(entries, station), station)
    entries = _without_garbled(entries, station, notes)
    times_s = [seconds(stamp) for stamp in _stamps(entries, day, notes)]
    # A correction replaces its report, in whichever order the archive lists them.
    timed = sorted(zip(times_s, entries, strict=True), key=lambda pair: _corrects(pair[1]))
    latest = dict(timed)
    reports = dict(zip(latest, decode_all((e.text for e in latest.values()), notes), strict=True))
    special_s = {time_s for time_s, entry in latest.items() if "SPECI" in entry.around}
    heading = re.search(rf"^# {station},.*\n(?:#.*\n)?(# Latitude.*)", text, re.MULTILINE)
    place = (place_in(heading[1]) if heading else None) or airport_place(station, notes)
    return Log(airport_records(reports, special_s, notes), notes, place, from_airport=True)


def _stations(entries: list[_Entry], wanted: str) -> list[str]:
    """A name that comes once among many reports of one station is a slip."""
    counts = Counter(entry.station for entry in entries)
    usual = [name for name, count in counts.items() if count > 1]
    is_one = len(usual) == 1 and counts[usual[0]] >= _REPORTS_FOR_A_SLIP * (len(counts) - 1)
    return usual if is_one and not wanted else list(counts)


def _without_garbled(entries: list[_Entry], station: str, notes: list[str]) -> list[_Entry]:
    counts = Counter(entry.station for entry in entries)
    kept, faults = [], []
    for entry in entries:
        try:
            if entry.station == station:
                _dated(entry)
                _nearest(entry, _A_JANUARY)
                kept.append(entry)
            elif counts[entry.station] == 1 and counts[station] >= _REPORTS_FOR_A_SLIP:
                faults.append(f"Line {entry.line}: the station is {entry.station}.")
        except InputError as error:
            faults.append(str(error))
    if not kept:
        raise InputError(faults[0])
    if faults:
        notes.append(f"Garbled reports are left out: {len(faults):,}. {faults[0]}")
    return kept


def _corrects(entry: _Entry) -> bool:
    return " COR " in f" {entry.around} {entry.text} "


def _entries(text: str, notes: list[str]) -> Iterator[_Entry]:
    above = ""
    unread: list[int] = []
    for number, line in _joined_lines(text):
        if _STAMP_LINE.fullmatch(line):
            above = line
        elif _NOT_OBSERVED.search(line):
            above = ""
        elif heading := HEADING.search(line):
            report, *after = _FIELD_END.split(line[heading.start() :], maxsplit=1)
            around = " ".join([line[: heading.start()], *after, above])
            yield _Entry(number, heading[1], tuple(map(int, heading.groups()[1:])), report, around)
            above = ""
        else:
            unread.append(number)
    if unread:
        notes.append(f"Lines with no METAR are left out: {len(unread):,}, from line {unread[0]}.")


def _joined_lines(text: str) -> Iterator[tuple[int, str]]:
    """A long report runs on over indented lines."""
    first, words = 0, list[str]()
    for number, raw in enumerate(text.split("\n"), start=1):
        line = " ".join(raw.split())
        if not line or line.startswith("#"):
            continue
        is_open = bool(words) and not words[-1].endswith("=") and HEADING.search(words[0])
        if is_open and raw[0].isspace() and not HEADING.search(line) and ":" not in line:
            words.append(line)
            continue
        if words:
            yield first, " ".join(words)
        first, words = number, [line]
    if words:
        yield first, " ".join(words)


def _stamps(entries: list[_Entry], day: date | None, notes: list[str]) -> list[datetime]:
    """An undated report falls in the month that puts it nearest to its neighbour."""
    stamps = [_dated(entry) for entry in entries]
    anchor = next((index for index, stamp in enumerate(stamps) if stamp), None)
    if anchor is None:
        if day is None:
            raise InputError(
                "The METARs hold a day and a time, but no month or year. Give the date of one "
                "of them (--date), or begin each line with its date as YYYY-MM-DD."
            )
        days = [entry.day_hour_minute[0] for entry in entries]
        anchor = days.index(day.day) if day.day in days else 0
        stamps[anchor] = _nearest(entries[anchor], datetime(day.year, day.month, day.day))
        notes.append(f"The METARs hold no month or year. They are taken to lie round {day}.")
    dated: dict[int, datetime] = {}
    for index in (*range(anchor, len(entries)), *reversed(range(anchor))):
        neighbour = index - 1 if index > anchor else index + 1
        dated[index] = stamps[index] or _nearest(entries[index], dated[neighbour])
    return [dated[index] for index in range(len(entries))]


def _dated(entry: _Entry) -> datetime | None:
    if match := _YEAR_FIRST.search(entry.around):
        readings = [tuple(int(part) for part in match.groups() if part)]
    elif match := _YEAR_LAST.search(entry.around):  # the report's own day settles the order
        first, second, year = map(int, match.groups())
        readings = [(year, first, second), (year, second, first)]
    else:
        return None
    day, hour, minute = entry.day_hour_minute
    for year, month, written_day in sorted(readings, key=lambda reading: reading[2] != day):
        with suppress(ValueError):
            written = datetime(year, month, written_day, hour, minute)
            stamp = written if written_day == day else _nearest(entry, written)
            if abs((stamp - written).days) <= 1:  # the stamp may be local time
                return stamp
    raise InputError(f"Line {entry.line}: the date {match[0]!r} is not the METAR's day, {day}.")


def _nearest(entry: _Entry, near: datetime) -> datetime:
    day, hour, minute = entry.day_hour_minute
    stamps = []
    for months in (0, 1, -1):
        year, month = divmod(near.year * 12 + near.month - 1 + months, 12)
        with suppress(ValueError):
            stamps.append(datetime(year, month + 1, day, hour, minute))
    if not stamps:
        raise InputError(f"Line {entry.line}: no month has a day {day}.")
    return min(stamps, key=lambda stamp: abs(stamp - near))
