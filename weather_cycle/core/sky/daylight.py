"""The shape of the day: sunrise, noon, sunset and the 0 to 1 cycle.

A timeline needs the sun for thousands of instants at once, so this uses the Astronomical
Almanac's short formula on arrays. It is within seconds of the ephemeris.
"""

from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Alike, Array
from ..timeline.clock import DAY_S, HOUR_S, midnight_s
from .ephemeris import DEGREES_AN_HOUR, J2000_S, mean_sidereal_angle

SUNRISE_ELEVATION = -0.833  # the upper limb on the horizon, refracted
_POLAR_HALF_DAY = 0.25  # days
_MOST_COSINE = 0.9999  # keeps sunrise and sunset apart from noon and midnight
_REFINEMENTS = 3
_CUES_KEPT = 4096  # each move of a slider converts the time of every cue again


class Place(NamedTuple):
    """Degrees: plain numbers, or along a timeline an array of each."""

    latitude: Any
    longitude: Any
    offset_h: float


class Day(NamedTuple):
    """World times. Where the sun neither rises nor sets, those are six hours from noon."""

    sunrise_s: Array
    noon_s: Array
    sunset_s: Array
    polar: Array


def sun_height(time_s: Array | float, place: Place) -> Array:
    """The sine of the sun's elevation."""
    declination, hour_angle = _sun(time_s, place.longitude)
    lat = np.radians(place.latitude)
    swing = np.cos(lat) * np.cos(declination)
    height: Array = np.sin(lat) * np.sin(declination) + swing * np.cos(hour_angle)
    return height


def sun_direction(time_s: Array | float, place: Place) -> Array:
    """Rows of east, north and up."""
    declination, hour_angle = _sun(time_s, place.longitude)
    lat = np.radians(place.latitude)
    outward = np.cos(declination) * np.cos(hour_angle)
    north = np.cos(lat) * np.sin(declination) - np.sin(lat) * outward
    return np.array([-np.cos(declination) * np.sin(hour_angle), north, sun_height(time_s, place)])


def day_after(midnight: Array | float, place: Place) -> Day:
    """The day whose solar noon is nearest to twelve hours after `midnight`."""
    # Mean noon first, so that every date in a zone far from its longitude picks the same side.
    ahead_h = (place.offset_h - place.longitude / DEGREES_AN_HOUR + 12) % 24 - 12
    mean_noon = midnight + (12 + ahead_h) * HOUR_S
    noon = mean_noon - _sun(mean_noon, place.longitude)[1] / (2 * np.pi) * DAY_S
    polar = abs(_cos_half_day(noon, place)) >= 1
    ends = []
    for side in (-1, 1):
        end = noon
        for _ in range(_REFINEMENTS):  # the declination at the event, not at noon
            half_day = np.arccos(np.clip(_cos_half_day(end, place), -_MOST_COSINE, _MOST_COSINE))
            end = noon + side * np.where(polar, _POLAR_HALF_DAY, half_day / (2 * np.pi)) * DAY_S
        ends.append(end)
    return Day(ends[0], noon, ends[1], polar)


def cycle_to_time_s(cycle: Array | float, midnight: Array | float, place: Place) -> Array:
    """0 is that date's sunrise, 0.25 solar noon, 0.5 sunset and 0.75 solar midnight."""
    days = np.floor(cycle)
    # Thousands of instants share a few days, so each day is worked out once.
    rows = np.array(np.broadcast_arrays(midnight + days * DAY_S, *place[:2])).reshape(3, -1)
    is_new = np.append(True, np.diff(rows).any(axis=0))
    start, latitude, longitude = rows[:, is_new]
    both = day_after(start + [[0], [DAY_S]], Place(latitude, longitude, place.offset_h))
    events = [*(event[0] for event in both[:3]), both.noon_s.mean(axis=0), both.sunrise_s[1]]
    marks = np.array(events)[:, np.cumsum(is_new) - 1]
    quarters = (cycle - days) * 4
    spans = (np.clip(quarters - n, 0, 1) * (marks[n + 1] - marks[n]) for n in range(4))
    return np.asarray(marks[0] + sum(spans))


@lru_cache(maxsize=_CUES_KEPT)
def cycle_to_hour(cycle: float, day: date, place: Place) -> float:
    midnight = midnight_s(day, place.offset_h)
    return float(cycle_to_time_s(cycle, midnight, place)[0] - midnight) / HOUR_S


@lru_cache(maxsize=_CUES_KEPT)
def hour_to_cycle(hour: float, day: date, place: Place) -> float:
    midnight = midnight_s(day, place.offset_h)
    quarters = hour // 24 + np.arange(-8, 9) / 4  # two days either way
    marks_s = cycle_to_time_s(quarters, midnight, place)
    return float(np.interp(midnight + hour * HOUR_S, marks_s, quarters))


def _sun(time_s: Array | float, longitude: Array | float) -> tuple[Alike, Alike]:
    """Declination, and hour angle from -pi to pi, by the Astronomical Almanac's formula."""
    days = (time_s - J2000_S) / DAY_S
    anomaly = np.radians(357.528 + 0.9856003 * days)
    equation_of_centre = 1.915 * np.sin(anomaly) + 0.020 * np.sin(2 * anomaly)
    along = np.radians(280.460 + 0.9856474 * days + equation_of_centre)  # the ecliptic
    obliquity = np.radians(23.439 - 4e-7 * days)
    ascension = np.arctan2(np.cos(obliquity) * np.sin(along), np.cos(along))
    hour_angle = np.radians(mean_sidereal_angle(days) + longitude) - ascension
    declination = np.arcsin(np.sin(obliquity) * np.sin(along))
    return declination, (hour_angle + np.pi) % (2 * np.pi) - np.pi


def _cos_half_day(time_s: Array, place: Place) -> Array:
    declination, lat = _sun(time_s, place.longitude)[0], np.radians(place.latitude)
    rise = np.sin(np.radians(SUNRISE_ELEVATION)) - np.sin(lat) * np.sin(declination)
    return np.asarray(rise / (np.cos(lat) * np.cos(declination)))
