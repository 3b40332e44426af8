"""What every reader returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..controls import check_control
from ..errors import InputError
from ..timeline.clock import HOUR_S, to_datetime

KINDS = ("thunder", "rain", "snow", "fog")
TRACE_MM = 1e-5  # too little to measure: it prints as 0, yet differs from a dry hour

# What an observer's light, moderate and heavy are shown as, where nothing was measured.
DRIZZLE_MM_H = (0.2, 0.4, 0.8)
RAIN_MM_H = (1.0, 4.0, 12.0)
SNOW_MM_H = (0.4, 1.5, 3.0)
FLASHES_A_MINUTE = (1.0, 4.0, 8.0)

# A measured field, what users call it, and the range outside which it is a fault or a code.
MEASURES = {
    "cloud_cover": ("cloud cover", 0.0, 1.0),
    "precip_mm_h": ("precipitation", 0.0, 500.0),
    "wind_speed_m_s": ("wind speed", 0.0, 120.0),
    "wind_from_deg": ("wind direction", 0.0, 360.0),
    "temperature_c": ("temperature", -90.0, 60.0),
    "visibility_m": ("visibility", 0.0, 400_000.0),
}


class Present(NamedTuple):
    """What a weather code says."""

    kinds: tuple[str, ...] = ()
    typical_mm_h: float = 0.0
    flashes_a_minute: float = 0.0
    cloud_cover: float | None = None


class Record(NamedTuple):
    """None means unknown."""

    time_s: float
    cloud_cover: float | None = None
    precip_mm_h: float | None = None  # the mean over the period that ends here
    wind_speed_m_s: float | None = None
    wind_from_deg: float | None = None
    temperature_c: float | None = None
    visibility_m: float | None = None
    present: Present = Present()
    fallen_mm: float | None = None  # since the record before; after a gap, in one period
    snow_depth_m: float | None = None

    def as_json(self) -> dict[str, Any]:
        measures = {name: getattr(self, name) for name in MEASURES}
        return {
            "utc": to_datetime(self.time_s).isoformat(),
            **{name: value and round(value, 4) for name, value in measures.items()},
            "kinds": list(self.present.kinds),
        }


@dataclass(frozen=True)
class Log:
    """One station's records, each instant once."""

    records: Sequence[Record]
    notes: Sequence[str] = ()  # what was missing or assumed
    place: tuple[float, float] | None = None  # latitude and longitude
    time_zone: str | None = None
    period_s: float = HOUR_S  # that an amount of precipitation covers
    specials: Sequence[Record] = ()  # unlisted reports that time the changes between records
    from_airport: bool = False  # codes tell of that minute, and visibility has a ceiling
    has_ceiling: bool = False  # its visibility may be an airport's, though its codes are hourly
    has_utc: bool = True  # False: the times are a wall clock's, in a zone that is not known
    typical_year_offset_h: float | None = None  # the zone whose month and day match in any year


def in_order(kinds: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(kinds), key=KINDS.index))


def checked_place(latitude: float | None, longitude: float | None) -> tuple[float, float] | None:
    if latitude is None or longitude is None:
        return None
    check_control("latitude", latitude)
    check_control("longitude", longitude)
    return latitude, longitude


def offset_zone(offset_s: float) -> str:
    """As the time_zone control spells it."""
    if abs(offset_s) > 14 * HOUR_S:
        raise InputError(f"The file's time zone is {offset_s / HOUR_S:g} hours from UTC.")
    hours, minutes = divmod(round(abs(offset_s) / 60), 60)
    return f"{'-' if offset_s < 0 else '+'}{hours:02}:{minutes:02}"
