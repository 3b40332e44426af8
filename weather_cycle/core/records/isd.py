"""NOAA's Integrated Surface Database as CSV. Stamps are UTC, and a cell holds several fields."""

from . import units
from .gauge import airport_records
from .lcd import SPECIAL, observations, report_types
from .metar_report import Report, decode_all, present_of
from .record import TRACE_MM, Log, Present, checked_place
from .stamps import read_stamps, seconds
from .stations import rows_of_station
from .table import Table, find_sheet

_ERRONEOUS = ("3", "7")  # quality codes
_TENTHS: units.Unit = (0.1, 0.0)
_OKTAS = 8  # 9 is a hidden sky, and 10 a partly hidden one
# WMO code table 4677, as a METAR would say it.
_CODES = {
    "FG": range(42, 50), "-DZ": (50, 51, 56), "DZ": (52, 53, 57), "+DZ": (54, 55),
    "-RA": (58, 60, 61, 66, 80, 91), "RA": (59, 62, 63, 67, 81, 92), "+RA": (64, 65, 82),
    "-RASN": (68, 83), "RASN": (69, 84), "-SN": (70, 71, 85), "SN": (72, 73, 86), "+SN": (74, 75),
    "SG": (77,), "PL": (79,), "GS": (87, 88), "GR": (89, 90), "TS": (17,), "TSRA": (95, 96),
    "+TSRA": (97, 99),
}  # fmt: skip
_PRESENT = {number: present_of(code) for code, numbers in _CODES.items() for number in numbers}


def read_isd(text: str, station: str) -> Log | None:
    sheet = find_sheet(text, lambda names: "date" in names and bool({"wnd", "tmp"} & set(names)))
    if sheet is None:
        return None
    table = Table.under_header(*sheet)
    date_column = table.find("date")
    assert date_column is not None
    table = observations(rows_of_station(table, date_column, station)[0])
    notes: list[str] = []
    times_s = [seconds(stamp) for stamp in read_stamps(table, date_column)]
    kinds = zip(times_s, report_types(table), strict=True)
    special_s = {time_s for time_s, kind in kinds if kind in SPECIAL}
    reports = dict(zip(times_s, _reports(table, notes), strict=True))
    place = checked_place(*(table.numbers(table.find(n))[0] for n in ("latitude", "longitude")))
    return Log(airport_records(reports, special_s, notes), notes, place, from_airport=True)


def _field(
    table: Table, column: str, place: int, quality: int, unit: units.Unit = units.SAME
) -> units.Numbers:
    """The number at this place in each cell. All nines mean that it is missing."""
    rows = []
    for row, text in zip(table.rows, table.texts(table.find(column)), strict=True):
        parts = (text + "," * quality).split(",")
        digits = parts[place].lstrip("+")
        is_known = parts[quality] not in _ERRONEOUS and not (len(digits) > 1 and {*digits} == {"9"})
        rows.append(row._replace(cells=[digits * is_known]))
    return Table([column], rows).numbers(0, unit)


def _reports(table: Table, notes: list[str]) -> list[Report]:
    """The METAR in a row's remarks fills what its own columns lack."""
    oktas = zip(_field(table, "GF1", 0, 2), _field(table, "GA1", 0, 1), strict=True)
    covers = [total if total is not None else lowest for total, lowest in oktas]
    amounts = zip(_field(table, "AA1", 0, 3), _field(table, "AA1", 1, 3, _TENTHS), strict=True)
    is_trace = (text.split(",")[2:3] == ["2"] for text in table.texts(table.find("AA1")))
    own = map(
        Report,
        (None if each is None or each > _OKTAS + 1 else min(each / _OKTAS, 1.0) for each in covers),
        (
            (TRACE_MM if trace else mm) if hours == 1 else None
            for (hours, mm), trace in zip(amounts, is_trace, strict=True)
        ),
        _field(table, "WND", 3, 4, _TENTHS),
        _field(table, "WND", 0, 1),
        _field(table, "TMP", 0, 1, _TENTHS),
        _field(table, "VIS", 0, 1),
        (_PRESENT.get(int(code or 0), Present()) for code in _field(table, "MW1", 0, 1)),
    )
    return list(map(_filled, own, decode_all(table.texts(table.find("rem")), notes)))


def _filled(own: Report, metar: Report) -> Report:
    known = {name: value for name, value in own._asdict().items() if value not in (None, Present())}
    if metar.cloud_cover is not None:  # it counts every layer
        known.pop("cloud_cover", None)
    return metar._replace(**known)
