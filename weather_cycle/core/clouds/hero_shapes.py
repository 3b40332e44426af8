"""Shapes for hero clouds, as heaps of ellipsoids. A cloud is about 2 wide, with its base at 0."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Array

_GOLDEN_ANGLE = 2.4  # spreads thermals evenly
_TURRETS, _TURRET_SIZE, _TURRET_REACH = (
    (5, 2),
    (0.38, 0.62),
    0.9,
)  # of the lobe that each grows from


class Lobe(NamedTuple):
    middle: Array
    radii: Array


class HeroType(NamedTuple):
    label: str
    tooltip: str
    lobes: Callable[[np.random.RandomState], list[Lobe]]
    billowing: float = 1.0
    density: float = 1.0


def _budded(lobes: list[Lobe], rng: np.random.RandomState) -> list[Lobe]:
    """Turrets on turrets, which rise."""
    heap = list(lobes)
    for count in _TURRETS:
        ways = rng.normal(size=(len(lobes), count, 3)) + (0, 0, 0.5)
        ways /= np.linalg.norm(ways, axis=2, keepdims=True)
        lobes = [
            Lobe(
                lobe.middle + way * lobe.radii * _TURRET_REACH,
                np.full(3, lobe.radii.min() * rng.uniform(*_TURRET_SIZE)),
            )
            for lobe, own in zip(lobes, ways, strict=True)
            for way in own
        ]
        heap += lobes
    return heap


def _heap(rng: np.random.RandomState, count: int, height: float) -> list[Lobe]:
    """Thermals side by side, tallest near the middle, each a column of bubbles."""
    lobes = []
    for number in range(count):
        turn = number * _GOLDEN_ANGLE + rng.uniform(0, 1)
        x, y = np.array([np.cos(turn), np.sin(turn)]) * (0.85, 0.5) * (number / count) ** 0.5
        top = height * rng.uniform(0.75, 1) * (1 - number / count) ** 1.1
        radius = rng.uniform(0.2, 0.27) + 0.1 * (1 - number / count)
        lobes.append(Lobe(np.array([x, y, 0.06]), radius * np.array([1.25, 1.25, 0.6])))
        for z in np.arange(0.16, top, radius * 0.9).tolist():
            wander = rng.normal(0, 0.07, 2) + (0.14 * z, 0)
            lobes.append(
                Lobe(
                    np.array([x + wander[0], y + wander[1], z]),
                    np.full(3, radius * rng.uniform(0.75, 1.05)),
                )
            )
    return _budded(lobes, rng)


def _lenses(rng: np.random.RandomState) -> list[Lobe]:
    plates = ((0.0, 1.0), (0.1, 0.86), (0.19, 0.66), (0.27, 0.4))  # height and width
    return [
        Lobe(np.array([*rng.normal(0, 0.05, 2), z + 0.1]), np.array([width, 0.7 * width, 0.09]))
        for z, width in plates
    ]


HERO_TYPES = {
    "CUMULUS": HeroType("Cumulus", "A fair-weather heap", lambda rng: _heap(rng, 11, 0.8)),
    "TOWER": HeroType("Tower", "Towering cumulus", lambda rng: _heap(rng, 9, 1.7)),
    "LENS": HeroType("Lens", "A smooth stack of lenticular cloud", _lenses, 0.1, 0.6),
    "WISP": HeroType("Wisp", "A thin, torn scrap", lambda rng: _heap(rng, 6, 0.3), 2.0, 0.12),
}
