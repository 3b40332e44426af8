"""Where the clouds are at one frame: the numbers that the cloud shader marches through."""

import math
import random
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..scene.stage import Look, Stage, to_compass
from ..sky.ephemeris import direction
from ..state import State
from ..timeline.history import WIND_ALOFT
from .altitude import Altitude, base_km
from .cover import insets, sheet_inset
from .high import HighLayer, high_layer
from .kinds import blended, flattened, storminess

_DISSOLVES = (0.6, 1.0)  # over this part of a loop
_LONGEST_STREAK_KM = 30.0
_BOIL_S = 900.0  # for the billows to rise one cloud unit
_SWELL_S = np.array([290.0, -370.0, 470.0])  # for each of its waves to move on by a radian
_SEED_SCATTER = 80.0  # arbitrary: how far a seed moves the clouds, in place and in age
_MOST_LEAN, _HALF_LEAN_M_S, _LEANING_S = 0.5, 8.0, 600.0  # downwind, for each unit of height
_FIRST_LEAN_M = 3500.0  # of drift that would lean them as much

# Cloud units. From below a deck must be dark, and from above its tops need room to rise.
_NO_CLOUD, _DECK_THICKNESS = 2.0, (0.5, 0.4)

# Edges of fades, by the cover.
_SCRAPS_COVER, _CLEARING_COVER = (0.3, 0.08), (0.025, 0.0)
_DECK_COVER, _CLOSING_COVER = (0.6, 1.0), (0.92, 1.0)


class Clouds(NamedTuple):
    """Lengths without a unit are in cloud units. `CloudType` explains those that it shares."""

    cover: float
    size_km: float
    base: float  # above the ground
    depth: float
    taper: float
    lobes: float
    relief: float
    density: float
    crispness: float
    inset: float  # shrinks all the clouds, which sets the cover
    inset_overhead: float
    sheet_inset: float  # thins the sheet further
    sheet_lift: float
    origin: Array  # the site, in the drifting field
    lean: Array  # east and north
    swell: Array  # the phases of three long waves, on which clouds grow and evaporate
    lap: Array  # from there back to where it was a lap ago, or as the shutter opened
    is_streaked: bool
    dissolve: float  # the share of the picture that shows that
    banked: bool  # whether the artist has added any
    boil: float
    closed: float  # 0 for separate clouds, 1 for an unbroken deck
    sealed: float  # 1 when no ray may find a gap
    storm: float  # 0 to 1
    cirrus: HighLayer
    altocumulus: HighLayer


def clouds(state: State, look: Look, stage: Stage, height: Altitude) -> Clouds:
    kind, cover = blended(state.cloud_type), state.cloud_cover
    if not look["cloud_type_manual"]:
        kind = flattened(kind, smoothstep(*_SCRAPS_COVER, cover))
    size_km = kind.size * look["cloud_scale"]
    base = base_km(kind, look) / size_km
    slide = np.array([look["cloud_offset_x_km"], look["cloud_offset_y_km"], 0.0])
    slide = to_compass(slide, stage.north)
    drift = np.array([state.cloud_east_m, state.cloud_north_m, 0.0]) / 1000
    start, start_age = _seeded_start(look["seed"])
    origin = start - drift - slide / size_km
    swell = start_age + state.cloud_age_s / _SWELL_S
    lean = _lean(state, start[:2])
    lap = np.array([state.lap.cloud_east_m, state.lap.cloud_north_m, 0.0]) / 1000
    streak_km = exposed_drift_km(state, look) * (not state.lap.is_closed)
    lap -= direction(state.wind_direction, 0.0) * (streak_km / size_km)
    dissolve = smoothstep(*_DISSOLVES, state.lap.phase)

    clearing, closing = smoothstep(*_CLEARING_COVER, cover), smoothstep(*_CLOSING_COVER, cover)
    solved = (
        insets(cover, kind, base, origin + lap * dissolve, lean, swell)
        if 0 < cover < 1
        else (0.0, 0.0)
    )
    far, near = (mix(mix(each, _NO_CLOUD, clearing), 0.0, closing) + kind.inset for each in solved)
    thickness = mix(*_DECK_THICKNESS, height.aloft)

    return Clouds(
        cover=cover,
        size_km=size_km,
        base=base,
        depth=kind.depth,
        taper=kind.taper,
        lobes=kind.lobes,
        relief=kind.relief,
        density=kind.density,
        crispness=kind.crispness,
        inset=mix(far, near, height.aloft),  # among the clouds, none is far
        inset_overhead=near,
        sheet_inset=mix(sheet_inset(cover, kind), -thickness, closing) - kind.inset,
        sheet_lift=kind.sheet_lift,
        origin=origin,
        lean=lean,
        swell=swell,
        lap=lap[:2],
        is_streaked=streak_km > 0,
        dissolve=dissolve,
        banked=any(patch.cloud > 0 for patch in stage.patches),
        boil=state.cloud_age_s / _BOIL_S,
        closed=smoothstep(*_DECK_COVER, cover) * (1 - height.above),
        sealed=closing**4,
        storm=storminess(state.cloud_type) * (1 - height.above),
        cirrus=high_layer("cirrus", cover, look, start - slide, drift, lap),
        altocumulus=high_layer("altocumulus", cover, look, start - slide, drift, lap),
    )


def exposed_drift_km(state: State, look: Look) -> float:
    """How far the clouds go while the shutter is open."""
    return float(
        min(WIND_ALOFT * state.wind_m_s * look["long_exposure_s"] / 1000, _LONGEST_STREAK_KM)
    )


def _lean(state: State, start: Array) -> Array:
    """By the mean of the wind so far, so that frozen or pinned clouds keep their shape.

    At first they lean as the seed has it.
    """
    drift_m = np.array([state.cloud_east_m, state.cloud_north_m]) * (not state.lap.is_closed)
    earlier_m = start * (_FIRST_LEAN_M / math.hypot(*start))
    half_lean_m = _HALF_LEAN_M_S * (abs(state.cloud_age_s) + _LEANING_S)
    return np.asarray((drift_m + earlier_m) * (_MOST_LEAN / (math.hypot(*drift_m) + half_lean_m)))


@lru_cache(maxsize=16)
def _seeded_start(seed: int) -> tuple[Array, float]:
    rng = random.Random(f"clouds {seed}")
    east, north = (rng.uniform(-_SEED_SCATTER, _SEED_SCATTER) for _ in range(2))
    return np.array([east, north, 0.0]), rng.uniform(0, _SEED_SCATTER)
