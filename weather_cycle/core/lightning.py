"""When lightning strikes, and how bright each frame is."""

import math
import random
from typing import NamedTuple

import numpy as np

from .arrays import Array

LONGEST_FLASH_S = 1.5
_AFTERGLOW_S = 0.03


class Strike(NamedTuple):
    time_s: float  # shot time
    strokes: tuple[tuple[float, float], ...]  # delay in seconds and strength of each
    azimuth: float
    distance_m: float


def strikes_during(seed: int, times_s: Array, expected: Array) -> list[Strike]:
    """`expected` is the running integral of the rate: strike n falls between n and n + 1."""
    found = []
    for number in range(math.floor(expected[0]), math.ceil(expected[-1])):
        dice = random.Random(f"strike {seed} {number}")
        due = number + dice.random()
        if expected[0] < due <= expected[-1]:
            found.append(_roll(dice, float(np.interp(due, expected, times_s))))
    return found


def brightness(strike: Strike, open_s: float, close_s: float) -> float:
    """Light that arrives in this interval. Intervals that tile the shot lose none of it."""

    def emitted_by(time_s: float) -> float:
        ages = ((max(time_s - strike.time_s - delay, 0.0), peak) for delay, peak in strike.strokes)
        return sum(-peak * math.expm1(-age / _AFTERGLOW_S) for age, peak in ages)

    return emitted_by(close_s) - emitted_by(open_s)


def _roll(dice: random.Random, time_s: float) -> Strike:
    """After Zhu et al. (2015): 3.3 strokes, 62 ms apart, the later ones half as strong."""
    strokes, delay = [(0.0, 1.0)], 0.0
    while dice.random() < 0.695:
        delay += dice.lognormvariate(math.log(0.062), 0.6)
        if delay > LONGEST_FLASH_S - 0.5:
            break
        strokes.append((delay, dice.lognormvariate(math.log(0.52), 0.5)))
    return Strike(time_s, tuple(strokes), dice.uniform(0, 360), 1200 * 5 ** dice.random())
