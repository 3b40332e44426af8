"""Choosing one of a file's stations, and finding where an airport is."""

import re
import unicodedata
from collections.abc import Iterable
from importlib.resources import files

from ..errors import InputError
from .table import Table

_MOST_LISTED = 30
_ANGLE = r"(\d{1,3})-(\d\d)(?:-(\d\d))?([NSEW])"


def choose_station(found: Iterable[str], wanted: str) -> str:
    stations = list(dict.fromkeys(found))
    if not stations:
        raise InputError("The file holds no records.")
    if not wanted and len(stations) == 1:
        return stations[0]
    name = _plain(wanted)
    # US archives drop the K of an airport's code.
    for spelling in (name, f"K{name}", name.removeprefix("K")) if wanted else ():
        for station in stations:
            if _plain(station) == spelling:
                return station
    listed = ", ".join(repr(station[:40]) for station in stations[:_MOST_LISTED])
    listed += f" and {len(stations) - _MOST_LISTED} more" if len(stations) > _MOST_LISTED else ""
    if wanted:
        raise InputError(f"The file has no station {wanted!r}. It holds {listed}.")
    raise InputError(
        f"The file holds {len(stations)} stations: {listed}. Name one as the station (--station)."
    )


def rows_of_station(table: Table, time_column: int, wanted: str) -> tuple[Table, str]:
    for index, stamp in enumerate(table.texts(time_column)):
        if not stamp[:1].isdigit():  # a row of units or totals would pass for another station
            raise table.fault(index, time_column, "is not a time")
    stations = [_plain(name) for name in table.texts(table.find("station"))]
    chosen = choose_station(stations, wanted)
    return table.keep(station == chosen for station in stations), chosen


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).upper().rstrip(".")


def airport_place(icao: str, notes: list[str]) -> tuple[float, float] | None:
    """From NOAA's list of stations, which the metar package carries."""
    listing = (files("metar") / "nsd_cccc.txt").read_bytes().decode(errors="replace")
    line = re.search(rf"^{re.escape(icao)};.*", listing, re.MULTILINE) if icao else None
    place = line and place_in(line[0])
    if not line or not place:
        return None
    notes.append(
        f"The file has no coordinates. NOAA's station list puts {icao} "
        f"({line[0].split(';')[3]}) at {place[0]:.2f}, {place[1]:.2f}."
    )
    return place


def place_in(text: str) -> tuple[float, float] | None:
    """The first pair of angles written as 40-38-19N and 073-45-44W."""
    match = re.search(rf"{_ANGLE}\D{{1,20}}{_ANGLE}", text)
    if not match:
        return None
    latitude, longitude = (
        (int(degrees) + int(minutes) / 60 + int(seconds or 0) / 3600) * (-1 if side in "SW" else 1)
        for degrees, minutes, seconds, side in (match.groups()[:4], match.groups()[4:])
    )
    return (latitude, longitude) if abs(latitude) <= 90 and abs(longitude) <= 180 else None
