"""When and where lightning strikes, and how bright each frame is."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..clouds.cells import LEAST_RADIUS_M, Cell

LONGEST_FLASH_S = 1.5
_AFTERGLOW_S = 0.03
_GROUNDED_SHARE = 0.6  # in nature a quarter, but bolts are what a shot is for
_NEAREST_M, _FARTHEST_M = 700.0, 4500.0
_SHAPES, _CELL_REACH = 1000, 1.1  # the second is in radii of a cell
# Zhu et al. (2015): 30.5% of flashes are single, which gives 3.3 strokes on average.
_ANOTHER_STROKE_CHANCE, _STROKE_GAP_S, _LATER_STROKE_PEAK = 0.695, 0.062, 0.52
_GAP_LOG_DEVIATION, _PEAK_LOG_DEVIATION = 0.6, 0.5
_DIES_AWAY_S = 0.5  # left after the last stroke


class PlacedStrike(NamedTuple):
    """A strike that the artist asked for, in metres from the site."""

    frame: float
    east_m: float
    north_m: float
    up_m: float


class Strike(NamedTuple):
    time_s: float  # shot time
    strokes: tuple[tuple[float, float], ...]  # delay in seconds and strength of each
    east_m: float  # of its foot, from the site
    north_m: float
    up_m: float
    grounded: bool  # False for a flash inside the clouds
    shape: int  # seeds the bolt


def _falling_due(name: str, expected: Array) -> Iterator[tuple[float, random.Random]]:
    """Strike n falls while the running integral of the rate goes from n to n + 1."""
    for number in range(math.floor(expected[0]), math.ceil(expected[-1])):
        rng = random.Random(f"{name} {number}")
        if expected[0] < (due := number + rng.random()) <= expected[-1]:
            yield due, rng


def strikes_during(seed: int, times_s: Array, history: Mapping[str, Array]) -> list[Strike]:
    """Those of the weather, round the site."""
    expected, found = history["expected_strikes"], []
    for due, rng in _falling_due(f"strike {seed}", expected):
        time_s, bearing, spread = (
            float(np.interp(due, expected, column))
            for column in (times_s, history["lightning_azimuth"], history["lightning_spread"])
        )
        strokes = _strokes(rng)
        azimuth = math.radians(bearing + spread * rng.uniform(-0.5, 0.5))
        distance_m = _NEAREST_M * (_FARTHEST_M / _NEAREST_M) ** rng.random()
        foot = (distance_m * math.sin(azimuth), distance_m * math.cos(azimuth), 0.0)
        grounded = rng.random() < _GROUNDED_SHARE
        found.append(Strike(time_s, strokes, *foot, grounded, rng.randrange(_SHAPES)))
    return found


def strikes_in_cells(
    seed: int, times_s: Array, frames: Array, expected: Array, cells: Sequence[Cell]
) -> Iterator[Strike]:
    """Each within a storm cell, wherever that is by then."""
    for due, rng in _falling_due(f"cell strike {seed}", expected):
        places = (cell.at(np.interp([due], expected, frames)) for cell in cells)
        if there := [each for each in places if each.radius_m[0] > LEAST_RADIUS_M]:
            east_m, north_m, radius_m, _ = (float(each[0]) for each in rng.choice(there))
            turn, away_m = rng.uniform(0, math.tau), radius_m * _CELL_REACH * rng.random() ** 0.5
            foot = (east_m + away_m * math.sin(turn), north_m + away_m * math.cos(turn), 0.0)
            time_s, grounded = (
                float(np.interp(due, expected, times_s)),
                rng.random() < _GROUNDED_SHARE,
            )
            yield Strike(time_s, _strokes(rng), *foot, grounded, rng.randrange(_SHAPES))


def placed_strike(seed: int, placed: PlacedStrike, time_s: float) -> Strike:
    """Its bolt depends on its place, so retiming keeps the look."""
    foot = (placed.east_m, placed.north_m, placed.up_m)
    rng = random.Random(f"placed {seed} {[round(part) for part in foot]}")
    return Strike(time_s, _strokes(rng, at_least=3), *foot, True, rng.randrange(_SHAPES))


def brightness(strike: Strike, open_s: float, close_s: float) -> float:
    """Light that arrives in this interval. Intervals that tile the shot lose none of it."""

    def emitted_by(time_s: float) -> float:
        ages = ((max(time_s - strike.time_s - delay, 0.0), peak) for delay, peak in strike.strokes)
        return sum(-peak * math.expm1(-age / _AFTERGLOW_S) for age, peak in ages)

    return emitted_by(close_s) - emitted_by(open_s)


def _strokes(rng: random.Random, at_least: int = 1) -> tuple[tuple[float, float], ...]:
    strokes, delay = [(0.0, 1.0)], 0.0
    while rng.random() < _ANOTHER_STROKE_CHANCE or len(strokes) < at_least:
        delay += rng.lognormvariate(math.log(_STROKE_GAP_S), _GAP_LOG_DEVIATION)
        if delay > LONGEST_FLASH_S - _DIES_AWAY_S:
            break
        peak = rng.lognormvariate(math.log(_LATER_STROKE_PEAK), _PEAK_LOG_DEVIATION)
        strokes.append((delay, peak))
    return tuple(strokes)
