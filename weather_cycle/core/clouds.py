"""Where the clouds are at one frame: the numbers that the cloud shader marches through."""

import random
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from .arrays import Array, mix, smoothstep
from .cloud_types import CloudType, blended
from .perlin import perlin
from .stage import Look, Stage, to_compass
from .state import State

# The footprint: fractal noise, scaled to a deviation of 1. Cloud stands where it passes a threshold.
FOOTPRINT_FREQUENCY = 0.42
FOOTPRINT_ROUGHNESS = 0.62
FOOTPRINT_LACUNARITY = 2.13
FOOTPRINT_DEVIATION = 0.33
FOOTPRINT_LEAN = 0.3  # how much it varies with height
TAPER_CURVE = 0.6  # the share of the taper that goes with the square of height

_RENEWAL_S = 900.0  # for the footprint to move one cloud unit through its third axis
_BOIL_S = 450.0  # for the billows to rise one cloud unit
_NO_CLOUD, _NO_GAP = 6.0, -3.6
_LOWEST_COUNTED_DEG = 20.0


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
    renewal: float
    boil: float
    threshold: float
    threshold_overhead: float
    closed: float  # 0 for separate clouds, 1 for an unbroken deck
    cirrus: float
    altocumulus: float
    high_drift_km: Array


def clouds(state: State, look: Look, stage: Stage) -> Clouds:
    kind = blended(state.cloud_type)
    size_km = kind.size * look["cloud_scale"]
    base = (look["cloud_altitude_m"] / 1000 or kind.base_km) / size_km
    slide = np.array([look["cloud_offset_x_km"], look["cloud_offset_y_km"], 0.0])
    slide = to_compass(slide, stage.north)
    drift = np.array([state.cloud_east_m, state.cloud_north_m, 0.0]) / 1000
    start, start_age = _seeded_start(look["seed"])
    origin = start - drift - slide / size_km
    renewal = start_age + state.cloud_age_s / _RENEWAL_S

    cover = state.cloud_cover
    typical = 0.45 - NormalDist().inv_cdf(min(max(cover, 0.002), 0.998))
    overhead = _threshold_for(cover, kind, base, origin, renewal) if 0 < cover < 1 else typical
    clearing, closing = smoothstep(0.04, 0.0, cover), smoothstep(0.9, 1.0, cover)
    far, near = (mix(mix(t, _NO_CLOUD, clearing), _NO_GAP, closing) for t in (typical, overhead))

    cirrus = 0.38 * smoothstep(0.0, 0.25, cover)
    altocumulus = 0.3 * smoothstep(0.55, 0.85, cover)
    if look["high_cloud_manual"]:
        cirrus, altocumulus = look["cirrus"], look["altocumulus"]
    return Clouds(
        size_km, base, *kind[2:], origin, renewal, state.cloud_age_s / _BOIL_S, far, near,
        closed=smoothstep(0.6, 1.0, cover),
        cirrus=cirrus,
        altocumulus=altocumulus,
        high_drift_km=start - 1.6 * drift - slide,
    )  # fmt: skip


def footprint(points: Array, renewal: float) -> Array:
    """The shader's footprint without its finest octave. Rows are x, y and height."""
    at = (points * [[1], [1], [FOOTPRINT_LEAN]] + [[0], [0], [renewal]]) * FOOTPRINT_FREQUENCY
    coarse, fine = perlin(np.hstack([at, at * FOOTPRINT_LACUNARITY])).reshape(2, -1)
    return np.asarray((coarse + FOOTPRINT_ROUGHNESS * fine) / FOOTPRINT_DEVIATION)


@lru_cache(maxsize=16)
def _seeded_start(seed: int) -> tuple[Array, float]:
    dice = random.Random(f"clouds {seed}")
    return np.array([dice.uniform(-80, 80), dice.uniform(-80, 80), 0.0]), dice.uniform(0, 80)


def _sight_lines(count: int) -> Array:
    """Spread evenly over the sky that counts, each as its run for a rise of 1."""
    lowest = np.sin(np.radians(_LOWEST_COUNTED_DEG))
    up = lowest + (1 - lowest) * (np.arange(count) + 0.5) / count
    turn, run = np.arange(count) * np.pi * (3 - np.sqrt(5)), np.sqrt(1 - up**2) / up
    return np.array([run * np.cos(turn), run * np.sin(turn), np.ones(count)])


_SIGHT_LINES = _sight_lines(56)
_RANKS = (np.arange(56) + 0.5) / 56
_HEIGHTS = np.array([0.03, 0.2, 0.42])


def _threshold_for(cover: float, kind: CloudType, base: float, origin: Array, age: float) -> float:
    """The threshold that hides `cover` of the sky over the site.

    Only a handful of clouds are overhead at once, so one fixed threshold would miss by 0.3.
    """
    points = _SIGHT_LINES[:, None] * (base + _HEIGHTS * kind.depth)[:, None]
    points = points.reshape(3, -1) + [[origin[0]], [origin[1]], [-base]]
    shrink = kind.taper * _HEIGHTS * mix(1, _HEIGHTS, TAPER_CURVE)
    strongest = (footprint(points, age).reshape(len(_HEIGHTS), -1) - shrink[:, None]).max(axis=0)
    # A broad quantile, so that it moves smoothly as clouds pass.
    weights = np.exp(-(((_RANKS - (1 - cover)) / 0.1) ** 2))
    thinning = 1.2 * (smoothstep(0.12, 0.0, cover) - smoothstep(0.85, 1.0, cover))
    return float(np.sort(strongest) @ weights / weights.sum() + 0.5 * thinning)
