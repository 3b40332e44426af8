"""One METAR, and the codes that the airport formats take from it."""

import re
import warnings
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from metar.Metar import Metar

from ..timeline.clock import DAY_S, HOUR_S, to_datetime
from .record import (
    DRIZZLE_MM_H,
    FLASHES_A_MINUTE,
    RAIN_MM_H,
    SNOW_MM_H,
    TRACE_MM,
    Present,
    in_order,
)

HEADING = re.compile(r"\b([A-Z][A-Z0-9]{3}) (\d\d)([01]\d|2[0-3])([0-5]\d)Z\b")

# The middle of each range of oktas. VV is a sky hidden by fog or snow.
_COVER = {"FEW": 1.5 / 8, "SCT": 3.5 / 8, "BKN": 6 / 8, "OVC": 1.0, "VV": 1.0}
_COVER |= dict.fromkeys(("CLR", "SKC", "NSC", "NCD", "CAVOK"), 0.0)
_LAYER = re.compile("|".join(_COVER))
_FALLING = {
    "DZ": ("rain", DRIZZLE_MM_H),
    "RA": ("rain", RAIN_MM_H),
    "SN": ("snow", SNOW_MM_H),
    "SG": ("snow", DRIZZLE_MM_H),
    "PL": ("", SNOW_MM_H),
    "GR": ("", RAIN_MM_H),
    "GS": ("", SNOW_MM_H),
    "UP": ("", DRIZZLE_MM_H),
}
_CODE = re.compile(
    r"([-+]?)((?:VC|RE|MI|PR|BC|DR|BL|SH|TS|FZ|DZ|RA|SN|SG|IC|PL|GR|GS|UP|BR|FG|FU|VA|DU|SA|HZ"
    r"|PY|PO|SQ|FC|SS|DS)+)"
)
_END_OF_OBSERVATION = re.compile(r" (?:RMK|TEMPO|BECMG|NOSIG|INTER|FM\d{4})\b|=")
_HOURLY_AMOUNT = re.compile(r" P(\d{4})\b")
_TENTHS = re.compile(r" T([01])(\d{3})(?:[01]\d{3})?\b")


class Report(NamedTuple):
    """An airport's observation. Its gauge has run since the last routine report."""

    cloud_cover: float | None
    gauge_mm: float | None
    wind_speed_m_s: float | None
    wind_from_deg: float | None
    temperature_c: float | None
    visibility_m: float | None
    present: Present


def decode_all(texts: Iterable[str], notes: list[str]) -> list[Report]:
    with warnings.catch_warnings(record=True) as complaints:
        warnings.simplefilter("always", RuntimeWarning)
        reports = [_decode(text) for text in texts]
    if complaints:
        notes.append(f"METAR groups that cannot be read are left out: {len(complaints):,} reports.")
    return reports


def _decode(text: str) -> Report:
    heading = HEADING.search(text)
    if not heading:
        return Report(None, None, None, None, None, None, Present())
    body, *rest = _END_OF_OBSERVATION.split(text[heading.start() :], maxsplit=1)
    # The library takes a missing visibility for 10 km, and spends half its time on remarks.
    body = re.sub(r" ////(?:SM|NDV)?(?= |$)", "", body)
    metar = Metar(body, month=1, year=2000, strict=False)
    remarks = "".join(rest)
    temperature_c = metar.temp.value("C") if metar.temp else None
    if tenths := _TENTHS.search(remarks):
        temperature_c = int(tenths[2]) / (-10 if tenths[1] == "1" else 10)
    amount = _HOURLY_AMOUNT.search(remarks)
    observed = body[len(heading[0]) :]  # a station's name may spell a code
    return Report(
        cloud_cover=cover_of(observed),
        gauge_mm=max(int(amount[1]) * 0.254, TRACE_MM) if amount else None,
        wind_speed_m_s=metar.wind_speed.value("MPS") if metar.wind_speed else None,
        wind_from_deg=metar.wind_dir.value() if metar.wind_dir else None,
        temperature_c=temperature_c,
        visibility_m=metar.vis.value("M") if metar.vis else None,
        present=present_of(" ".join(filter(_CODE.fullmatch, observed.split()))),
    )


def cover_of(layers: str) -> float | None:
    """Each layer's amount includes those below it."""
    return max((_COVER[layer] for layer in _LAYER.findall(layers.upper())), default=None)


@lru_cache(maxsize=1024)
def present_of(codes: str) -> Present:
    """From groups such as `+TSRA BR`."""
    kinds, rate_mm_h, flashes = [], 0.0, 0.0
    for code in filter(None, map(_CODE.fullmatch, codes.upper().split())):
        parts = re.findall("..", code[2])
        strength = ("-", "", "+").index(code[1])
        if "VC" in parts and "TS" in parts:  # its flashes are seen from here
            flashes = max(flashes, FLASHES_A_MINUTE[0])
        if {"VC", "RE", "BL", "DR"} & set(parts):  # nearby, over, or lifted by the wind
            continue
        if "TS" in parts:
            kinds.append("thunder")
            flashes = max(flashes, FLASHES_A_MINUTE[max(strength, 1)])
        if "FG" in parts:
            kinds.append("fog")
        for kind, rates_mm_h in (_FALLING[part] for part in parts if part in _FALLING):
            kinds.append(kind)
            rate_mm_h = max(rate_mm_h, rates_mm_h[strength])
    return Present(in_order(filter(None, kinds)), rate_mm_h, flashes)


def unknown_code_notes(texts: Iterable[str]) -> list[str]:
    words = {word for text in set(texts) for word in text.split()}
    unknown = sorted(word for word in words - {"M", "null"} if not _CODE.fullmatch(word.upper()))
    listed = ", ".join(repr(word[:20]) for word in unknown[:5])
    return [f"Weather codes that are not known are left out, such as {listed}."] if unknown else []


def clock_offset_s(wall_s: float, text: str) -> float | None:
    """How far a wall clock is ahead of the UTC time in the METAR that it stamps."""
    heading = HEADING.search(text)
    if not heading:
        return None
    day, hour, minute = map(int, heading.groups()[1:])
    ahead_s = (wall_s - hour * HOUR_S - minute * 60) % DAY_S
    for offset_s in (ahead_s, ahead_s - DAY_S):
        if abs(offset_s) <= 14.1 * HOUR_S and to_datetime(wall_s - offset_s).day == day:
            return round(offset_s / 900) * 900.0
    return None


def station_in(texts: Iterable[str]) -> str:
    return next((heading[1] for heading in map(HEADING.search, texts) if heading), "")
