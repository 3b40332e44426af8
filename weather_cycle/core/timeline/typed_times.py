"""Dates and times of day as people type them."""

import re
from datetime import date

from ..controls import check_control
from ..errors import InputError


def parse_date(text: str) -> date:
    match = re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", text.strip())
    if not match:
        raise InputError(f"{text!r} is not YYYY-MM-DD, such as 2026-10-23.")
    try:
        day = date(*map(int, match.groups()))
    except ValueError as error:
        raise InputError(f"There is no date {text}: {error}.") from None
    check_control("year", day.year)
    return day


def parse_hour(text: str) -> float:
    if match := re.fullmatch(r"(\d\d?)(?::([0-5]\d)(?::([0-5]\d))?)?", text.strip()):
        hours, minutes, seconds = (int(part or 0) for part in match.groups())
        hour = hours + minutes / 60 + seconds / 3600
        if hour <= 24:
            return hour
    raise InputError(f"{text!r} is not a time from 00:00 to 24:00, such as 05:30.")
