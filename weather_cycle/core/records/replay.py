"""The weather of chosen local hours: its curves, and the ground as they begin."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..sky import daylight
from ..surfaces.ground import Exposure, weather_the_ground
from ..timeline import clock
from ..timeline.clock import DAY_S, HOUR_S
from .curves import Curve, control_curves
from .record import Log, Record

MAX_DAYS = 366
_SPIN_UP_S = 10 * DAY_S  # puddles need two days, and snow the rest
_SPIN_UP_STEP_S = 300.0
_CLOSED_SNOW_M = 0.04
_LONGEST_HOLD_S = 1.5 * HOUR_S  # past the first or last record
_NOTED_GAP_S = 2.5 * HOUR_S


class Site(NamedTuple):
    latitude: float
    longitude: float
    time_zone: str

    def offset_h(self, day: date) -> float:
        return clock.utc_offset_h(self.time_zone, day, self.longitude)


@dataclass(frozen=True)
class Replay:
    curves: dict[str, Curve]  # by control, over hours since the date's midnight
    ground: dict[str, float]  # by control
    notes: list[str]


def first_day(log: Log, site: Site) -> date:
    """The first local date that the log covers whole, or else the one that it covers most."""
    first_s, last_s = log.records[0].time_s, log.records[-1].time_s
    if log.typical_year_offset_h is not None:
        return clock.to_datetime(first_s + log.typical_year_offset_h * HOUR_S - 1).date()
    start_s = min(first_s + DAY_S - _LONGEST_HOLD_S, (first_s + last_s) / 2)
    offset_h = site.offset_h(clock.to_datetime(start_s).date()) if log.has_utc else 0.0
    return clock.to_datetime(start_s + offset_h * HOUR_S).date()


class Day:
    """A log, seen from one local date at one site."""

    def __init__(self, log: Log, site: Site, day: date) -> None:
        self._log, self._site, self._day = log, site, day
        self._offset_h = site.offset_h(day)
        self._midnight_s = clock.midnight_s(day, self._offset_h)
        self._notes: list[str] = []
        records = [*log.records, *log.specials]
        if log.typical_year_offset_h is not None:
            records = self._in_this_year(records, log.typical_year_offset_h)
        elif not log.has_utc:
            self._notes.append("The file's times are taken as the scene's local time.")
            records = [r._replace(time_s=r.time_s - self._offset_h * HOUR_S) for r in records]
        self._records = sorted(records, key=lambda record: record.time_s)
        self._times_s = np.array([record.time_s for record in self._records])
        self._hold_s = max(_LONGEST_HOLD_S, log.period_s)

    def covered_hours(self) -> tuple[float, float]:
        """0 to 24, or as much of that as the log has."""
        hours = (self._times_s - self._midnight_s) / HOUR_S
        inside = hours[(hours >= 0) & (hours <= 24)]
        if not (inside < 24).any() or (len(hours) > 1 and not (inside > 0).any()):
            raise self._outside(0.0, 24.0)
        hold_h = self._hold_s / HOUR_S
        starts_late = hours[0] > hold_h
        ends_early = hours[-1] < 24 - hold_h
        return float(inside[0]) if starts_late else 0.0, float(inside[-1]) if ends_early else 24.0

    def replay(self, hours: Array) -> Replay:
        """`hours` are those that the shot shows, its opening first."""
        from_h, to_h = float(hours.min()), float(hours.max())
        if to_h - from_h > MAX_DAYS * 24:
            raise InputError(f"A shot replays at most {MAX_DAYS} days of records.")
        times_s = self._times_s
        from_s, to_s = (self._midnight_s + hour * HOUR_S for hour in (from_h, to_h))
        near = (times_s >= from_s - self._hold_s) & (times_s <= to_s + self._hold_s)
        # The records on either side of a long shot do not make up for none within it.
        inside = (times_s > from_s + self._hold_s) & (times_s < to_s - self._hold_s)
        is_empty = not (inside if to_s - from_s > 6 * self._hold_s else near).any()
        if is_empty or from_s < times_s[0] - self._hold_s or to_s > times_s[-1] + self._hold_s:
            raise self._outside(from_h, to_h)
        first, last = np.searchsorted(times_s, (from_s - _SPIN_UP_S, to_s + DAY_S))
        records = self._records[first:last]
        notes = [*self._notes, *self._gap_notes(from_s, to_s)]
        curves = control_curves(records, self._log, near[first:last], notes)
        return Replay(
            {
                name: Curve((curve.times - self._midnight_s) / HOUR_S, curve.values)
                for name, curve in curves.items()
            },
            self._ground(records, curves, self._midnight_s + hours[0] * HOUR_S),
            notes,
        )

    def _in_this_year(self, records: Sequence[Record], offset_h: float) -> list[Record]:
        """A typical year's months come from different years, so only month and day count."""
        moved = []
        source_years = set()
        years = (self._day.year - 1, self._day.year, self._day.year + 1)
        for record in records:
            # Hour 24 belongs to the day that it ends.
            local = clock.to_datetime(record.time_s + offset_h * HOUR_S - 1)
            if (local.month, local.day) == (self._day.month, self._day.day):
                source_years.add(local.year)
            for year in years:
                with suppress(ValueError):  # 29 February
                    shift_s = (local.replace(year=year) - local).total_seconds()
                    moved.append(Record(record.time_s + shift_s, *record[1:]))
        if other := source_years - {self._day.year}:
            self._notes.append(
                f"The file is read as a typical year. This day is from {min(other)}."
            )
        return moved or list(records)

    def _ground(
        self, records: Sequence[Record], curves: dict[str, Curve], start_s: float
    ) -> dict[str, float]:
        """The rig's own model of the ground, run over the records before the shot."""
        since_s = min(records[0].time_s - self._log.period_s, start_s - _SPIN_UP_STEP_S)
        times_s = np.arange(start_s, since_s, -_SPIN_UP_STEP_S)[::-1] - _SPIN_UP_STEP_S / 2
        place = daylight.Place(self._site.latitude, self._site.longitude, 0.0)
        air = Exposure(
            hours=np.full(len(times_s), _SPIN_UP_STEP_S / HOUR_S),
            settle=np.zeros(len(times_s), bool),
            precipitation_mm_h=curves["precipitation_mm_h"](times_s),
            sun_height=daylight.sun_height(times_s, place),
            cloud_cover=curves["cloud_cover"](times_s),
            wind_m_s=curves["wind_m_s"](times_s),
            temperature=curves["temperature"](times_s),
        )
        ground = weather_the_ground((0.0, 0.0, 0.0), np.zeros((len(times_s), 3)), air)
        wetness, puddles, snow = (float(level[-1]) for level in ground)
        recent = (r for r in records if -DAY_S < r.time_s - start_s <= self._log.period_s)
        depth_m = max((r.snow_depth_m or 0.0 for r in list(recent)[-2:]), default=0.0)
        return {
            "initial_wetness": wetness,
            "initial_puddles": puddles,
            "initial_snow": max(snow, min(depth_m / _CLOSED_SNOW_M, 1.0)),
        }

    def _gap_notes(self, from_s: float, to_s: float) -> list[str]:
        starts_s, ends_s = self._times_s[:-1], self._times_s[1:]
        is_gap = ends_s - starts_s > max(_NOTED_GAP_S, self._log.period_s)
        gaps = np.flatnonzero(is_gap & (ends_s > from_s) & (starts_s < to_s))
        if len(gaps) == 0:
            return []
        more = f", and in {len(gaps) - 1} more gaps" if len(gaps) > 1 else ""
        return [
            f"There is no record from {self._local(starts_s[gaps[0]])} to "
            f"{self._local(ends_s[gaps[0]])}{more}. A gap is dry, and the rest blends across it."
        ]

    def _outside(self, from_h: float, to_h: float) -> InputError:
        asked = f"{local_time(self._day, from_h)} to {local_time(self._day, to_h)}"
        if (offset_h := self._log.typical_year_offset_h) is None:
            covers = f"{self._local(self._times_s[0])} to {self._local(self._times_s[-1])}"
        else:
            ends = (self._log.records[0], self._log.records[-1])
            first, last = (clock.to_datetime(r.time_s + offset_h * HOUR_S - 1) for r in ends)
            covers = f"{first.day} {first:%B} to {last.day} {last:%B} of any year"
        from_s, to_s = (self._midnight_s + hour * HOUR_S for hour in (from_h, to_h))
        in_gap = self._times_s[0] < from_s and to_s < self._times_s[-1]
        gap = ", with a gap there" if in_gap and offset_h is None else ""
        if offset_h is not None and (self._day.month, self._day.day) == (2, 29):
            gap = ", without 29 February"
        return InputError(f"The records do not cover {asked}. They run from {covers}{gap}.")

    def _local(self, time_s: float) -> str:
        day = clock.to_datetime(time_s + self._offset_h * HOUR_S).date()
        offset_h = self._site.offset_h(day) if self._log.has_utc else self._offset_h
        return f"{clock.to_datetime(time_s + offset_h * HOUR_S):%Y-%m-%d %H:%M}"


def local_time(day: date, hour: float) -> str:
    moment = datetime(day.year, day.month, day.day) + timedelta(minutes=round(hour * 60))
    return f"{moment:%Y-%m-%d %H:%M}"
