"""The curves from the simple controls to the physical ones, and the physics of rain."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..arrays import Alike, Numeric, smoothstep

KOSCHMIEDER = 3.912  # extinction times visibility, at a contrast threshold of 2%
CLEAR_VISIBILITY_M = 60_000.0
THICKEST_FOG_M = 50.0
CLOUDBURST_MM_H = 50.0
STORM_WIND_M_S = 25.0
THUNDER_FROM_RAIN = 0.75
MOST_FLASHES_A_MINUTE = 12.0
SIMPLE_CONTROLS = ("weather", "wind", "fog")
DETAILED_CONTROLS = ("cloud_cover", "precipitation_mm_h", "wind_m_s", "visibility_m", "thunder")


def precipitation_mm_h(rain: Numeric) -> Alike:
    return CLOUDBURST_MM_H * rain**2.5


def rain_from(precipitation: Numeric) -> Alike:
    """The inverse of `precipitation_mm_h`, held at 1."""
    return np.minimum(precipitation / CLOUDBURST_MM_H, 1.0) ** 0.4


def wind_m_s(wind: Numeric) -> Alike:
    """Linear in the Beaufort scale."""
    return STORM_WIND_M_S * wind**1.5


def wind_from(speed_m_s: Numeric) -> Alike:
    return (speed_m_s / STORM_WIND_M_S) ** (1 / 1.5)


def as_detailed(simple: Mapping[str, Any]) -> dict[str, Any]:
    """The physical controls that stand for whichever simple ones are given."""
    detailed = {}
    if "weather" in simple:
        rain = np.maximum(simple["weather"] - 1, 0)
        detailed["cloud_cover"] = np.minimum(simple["weather"], 1)
        detailed["precipitation_mm_h"] = precipitation_mm_h(rain)
        detailed["thunder"] = thunder(rain)
    if "weather" in simple or "fog" in simple:
        falling, snow = detailed.get("precipitation_mm_h", 0), simple.get("temperature", 10.0)
        detailed["visibility_m"] = visibility_m(simple.get("fog", 0), falling, snow_share(snow), 0)
    if "wind" in simple:
        detailed["wind_m_s"] = wind_m_s(simple["wind"])
    return detailed


def as_simple(detailed: Mapping[str, float]) -> dict[str, float]:
    """The nearest that the simple controls come: with them, rain closes the cover."""
    simple = {}
    falling = detailed.get("precipitation_mm_h", 0.0)
    if falling or "cloud_cover" in detailed:
        simple["weather"] = float(1 + rain_from(falling) if falling else detailed["cloud_cover"])
    if "wind_m_s" in detailed:
        simple["wind"] = min(wind_from(detailed["wind_m_s"]), 1.0)
    if "visibility_m" in detailed:
        simple["fog"] = fog_from(detailed["visibility_m"], falling)
    return simple


def falling_extinction_per_m(precipitation: Numeric, snow: Numeric) -> Alike:
    return 0.312e-3 * precipitation**0.67 * (1 + 4 * snow)


def visibility_m(
    fog: Numeric, precipitation: Numeric, snow: Numeric, wetness: Numeric, murk: Numeric = 1.0
) -> Alike:
    """Extinctions add: fog, falling drops or flakes, and vapour off wet ground."""
    air = KOSCHMIEDER / (CLEAR_VISIBILITY_M * (THICKEST_FOG_M / CLEAR_VISIBILITY_M) ** fog)
    falling = falling_extinction_per_m(precipitation, snow) * murk
    return KOSCHMIEDER / (air + falling + 0.5 * wetness * KOSCHMIEDER / CLEAR_VISIBILITY_M)


def fog_from(
    seen_m: float, precipitation: float, snow: float = 0.0, wetness: float = 0.0, murk: float = 1.0
) -> float:
    """The inverse of `visibility_m`, held from 0 to 1."""
    fogless_m = visibility_m(0.0, precipitation, snow, wetness, murk)
    thickness = np.log(1 + max(1 / seen_m - 1 / fogless_m, 0) * CLEAR_VISIBILITY_M)
    return min(float(thickness / np.log(CLEAR_VISIBILITY_M / THICKEST_FOG_M)), 1.0)


def mist(
    damp: Numeric, wind: Numeric, sun_height: Numeric, from_noon_h: Numeric, rain: Numeric
) -> Alike:
    """It gathers over wet ground after midnight in still air, and the morning sun burns it off."""
    small_hours = smoothstep(-12.0, -8.0, from_noon_h) * smoothstep(0.0, -2.0, from_noon_h)
    stillness = smoothstep(3.0, 0.7, wind) * smoothstep(0.2, 0.0, rain)
    return smoothstep(0.1, 0.7, damp) * stillness * small_hours * smoothstep(0.35, 0.08, sun_height)


def thunder(rain: Numeric) -> Alike:
    """Flashes a minute."""
    return MOST_FLASHES_A_MINUTE * np.maximum(rain - THUNDER_FROM_RAIN, 0) / (1 - THUNDER_FROM_RAIN)


def snow_share(temperature: Numeric) -> Alike:
    """All snow at 0 °C, all rain at 2 °C, sleet between."""
    return smoothstep(2.0, 0.0, temperature)


def median_drop_mm(precipitation: Numeric) -> Alike:
    """By volume, in the Marshall-Palmer distribution. Never finer than drizzle."""
    return 3.67 / 4.1 * np.maximum(precipitation, 0.05) ** 0.21


def fall_speed_m_s(diameter_mm: Numeric) -> Alike:
    """Atlas's fit to the measurements of Gunn and Kinzer."""
    return 9.65 - 10.3 * np.exp(-0.6 * diameter_mm)


def cloud_transmission(cover: Numeric, rain: Numeric) -> Alike:
    """The share of clear-sky light that reaches the ground: Kasten and Czeplak, less in a storm."""
    return (1 - 0.72 * cover**3.4) * (1 - 0.8 * smoothstep(0.0, 1.0, rain) * cover**2)
