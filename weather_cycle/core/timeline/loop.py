"""Seamless loops. Frames fold back onto the first lap, and what moves must then hide the join."""

import math
from typing import NamedTuple

ENDLESS = 1e5  # seconds or metres: a lap so long that closing it changes no rate


class Lap(NamedTuple):
    """How far round a loop the frame is, and how far each running total gets in one lap."""

    phase: float = 0.0  # 0 to 1
    shot_time_s: float = ENDLESS
    wind_run_m: float = ENDLESS
    cloud_east_m: float = 0.0
    cloud_north_m: float = 0.0
    cloud_age_s: float = 0.0
    air_east_m: float = 0.0
    air_north_m: float = 0.0
    rain_fall_m: float = 0.0

    @property
    def is_closed(self) -> bool:
        return self.shot_time_s != ENDLESS

    @property
    def closed_s(self) -> float:
        """Its length, or 0 without a loop."""
        return self.shot_time_s * self.is_closed

    def circled(self, east: float, north: float, lap_east: float, lap_north: float) -> list[float]:
        """A drift, bent into a circle so that it comes home."""
        if not self.is_closed:
            return [east, north]
        turn = math.tau * self.phase
        along, aside = math.sin(turn) / math.tau, (1 - math.cos(turn)) / math.tau
        return [lap_east * along - lap_north * aside, lap_north * along + lap_east * aside]


def closing(rate: float, lap: float) -> float:
    """The nearest rate that fits a whole number of times into a lap."""
    return rate if lap == ENDLESS else round(rate * lap) / (lap or 1.0)
