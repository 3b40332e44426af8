"""Opening a weather file of any format, and saying what it lacks."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..timeline.clock import HOUR_S, to_datetime
from .awc import read_awc
from .epw import read_epw
from .iem import read_iem
from .isd import read_isd
from .lcd import read_lcd
from .metar_archive import read_metar_archive
from .open_meteo_csv import read_open_meteo_csv
from .open_meteo_json import read_open_meteo_json
from .record import MEASURES, Log, Present, Record

MAX_FILE_BYTES = 100_000_000
_READERS = (
    read_awc, read_open_meteo_json, read_epw, read_iem, read_isd, read_lcd, read_open_meteo_csv,
)  # fmt: skip
_NOTED_GAP_S = 3 * HOUR_S


def read_records(path: Path, station: str = "", day: date | None = None) -> Log:
    """The format is told by the content. `day` dates METARs that have no month or year."""
    try:
        if not path.is_file():
            raise InputError("It is not a file." if path.exists() else "There is no such file.")
        if (size := path.stat().st_size) > MAX_FILE_BYTES:
            raise InputError(
                f"A weather file is at most {MAX_FILE_BYTES // 10**6} MB, and this one is "
                f"{size:,} bytes. Download fewer years or stations."
            )
        # Only names and degree signs lie outside ASCII, and neither changes a value.
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        with _collector_paused():
            return _checked(_read(text, station.strip(), day))
    except OSError as error:
        problem = f"The file cannot be read: {error.strerror}."
    except InputError as error:
        problem = str(error)
    raise InputError(f"{path}: {problem}")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Records form no cycles, and searching them for some costs more the longer the file is."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _read(text: str, station: str, day: date | None) -> Log:
    if not text or text.isspace():
        raise InputError("The file is empty.")
    for read in _READERS:
        if log := read(text, station):
            return log
    if log := read_metar_archive(text, station, day):
        return log
    raise InputError(
        "No header of EPW, Open-Meteo, IEM ASOS, NOAA LCD or ISD is near the top, nor any METAR. "
        "Give the file as downloaded: unpacked, and as UTF-8 text."
    )


def _checked(log: Log) -> Log:
    notes = list(log.notes)
    records = list({record.time_s: record for record in log.records}.values())
    if repeats := len(log.records) - len(records):
        notes.append(f"Records that share a time: {repeats:,}. The last of each is used.")
    records = _within_range(records, notes)
    lacking = {
        label: sum(getattr(record, name) is None for record in records)
        for name, (label, _, _) in MEASURES.items()
    }
    absent = [label for label, count in lacking.items() if count == len(records)]
    if len(absent) == len(MEASURES) and all(record.present == Present() for record in records):
        raise InputError("The file holds no cloud, rain, wind, temperature or visibility.")
    if absent:
        notes.append(f"Not in the file: {', '.join(absent)}.")
    # Calm air has no direction, and a special report has no hourly amount: neither is a loss.
    lacking["wind direction"] -= sum(
        record.wind_from_deg is None and record.wind_speed_m_s == 0 for record in records
    )
    lacking["precipitation"] = sum(record.fallen_mm is None for record in records)
    if partial := [f"{name} in {n:,}" for name, n in lacking.items() if n and name not in absent]:
        notes.append(f"Unknown among the {len(records):,} records: {', '.join(partial)}.")
    if log.typical_year_offset_h is None:
        notes += _gap_notes(records, max(_NOTED_GAP_S, log.period_s))
    if not log.has_utc:
        notes.append("The file does not give its zone, so its times are listed as they stand.")
    return replace(log, records=records, specials=_within_range(log.specials, []), notes=notes)


def _within_range(records: Sequence[Record], notes: list[str]) -> list[Record]:
    checked = list(records)
    ranges = {**MEASURES, "fallen_mm": ("", 0.0, 3000.0), "snow_depth_m": ("", 0.0, 100.0)}
    for name, (label, least, most) in ranges.items():
        field = Record._fields.index(name)
        values: list[float | None] = [getattr(record, name) for record in checked]
        wrong = [n for n, v in enumerate(values) if v is not None and not least <= v <= most]
        if wrong and label:
            notes.append(
                f"Impossible values of {label} are left out: {len(wrong):,}, the first "
                f"{checked[wrong[0]][field]:g} at {_utc(checked[wrong[0]].time_s)}."
            )
        blanks: dict[str, Any]
        blanks = dict.fromkeys((name, "fallen_mm") if name == "precip_mm_h" else (name,))
        for index in wrong:
            checked[index] = checked[index]._replace(**blanks)
    return checked


def _gap_notes(records: Sequence[Record], longest_s: float) -> list[str]:
    times_s = sorted(record.time_s for record in records)
    gaps = [(b - a, a) for a, b in pairwise(times_s) if b - a > longest_s]
    if not gaps:
        return []
    length_s, start_s = max(gaps)
    return [
        f"Gaps of over {longest_s / HOUR_S:g} hours: {len(gaps):,}. The longest is "
        f"{length_s / HOUR_S:.0f} hours, from {_utc(start_s)}."
    ]


def _utc(time_s: float) -> str:
    return f"{to_datetime(time_s):%Y-%m-%d %H:%M} UTC"
