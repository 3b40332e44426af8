"""The storms that stand for rain that the keys will bring, and for rain that has passed."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..scene.stage import Stage
from ..sky.ephemeris import direction
from ..state import State

_RADIUS_KM = 5.0
_COMING_KM, _GOING_KM = (48.0, 10.5), (13.0, 34.0)
_COMES_INTO_SIGHT, _STORMY_RAIN, _GOES_OUT_OF_SIGHT = (0.0, 0.2), (0.12, 0.22), (0.02, 0.1)
_BROKEN_COVER, _IN_SIGHT_VISIBILITY_M = (1.0, 0.9), (3000.0, 14_000.0)
_FRESH_RAIN = 0.6


class Front(NamedTuple):
    place_km: Array = np.zeros(2)  # east and north
    turn: float = 0.0  # anticlockwise from heading north
    presence: float = 0.0


class Fronts(NamedTuple):
    coming: Front = Front()
    going: Front = Front()
    radius_km: float = _RADIUS_KM


def in_sight(state: State) -> float:
    """Whether the air is clear enough to show far weather."""
    return float(smoothstep(*_IN_SIGHT_VISIBILITY_M, state.visibility_m))


def _going_km(state: State) -> float:
    """To the middle of the rain that has passed."""
    return float(mix(*_GOING_KM, smoothstep(_FRESH_RAIN, 0.0, state.departing_rain)))


def fronts(state: State, stage: Stage) -> Fronts:
    """One comes from upwind. The other leaves opposite the sun, where the rainbow stands."""
    if stage.clear_film or state.has_cells or not state.rain_nearness + state.departing_rain:
        return Fronts()
    nearness, shown = state.rain_nearness, in_sight(state) * (1 - state.snow_share)
    heavier = state.due_rain - state.rain
    coming = smoothstep(*_COMES_INTO_SIGHT, nearness) * smoothstep(*_STORMY_RAIN, heavier)
    going = smoothstep(*_GOES_OUT_OF_SIGHT, state.departing_rain)
    going *= smoothstep(*_BROKEN_COVER, state.cloud_cover)
    upwind, antisolar = state.wind_direction, state.sun_azimuth + 180
    return Fronts(
        _front(stage, upwind, mix(*_COMING_KM, nearness), upwind + 180, coming * shown),
        _front(stage, antisolar, _going_km(state), antisolar, going * shown),
    )


def _front(
    stage: Stage, azimuth: float, distance_km: float, heading: float, presence: float
) -> Front:
    place_km = stage.eye_m / 1000 + direction(azimuth, 0.0) * distance_km
    return Front(place_km[:2], math.radians(-heading), presence)
