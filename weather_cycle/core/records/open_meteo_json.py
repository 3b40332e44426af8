"""Open-Meteo's JSON: one object for a location, or a list of them."""

import json
import re
from typing import Any

from ..errors import InputError
from .open_meteo import TIME_NAMES, Location, read_location, split_choice
from .record import Log
from .table import Row, Table, key

_BLOCKS = ("hourly", "minutely15", "current", "daily")
_ABOUT = ("latitude", "longitude", "utcoffsetseconds", "timezone")


def read_open_meteo_json(text: str, station: str) -> Log | None:
    if not re.search(r'\A[\s\[]{0,99}\{|"utc_offset_seconds" *:', text[:2000]):
        return None
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The file is not valid JSON: {error}.") from None
    objects = [_entries(each) for each in (document if isinstance(document, list) else [document])]
    if objects[0].get("error"):
        raise InputError(f"The file is Open-Meteo's error message: {objects[0].get('reason')!r}.")
    by_name = {str(each.get("locationid", number)): each for number, each in enumerate(objects)}
    location, model = split_choice(list(by_name), station)
    entries = by_name[location]
    blocks = [_block(entries, name) for name in _BLOCKS if name in entries]
    if not blocks:
        raise InputError("The JSON has no 'hourly' block, as Open-Meteo writes it.")
    about = Table(_ABOUT, [Row(1, [_text(entries.get(name)) for name in _ABOUT])], False, "Value")
    return read_location(Location(about, blocks), model)


def _entries(value: object) -> dict[str, Any]:
    return {key(name): entry for name, entry in value.items()} if isinstance(value, dict) else {}


def _block(entries: dict[str, Any], name: str) -> Table:
    block, units = entries[name], _entries(entries.get(f"{name}units"))
    if not isinstance(block, dict) or Table(list(block), ()).find(*TIME_NAMES) is None:
        raise InputError(f"The block {name!r} has no list of times.")
    columns = [values if isinstance(values, list) else [values] for values in block.values()]
    lengths = dict(zip(block, map(len, columns), strict=True))
    if len(set(lengths.values())) > 1:
        short, long = (extreme(lengths, key=lengths.__getitem__) for extreme in (min, max))
        raise InputError(
            f"In {name!r}, {short} has {lengths[short]} values and {long} has {lengths[long]}."
        )
    names = [
        variable
        if key(variable) in TIME_NAMES or units.get(key(variable)) is None
        else f"{variable} ({units[key(variable)]})"
        for variable in block
    ]
    cells = zip(*(map(_text, column) for column in columns), strict=True)
    return Table(names, [Row(*row) for row in enumerate(cells, start=1)], False, "Value")


def _text(value: object) -> str:
    return "" if value is None else str(value)
