"""What cold does to the ground: deep snow, slush, frost, ice and icicles."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..arrays import Array, scan, smoothstep
from ..timeline.weather import snow_share
from .ground import SNOW_MM, Exposure, sunshine, thaw_mm_h

CLOSED_COVER_CM = 4.0
_CM_FOR_A_MM = 1.0  # of fresh snow, for its water
_SLUSHY_THAW_MM_H = (0.0, 1.0)
_CLEAR_NIGHT_CHILL_C, _SUN_WARMTH_C = 4.0, 14.0  # of grass and roofs, against the air
FROST_BELOW_C = _CLEAR_NIGHT_CHILL_C  # in the air; nothing else freezes in warmer
_FROST_H, _FROST_MELTS_C_H = 3.0, 1.0
_FROST_COVER, _FROST_WIND_M_S = (0.8, 0.3), (6.0, 2.0)
_NIGHT_SUNSHINE, _SUBLIMES_PER_H = (0.1, 0.0), 1.5
_ICE_C_H = 6.0  # degree hours that freeze a puddle, or thaw it
_ROOF_DRIPS_FOR_H, _ICICLE_H, _ICICLES_MELT_C_H = 4.0, 5.0, 12.0
_SLOWEST_PER_H = 1e-9


class Cold(NamedTuple):
    snowfall_cm: Array  # since the start
    fresh_snow_cm: Array  # what is left of that
    slush: Array
    natural_frost: Array
    ice: Array
    roof_melt: Array
    natural_icicles: Array


def chill_the_ground(before: Mapping[str, float], snow_cover: Array, air: Exposure) -> Cold:
    """Step on from the row `before`."""

    def level(name: str, gain_per_h: Array, loss_per_h: Array) -> Array:
        """It tends to 1 by the one rate, and to 0 by the other."""
        rate = np.maximum(gain_per_h + loss_per_h, _SLOWEST_PER_H)
        approach = np.where(air.settle, 1.0, -np.expm1(-rate * air.hours))
        return scan(before.get(name, 0.0), 1 - approach, gain_per_h / rate * approach)

    def above(degrees: Array) -> Array:
        return np.asarray(np.maximum(degrees, 0))

    thaw = thaw_mm_h(air)
    falls = air.precipitation_mm_h * snow_share(air.temperature) * _CM_FOR_A_MM * air.hours
    falls = falls * ~air.settle
    kept = np.exp(-thaw / SNOW_MM * air.hours) * ~air.settle * (snow_cover > 0)

    clear = smoothstep(*_FROST_COVER, air.cloud_cover) * smoothstep(*_NIGHT_SUNSHINE, sunshine(air))
    surface_c = air.temperature - _CLEAR_NIGHT_CHILL_C * clear + _SUN_WARMTH_C * sunshine(air)
    riming = clear * smoothstep(*_FROST_WIND_M_S, air.wind_m_s) * smoothstep(0.0, -2.0, surface_c)
    frost_loss = above(surface_c) / _FROST_MELTS_C_H + air.precipitation_mm_h
    frost_loss += _SUBLIMES_PER_H * sunshine(air)

    # Sun on a roof melts its snow even in freezing air.
    melting = snow_cover * smoothstep(0.0, 2.0, air.temperature + _SUN_WARMTH_C * sunshine(air))
    draining = np.exp(-air.hours / _ROOF_DRIPS_FOR_H) * ~air.settle
    roof_melt = scan(before.get("roof_melt", 0.0), draining, 0, melting)
    freezing = smoothstep(0.0, -1.0, air.temperature)
    warmth_c = above(air.temperature)
    return Cold(
        snowfall_cm=before.get("snowfall_cm", 0.0) + np.cumsum(falls),
        fresh_snow_cm=scan(before.get("fresh_snow_cm", 0.0), kept, falls),
        slush=smoothstep(*_SLUSHY_THAW_MM_H, thaw),
        natural_frost=level("natural_frost", riming / _FROST_H, frost_loss),
        ice=level("ice", above(-air.temperature) / _ICE_C_H, warmth_c / _ICE_C_H),
        roof_melt=roof_melt,
        natural_icicles=level(
            "natural_icicles", roof_melt * freezing / _ICICLE_H, warmth_c / _ICICLES_MELT_C_H
        ),
    )
