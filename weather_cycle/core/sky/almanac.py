"""When the sun or the moon will be where the artist wants it."""

import math
from datetime import date, timedelta
from typing import NamedTuple

import astronomy
import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..timeline.clock import DAY_S, midnight_s
from .daylight import Place, day_after, sun_direction, sun_height
from .ephemeris import J2000_S

GOLDEN_ELEVATION = 5.0
_HIGHEST_GOLDEN_DEG = 12.0
_MOON_SEARCH_DAYS = 40
_HALF_YEAR_DAYS = 183
_MISS_DEG_PER_DAY = 0.003  # what a day's distance costs, to choose between two equal dates
_STEP_S = 10.0
_DAY = np.arange(0, DAY_S, _STEP_S)


class Aim(NamedTuple):
    time_s: float
    turn: float  # degrees to add to north
    miss: float  # degrees from where the sun was wanted


def event_time_s(event: str, day: date, place: Place) -> float:
    """SUNRISE, NOON, SUNSET or the evening's GOLDEN_HOUR."""
    times = day_after(midnight_s(day, place.offset_h), place)
    if event == "NOON":
        return float(times.noon_s)
    if event == "GOLDEN_HOUR":
        evening = times.noon_s + _DAY[: len(_DAY) // 2]
        elevation = np.degrees(np.arcsin(sun_height(evening, place)))
        nearest = abs(elevation - GOLDEN_ELEVATION).argmin()
        if not 0 < elevation[nearest] < _HIGHEST_GOLDEN_DEG:
            raise InputError(f"The sun is never low in the sky here on {day}.")
        return float(evening[nearest])
    if times.polar:
        raise InputError(f"The sun neither rises nor sets here on {day}.")
    return float(times.sunrise_s if event == "SUNRISE" else times.sunset_s)


def next_full_moon_s(after_s: float, longitude: float) -> float:
    """The middle of the night on which the moon is fullest, when it stands highest."""
    start = astronomy.Time((after_s - J2000_S) / DAY_S + 1)
    full_days = J2000_S / DAY_S + astronomy.SearchMoonPhase(180, start, _MOON_SEARCH_DAYS).ut
    return float((round(full_days + longitude / 360) - longitude / 360) * DAY_S)


def aim_by_time(wanted: Array, day: date, place: Place) -> Aim:
    """The time on that day at which the sun comes nearest to a compass direction."""
    times = midnight_s(day, place.offset_h) + _DAY
    nearness = wanted @ sun_direction(times, place)
    return Aim(float(times[nearness.argmax()]), 0.0, _degrees(nearness.max()))


def aim_by_date(wanted: Array, day: date, place: Place) -> Aim:
    """The sun passes most points on two dates of a year. This takes the one nearer to `day`."""
    shifts = np.arange(-_HALF_YEAR_DAYS, _HALF_YEAR_DAYS + 1)
    noons = day_after(midnight_s(day, place.offset_h) + shifts * DAY_S, place).noon_s
    pole = np.array([0, math.cos(lat := math.radians(place.latitude)), math.sin(lat)])
    off_path = abs(np.arcsin(pole @ sun_direction(noons, place)) - np.arcsin(pole @ wanted))
    best = (np.degrees(off_path) + _MISS_DEG_PER_DAY * abs(shifts)).argmin()
    return aim_by_time(wanted, day + timedelta(days=int(shifts[best])), place)


def aim_by_north(wanted: Array, day: date, place: Place, now_s: float) -> Aim:
    """The time gives the height, on the same side of noon as now, and north gives the bearing."""
    noon_s = float(day_after(midnight_s(day, place.offset_h), place).noon_s)
    times = noon_s + math.copysign(0.5, now_s - noon_s) * _DAY
    path = sun_direction(times, place)
    misses = abs(np.arcsin(path[2]) - np.arcsin(wanted[2]))
    best = misses.argmin()
    turn = math.degrees(math.atan2(*wanted[:2]) - math.atan2(*path[:2, best]))
    return Aim(float(times[best]), (turn + 180) % 360 - 180, math.degrees(misses[best]))


def _degrees(cosine: float) -> float:
    return math.degrees(math.acos(min(cosine, 1.0)))
