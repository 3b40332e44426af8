"""Open-Meteo's CSV: a table of locations, then one table for each block."""

from itertools import pairwise

from ..errors import InputError
from .open_meteo import TIME_NAMES, Location, is_variable, read_location, split_choice
from .record import Log
from .table import Table, find_sheet, key

_TIME_KEYS = frozenset(map(key, TIME_NAMES))
_HEADER_KEYS = _TIME_KEYS | {"latitude"}


def read_open_meteo_csv(text: str, station: str) -> Log | None:
    sheet = find_sheet(text, _is_header)
    if sheet is None:
        return None
    rows = sheet.rows
    starts = [
        index
        for index, row in enumerate(rows)
        # Keying every cell of every row would cost more than the rest of the reading.
        if index == 0
        or (not row.cells[0][:1].isdigit() and _HEADER_KEYS.intersection(map(key, row.cells)))
    ]
    joined: dict[tuple[str, ...], list[int]] = {}  # downloads pasted together repeat their headers
    for start, end in pairwise([*starts, len(rows)]):
        joined.setdefault(tuple(rows[start].cells), []).extend(range(start, end))
    tables = [
        Table.under_header([rows[index] for index in indices], sheet.decimal_comma)
        for indices in joined.values()
    ]
    blocks = [table for table in tables if table.find(*TIME_NAMES) is not None]
    about = next((table for table in tables if table.find("latitude") is not None), Table((), ()))
    about = about.keep(map(bool, about.texts(about.find("longitude"))))  # not a title below it
    if not blocks:
        raise InputError("The file has no table with a time column.")
    location, model = split_choice(_locations(about) or _locations(blocks[0]), station)
    about, *blocks = (
        table.keep(each == location for each in _locations(table)) for table in (about, *blocks)
    )
    columns = (about.find(name) for name in ("latitude", "longitude", "utc_offset_seconds"))
    if any(len(set(about.numbers(column))) > 1 for column in columns):
        raise InputError("The file joins downloads of different places or zones. Keep them apart.")
    return read_location(Location(about, blocks), model)


def _is_header(names: list[str]) -> bool:
    if "latitude" in names and "utcoffsetseconds" in names:
        return True
    return bool(_TIME_KEYS.intersection(names)) and any(map(is_variable, names))


def _locations(table: Table) -> list[str]:
    return [name or "0" for name in table.texts(table.find("location_id"))]
