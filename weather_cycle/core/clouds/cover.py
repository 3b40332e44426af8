"""How much to shrink the clouds so that they hide the asked share of the sky.

This follows `nodes/clouds/shape.py`, on a coarse copy of its grid and without the billows.
"""

from functools import cache, lru_cache
from pathlib import Path
from statistics import NormalDist

import numpy as np

from ..arrays import Array, mix
from ..patterns import bilinear
from .atlas import CUMULUS
from .kinds import CloudType

COARSENING = 3
FLOOR = 0.14  # the mean base, above the bottom of the layer, in cloud units
SHEET_PER_DEVIATION = 0.09  # of thickness

# Three long waves of moisture cross the field, so that no two of its tiles are alike.
SWELL_WAVES = np.array([[0.83, 0.21], [-0.34, 0.59], [0.27, 1.13]])  # radians per cloud unit
SWELL_INSET, SWELL_SINKING = 0.027, 2.0  # of each wave; and how much further it lowers the tops

_LAYERS_PATH = Path(__file__).parents[2] / "data" / "cumulus.npz"
_TYPICAL_SITES = np.random.RandomState(0).uniform(0, 100, (2, 300))
_LOWEST_COUNTED_DEG = 20.0
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_HEIGHTS = np.array([0.02, 0.1, 0.2, 0.32, 0.5])  # shares of the depth above the base
_FAR_THINNING = 0.03  # or the low sky is one mass, in which no cloud shows its outline
_QUANTILE_WIDTH = 0.08
_LEAST_COVER, _MOST_COVER = 0.002, 0.998  # keep the sheet's inset finite
_CUMULUS_FRINGE, _SHEET_FRINGE = 0.5, 1.7  # widths of its skin, which are too thin to hide the sky


def sheet_inset(cover: float, kind: CloudType) -> float:
    deviations = -NormalDist().inv_cdf(min(max(cover, _LEAST_COVER), _MOST_COVER))
    lag = kind.sheet_lag * (1 - cover**2)
    return (SHEET_PER_DEVIATION + kind.relief) * (deviations + lag)


def insets(
    cover: float, kind: CloudType, base: float, origin: Array, lean: Array, swell: Array
) -> tuple[float, float]:
    """For the field at large, and over the site, where a handful of clouds make all the cover."""
    overhead = _inset(cover, kind, base, _sight_lines(96), origin[:2, None], lean, swell)
    return _typical_inset(cover, kind, base) + _FAR_THINNING * (1 - cover), overhead


@lru_cache(maxsize=4)
def _typical_inset(cover: float, kind: CloudType, base: float) -> float:
    lines = _sight_lines(_TYPICAL_SITES.shape[1])
    return _inset(cover, kind, base, lines, _TYPICAL_SITES, np.zeros(2), np.zeros(3))


@cache
def _sight_lines(count: int) -> Array:
    """Spread evenly over the sky that counts, each as its run for a rise of 1."""
    lowest = np.sin(np.radians(_LOWEST_COUNTED_DEG))
    up = lowest + (1 - lowest) * (np.arange(count) + 0.5) / count
    turn, run = np.arange(count) * _GOLDEN_ANGLE, np.sqrt(1 - up**2) / up
    return np.array([run * np.cos(turn), run * np.sin(turn)])


@cache
def _layers() -> Array:
    """The distance to the cumulus at each level, then the sheet's thickness in deviations."""
    with np.load(_LAYERS_PATH) as file:
        return np.asarray(file["layers"], np.float32)


def _inset(
    cover: float, kind: CloudType, base: float, lines: Array, at: Array, lean: Array, swell: Array
) -> float:
    rise = (_HEIGHTS * (kind.depth - FLOOR))[:, None]
    height = FLOOR + rise
    places = lines[:, None] * (base + rise) + at[:, None] - lean[:, None, None] * height
    waves = np.sin(SWELL_WAVES @ places.reshape(2, -1) + swell[:, None])
    drying = SWELL_INSET * waves.sum(axis=0).reshape(places.shape[1:])
    layers = bilinear(_layers(), *(places / CUMULUS.tile % 1).astype(np.float32))

    top = layers.shape[1] - 2
    level = (height + SWELL_SINKING * drying).ravel() * (CUMULUS.slices / COARSENING / kind.depth)
    level = np.clip(level, 0, top)
    below, each = np.minimum(level.astype(int), top - 1), np.arange(len(level))
    cumulus = mix(layers[each, below], layers[each, below + 1], level - below).reshape(drying.shape)
    cumulus += kind.taper * height + kind.inset + _CUMULUS_FRINGE / kind.crispness
    thickness = layers[:, -1].reshape(drying.shape) * (SHEET_PER_DEVIATION + kind.relief)
    sheet = sheet_inset(cover, kind) - thickness + abs(rise - kind.sheet_lift)
    nearest = np.sort(
        (np.minimum(cumulus, sheet + _SHEET_FRINGE / kind.crispness) + drying).min(axis=0)
    )

    # A broad quantile, so that it moves smoothly as clouds pass.
    ranks = (np.arange(len(nearest)) + 0.5) / len(nearest)
    width = min(_QUANTILE_WIDTH, max(min(cover, 1 - cover), 1 / len(nearest)))
    weights = np.exp(-(((ranks - cover) / width) ** 2))
    return float(-(nearest @ weights) / weights.sum())
