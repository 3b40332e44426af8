"""Local dates and time zones. World time is seconds since 1970 UTC, in float64."""

import calendar
import re
from datetime import UTC, date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from ..errors import InputError, suggestion

HOUR_S = 3600.0
DAY_S = 86400.0
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# World time stops at these, so that no rate or key can run off the calendar.
EARLIEST_S = (datetime(1000, 1, 1, tzinfo=UTC) - _EPOCH).total_seconds()
LATEST_S = (datetime(3000, 1, 1, tzinfo=UTC) - _EPOCH).total_seconds()
_OFFSET = re.compile(r"(?:UTC|GMT)?\s*([-+\N{MINUS SIGN}])(\d{1,2})(?::?([0-5]\d))?", re.IGNORECASE)


def utc_offset_h(zone: str, day: date, longitude: float) -> float:
    """Hours ahead of UTC at local noon on `day`. An empty zone follows the longitude."""
    zone = zone.strip()
    if not zone:
        return float(round(longitude / 15))
    if match := _OFFSET.fullmatch(zone):
        hours = int(match[2]) + int(match[3] or 0) / 60
        if hours > 14:
            raise InputError(f"The time zone {zone!r} is more than 14 hours from UTC.")
        return hours if match[1] == "+" else -hours
    noon = datetime(day.year, day.month, day.day, 12, tzinfo=_named_zone(zone))
    return (noon.utcoffset() or timedelta()).total_seconds() / HOUR_S


def nearest_date(year: int, month: int, day: int) -> date:
    """The date, held at the month's last day: sliders pass through 31 February."""
    return date(year, month, min(day, calendar.monthrange(year, month)[1]))


def midnight_s(day: date, offset_h: float) -> float:
    return (day - _EPOCH.date()).days * DAY_S - offset_h * HOUR_S


def to_datetime(time_s: float) -> datetime:
    return _EPOCH + timedelta(seconds=time_s)


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def _named_zone(zone: str) -> ZoneInfo:
    names = _zone_names()
    name = names.get(zone.lower().replace(" ", "_"))
    if name is None:
        raise InputError(
            f"The time zone {zone!r} is neither a known name nor an offset such as +05:45. "
            + suggestion(zone, names.values())
        )
    return ZoneInfo(name)
