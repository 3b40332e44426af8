"""METARs as the Aviation Weather Center's JSON lists them."""

import json
import re

from ..errors import InputError
from .gauge import airport_records
from .metar_report import decode_all
from .record import Log, checked_place
from .stations import airport_place, choose_station

_LAST_S = 7e9  # the year 2191


def read_awc(text: str, station: str) -> Log | None:
    if not re.search(r'"(?:icaoId|rawOb)"\s*:', text[:5000]):
        return None
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The file is not valid JSON: {error}.") from None
    entries = document if isinstance(document, list) else [document]
    for number, entry in enumerate(entries, start=1):
        is_whole = isinstance(entry, dict) and isinstance(entry.get("rawOb"), str)
        if not (is_whole and type(entry.get("obsTime")) is int and 0 < entry["obsTime"] < _LAST_S):
            raise InputError(f"Report {number} lacks its 'rawOb' or its 'obsTime'.")
    names = [str(entry.get("icaoId") or "").strip().upper() for entry in entries]
    station = choose_station(names, station)
    own = (entry for entry, name in zip(entries, names, strict=True) if name == station)
    by_time = {float(entry["obsTime"]): entry for entry in own}
    notes: list[str] = []
    reports = decode_all((entry["rawOb"] for entry in by_time.values()), notes)
    special_s = {time_s for time_s, e in by_time.items() if e.get("metarType") == "SPECI"}
    angles = (next(iter(by_time.values())).get(name) for name in ("lat", "lon"))
    place = checked_place(*angles) or airport_place(station, notes)
    records = airport_records(dict(zip(by_time, reports, strict=True)), special_s, notes)
    return Log(records, notes, place, from_airport=True)
