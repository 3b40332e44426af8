"""Water on the ground. Snow melts into the film, the film feeds puddles, and puddles dry last."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Numeric, scan, smoothstep
from ..timeline.weather import cloud_transmission, rain_from, snow_share

FILM_MM = 0.25  # rain that a rough surface holds
PUDDLE_MM = 3.0  # rain that fills the hollows, which gather it from all round
SNOW_MM = 4.0  # water in a closed snow cover
PUDDLE_DRAINAGE_PER_H = 0.3
_RUNOFF_WETNESS = (0.5, 0.95)
_STILL_NIGHT_MM_H, _FULL_SUN_MM_H, _MM_H_PER_M_S = 0.03, 0.36, 0.022  # evaporation
_MILD_C, _DOUBLING_C = 15.0, 15.0
_SATURATION_PER_MM_H = 4.0  # rain saturates the air
_THAW_MM_H_PER_C, _THAWS_ABOVE_C, _SUN_WARMTH_C = 0.25, 0.5, 2.0
_SLOWEST_PER_H = 1e-12
_FILM, _PUDDLES, _SNOW = range(3)  # as in Ground


class Ground(NamedTuple):
    wetness: Array
    puddles: Array
    fallen_snow: Array


class Exposure(NamedTuple):
    """What the ground is exposed to during each step."""

    hours: Array
    settle: Array  # forget the past here, and take the level that this weather would reach
    precipitation_mm_h: Array
    sun_height: Array
    cloud_cover: Array
    wind_m_s: Array
    temperature: Array
    laid_snow: Numeric = 0.0  # the cover that the artist has asked for


def sunshine(air: Exposure) -> Array:
    through = cloud_transmission(air.cloud_cover, rain_from(air.precipitation_mm_h))
    return np.asarray(np.maximum(air.sun_height, 0) * through)


def thaw_mm_h(air: Exposure) -> Array:
    surface_c = air.temperature + _SUN_WARMTH_C * sunshine(air)
    return np.asarray(_THAW_MM_H_PER_C * np.maximum(surface_c - _THAWS_ABOVE_C, 0))


def evaporation_mm_h(sunshine: Array, wind_m_s: Array, temperature: Array) -> Array:
    """About 0.6 in summer sun, 0.15 on a mild grey day and 0.03 on a calm night."""
    mild = _STILL_NIGHT_MM_H + _FULL_SUN_MM_H * sunshine + _MM_H_PER_M_S * wind_m_s
    return np.asarray(mild * 2 ** ((temperature - _MILD_C) / _DOUBLING_C))


def weather_the_ground(before: tuple[float, float, float], least: Array, air: Exposure) -> Ground:
    """Step on from the levels `before`. Each step ends no lower than its row of `least`."""

    def store(which: int, fill: Array, loss: Array, drainage: float = 0.0) -> Array:
        """Solve level' = fill (1 - level) - drainage level - loss exactly, step by step."""
        rate = np.maximum(fill + drainage, _SLOWEST_PER_H)
        approach = np.where(air.settle, 1.0, -np.expm1(-rate * air.hours))
        gain = (fill - loss) / rate * approach
        return np.minimum(scan(before[which], 1 - approach, gain, least[:, which]), 1)

    snowfall, thaw = air.precipitation_mm_h * snow_share(air.temperature), thaw_mm_h(air)
    snow = store(_SNOW, snowfall / SNOW_MM, thaw / SNOW_MM)

    meltwater = np.where(snow + air.laid_snow > 0, thaw, np.minimum(snowfall, thaw))
    water = air.precipitation_mm_h - snowfall + meltwater
    drying = evaporation_mm_h(sunshine(air), air.wind_m_s, air.temperature)
    drying /= 1 + _SATURATION_PER_MM_H * water
    wetness = store(_FILM, water / FILM_MM, drying / FILM_MM)

    runoff = water * smoothstep(*_RUNOFF_WETNESS, wetness)
    shrinking = drying * (1 - wetness)
    puddles = store(_PUDDLES, runoff / PUDDLE_MM, shrinking / PUDDLE_MM, PUDDLE_DRAINAGE_PER_H)
    return Ground(wetness, puddles, snow)
