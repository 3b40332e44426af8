"""The sun's paths across the sky, as compass directions to draw."""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..timeline.clock import HOUR_S, midnight_s
from .daylight import Place, sun_direction

_STEPS_AN_HOUR = 6
_JUNE_SOLSTICE, _DECEMBER_SOLSTICE = (6, 21), (12, 21)


class SunPaths(NamedTuple):
    """Each is rows of east, north and up."""

    today: Array
    solstices: tuple[Array, Array]
    hours: Array  # today's, from 00:00 to 23:00


@lru_cache(maxsize=4)
def sun_paths(day: date, place: Place) -> SunPaths:
    def path(of: date) -> Array:
        hours = np.arange(24 * _STEPS_AN_HOUR + 1) / _STEPS_AN_HOUR
        return np.asarray(sun_direction(midnight_s(of, place.offset_h) + hours * HOUR_S, place).T)

    today = path(day)
    solstices = (path(date(day.year, *_JUNE_SOLSTICE)), path(date(day.year, *_DECEMBER_SOLSTICE)))
    return SunPaths(today, solstices, today[:-1:_STEPS_AN_HOUR])
