"""Where the clouds are at one frame: the numbers that the cloud shader marches through."""

import math
import random
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..patterns import FOOTPRINT_TILE, bilinear, footprints
from ..scene.stage import Look, Stage, to_compass
from ..state import State
from .kinds import CloudType, blended, flattened, storminess

TAPER_CURVE = 0.6  # the share of the taper that goes with the square of height

_RENEWAL_S = 1500.0  # for the blend of footprints to turn by a radian
_BOIL_S = 450.0  # for the billows to rise one cloud unit
_HIGH_WIND_GAIN = 1.6
_INVERSE_GOLDEN_RATIO = 0.618034  # far from any simple fraction
_SEED_SCATTER = 80.0  # arbitrary: how far a seed moves the clouds, in place and in age

# Thresholds, in deviations of the footprint.
_NO_CLOUD, _NO_GAP = 6.0, -3.6
_SIDES_BIAS = (0.75, 0.45)  # at no cover and full: seen aslant, clouds hide more than their bases
_LEAST_COVER, _MOST_COVER = 0.002, 0.998  # keep the threshold finite

# Edges of fades, by the cover.
_SCRAPS_COVER, _CLEARING_COVER = (0.3, 0.08), (0.025, 0.0)
_DECK_COVER, _CLOSING_COVER = (0.6, 1.0), (0.92, 1.0)
_CIRRUS_COVER, _ALTOCUMULUS_COVER, _NATURAL_HIGH_CLOUD = (0.0, 0.25), (0.55, 0.85), 0.3


class Clouds(NamedTuple):
    size_km: float
    base: float  # cloud units above the ground
    depth: float
    taper: float
    lobes: float
    relief: float
    density: float
    crispness: float
    origin: Array  # the site, in the drifting field
    blend: Array  # of the three footprints
    boil: float
    threshold: float
    threshold_overhead: float
    closed: float  # 0 for separate clouds, 1 for an unbroken deck
    storm: float  # 0 to 1
    cirrus: float
    altocumulus: float
    high_drift_km: Array


def clouds(state: State, look: Look, stage: Stage) -> Clouds:
    kind = blended(state.cloud_type)
    if not look["cloud_type_manual"]:
        kind = flattened(kind, smoothstep(*_SCRAPS_COVER, state.cloud_cover))
    size_km = kind.size * look["cloud_scale"]
    base = base_km(kind, look) / size_km
    slide = np.array([look["cloud_offset_x_km"], look["cloud_offset_y_km"], 0.0])
    slide = to_compass(slide, stage.north)
    drift = np.array([state.cloud_east_m, state.cloud_north_m, 0.0]) / 1000
    start, start_age = _seeded_start(look["seed"])
    origin = start - drift - slide / size_km
    blend = _blend(start_age + state.cloud_age_s / _RENEWAL_S)

    cover = state.cloud_cover
    quantile = NormalDist().inv_cdf(min(max(cover, _LEAST_COVER), _MOST_COVER))
    typical = mix(*_SIDES_BIAS, cover) - quantile
    overhead = _threshold_for(cover, kind, base, origin, blend) if 0 < cover < 1 else typical
    clearing, closing = smoothstep(*_CLEARING_COVER, cover), smoothstep(*_CLOSING_COVER, cover)
    far, near = (
        mix(mix(t - kind.fringe, _NO_CLOUD, clearing), _NO_GAP, closing)
        for t in (typical, overhead)
    )

    cirrus = _NATURAL_HIGH_CLOUD * smoothstep(*_CIRRUS_COVER, cover)
    altocumulus = _NATURAL_HIGH_CLOUD * smoothstep(*_ALTOCUMULUS_COVER, cover)
    if look["high_cloud_manual"]:
        cirrus, altocumulus = look["cirrus"], look["altocumulus"]
    return Clouds(
        size_km, base, *kind[2:-1], origin, blend, state.cloud_age_s / _BOIL_S, far, near,
        closed=smoothstep(*_DECK_COVER, cover),
        storm=storminess(state.cloud_type),
        cirrus=cirrus,
        altocumulus=altocumulus,
        high_drift_km=start - _HIGH_WIND_GAIN * drift - slide,
    )  # fmt: skip


def base_km(kind: CloudType, look: Look) -> float:
    return float(look["cloud_altitude_m"] / 1000 or kind.base_km)


def _blend(turn: float) -> Array:
    """Unit weights on a path that never closes: clouds form and dissolve, and never come back."""
    tilt = _INVERSE_GOLDEN_RATIO * turn
    return np.array(
        [math.cos(turn) * math.cos(tilt), math.sin(turn) * math.cos(tilt), math.sin(tilt)]
    )


@lru_cache(maxsize=16)
def _seeded_start(seed: int) -> tuple[Array, float]:
    rng = random.Random(f"clouds {seed}")
    east, north = (rng.uniform(-_SEED_SCATTER, _SEED_SCATTER) for _ in range(2))
    return np.array([east, north, 0.0]), rng.uniform(0, _SEED_SCATTER)


_LOWEST_COUNTED_DEG = 20.0
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def _sight_lines(count: int) -> Array:
    """Spread evenly over the sky that counts, each as its run for a rise of 1."""
    lowest = np.sin(np.radians(_LOWEST_COUNTED_DEG))
    up = lowest + (1 - lowest) * (np.arange(count) + 0.5) / count
    turn, run = np.arange(count) * _GOLDEN_ANGLE, np.sqrt(1 - up**2) / up
    return np.array([run * np.cos(turn), run * np.sin(turn)])


_SIGHT_COUNT = 80
_SIGHT_LINES = _sight_lines(_SIGHT_COUNT)
_RANKS = (np.arange(_SIGHT_COUNT) + 0.5) / _SIGHT_COUNT
_HEIGHTS = np.array([0.03, 0.2, 0.42])  # shares of the depth, at which each line is sampled
_QUANTILE_WIDTH = 0.1
# A broad quantile stops short of the extremes, so near them the threshold is pushed on.
_EXTREME_PUSH, _NEARLY_CLEAR_COVER, _NEARLY_CLOSED_COVER = 0.6, (0.12, 0.0), (0.85, 1.0)


def _threshold_for(
    cover: float, kind: CloudType, base: float, origin: Array, blend: Array
) -> float:
    """The threshold that hides `cover` of the sky over the site.

    Only a handful of clouds are overhead at once, so one fixed threshold would miss by 0.3.
    """
    reach = _SIGHT_LINES[:, None] * (base + _HEIGHTS * kind.depth)[:, None]
    x, y = (reach + origin[:2, None, None]) / FOOTPRINT_TILE
    shrink = kind.taper * _HEIGHTS * mix(1, _HEIGHTS, TAPER_CURVE)
    strengths = (bilinear(footprints(), x, y) @ blend).reshape(x.shape) - shrink[:, None]
    # A broad quantile, so that it moves smoothly as clouds pass.
    weights = np.exp(-(((_RANKS - (1 - cover)) / _QUANTILE_WIDTH) ** 2))
    quantile = np.sort(strengths.max(axis=0)) @ weights / weights.sum()
    extreme = smoothstep(*_NEARLY_CLEAR_COVER, cover) - smoothstep(*_NEARLY_CLOSED_COVER, cover)
    return float(quantile + _EXTREME_PUSH * extreme)
