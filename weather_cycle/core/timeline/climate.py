"""Automatic weather: a seeded function of world time, so that any day can be asked for alone."""

from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..sky import daylight
from .clock import DAY_S, HOUR_S
from .weather import DETAILED_CONTROLS, SIMPLE_CONTROLS, rain_from, wind_from

AUTOMATIC_CONTROLS = (*SIMPLE_CONTROLS, *DETAILED_CONTROLS, "wind_direction", "temperature")

_YEAR_S = 365.2422 * DAY_S
_NORTHERN_MIDSUMMER_S = 203 * DAY_S  # the warmest week, a month after the solstice
_WAVES = 32
_DRIZZLE_MM_H = 0.15


class Climate(NamedTuple):
    """Pairs are for winter, then summer."""

    number: int  # what a file stores
    label: str
    tooltip: str
    temperature: tuple[float, float]
    daily_swing: float  # °C from dawn to afternoon under a clear sky
    raining: tuple[float, float]  # share of the hours
    rain_mm_h: tuple[float, float]  # the mean while it falls
    clear: tuple[float, float]  # share of the hours
    convection: tuple[float, float]  # how much of its weather is afternoon showers
    wind_m_s: float
    wind_from: float


CLIMATES = {
    "OCEANIC": Climate(1, "Oceanic", "Mild and changeable, with frequent light rain",
        (5, 18), 9, (0.13, 0.08), (0.7, 1.1), (0.1, 0.14), (0.1, 0.35), 4.5, 240),
    "CONTINENTAL": Climate(2, "Continental", "Snowy winters, and warm summers with thunderstorms",
        (-8, 21), 13, (0.14, 0.05), (0.6, 1.6), (0.18, 0.2), (0.0, 0.55), 4.0, 270),
    "MEDITERRANEAN": Climate(3, "Mediterranean", "Dry, clear summers and showery winters",
        (10, 25), 12, (0.08, 0.008), (1.5, 2.0), (0.25, 0.65), (0.15, 0.4), 3.5, 290),
    "DESERT": Climate(4, "Desert", "Hot days, cold nights and hardly any rain",
        (13, 34), 17, (0.01, 0.003), (1.2, 3.0), (0.55, 0.72), (0.1, 0.6), 3.2, 320),
    "TROPICAL": Climate(5, "Tropical", "Heat all year, and heavy afternoon storms",
        (26, 28), 9, (0.035, 0.06), (2.8, 3.4), (0.06, 0.02), (0.7, 0.7), 2.5, 90),
    "POLAR": Climate(6, "Polar", "Wind, low cloud and light snow",
        (-22, 4), 4, (0.11, 0.1), (0.2, 0.35), (0.25, 0.06), (0.0, 0.0), 5.5, 70),
}  # fmt: skip


def automatic_weather(
    climate: Climate, seed: int, time_s: Array, place: daylight.Place
) -> dict[str, Array]:
    """The simple weather controls at those times."""

    def wander(stream: int, shortest_h: float, longest_h: float) -> Array:
        return _noise(time_s / HOUR_S, seed, stream, shortest_h, longest_h)

    north = np.where(np.asarray(place.latitude) < 0, -1, 1)
    summer = (1 + north * np.cos(2 * np.pi * (time_s - _NORTHERN_MIDSUMMER_S) / _YEAR_S)) / 2
    solar_hour = time_s / HOUR_S + place.longitude / 15
    afternoon = np.cos(2 * np.pi * (solar_hour - 15.5) / 24)

    # A score with a standard normal spread: fronts over days, showers over hours.
    fronts, convection = wander(0, 20, 200), mix(*climate.convection, summer)
    showers = 0.75 * wander(1, 3, 14) + 0.93 * afternoon
    passing = 0.93 * fronts + 0.37 * wander(2, 3, 16)
    unsettled = np.sqrt(1 - convection) * passing + np.sqrt(convection) * showers

    def score_above(shares: tuple[float, float]) -> Array:
        in_winter, in_summer = (NormalDist().inv_cdf(1 - share) for share in shares)
        return np.asarray(mix(in_winter, in_summer, summer))

    rains_from, clear_below = score_above(climate.raining), -score_above(climate.clear)
    closes_at = rains_from - mix(0.55, 0.1, convection)
    cover = np.clip((unsettled - clear_below) / (closes_at - clear_below), 0, 1)
    excess = np.maximum(unsettled - rains_from, 0) * (rains_from + 1)  # its mean is near 1
    rain_mm_h = mix(*climate.rain_mm_h, summer) * (excess**1.8 / 1.4)
    rain = rain_from(rain_mm_h + _DRIZZLE_MM_H * smoothstep(0.0, 0.1, excess))
    # An hour's total hides the peak of a shower, which is what a shot should show.
    rain = np.minimum(rain * (1 + 0.6 * convection * smoothstep(0.3, 0.6, rain)), 1)

    gale = 0.35 * wander(3, 6, 90) + 0.25 * unsettled + 0.12 * afternoon
    wind_m_s = climate.wind_m_s * np.exp(gale - 0.1)
    calm_dawn = smoothstep(-0.5, -1.0, afternoon) * smoothstep(2.6, 1.2, wind_m_s)
    humid = smoothstep(0.02, 0.1, mix(*climate.raining, summer))
    swing = climate.daily_swing / 2 * (1 - 0.7 * cover) * afternoon
    spell = wander(4, 60, 300) * min(0.6 + np.ptp(climate.temperature) / 8, 4)
    return {
        "weather": cover + rain,
        "wind": np.minimum(wind_from(wind_m_s), 1),
        "wind_direction": climate.wind_from + 55 * wander(5, 24, 200) - 25 * fronts,
        "fog": 0.7 * calm_dawn * humid,
        "temperature": mix(*climate.temperature, summer) + swing + spell - 2 * rain,
    }


def _noise(hours: Array, seed: int, stream: int, shortest_h: float, longest_h: float) -> Array:
    """Smooth, with unit variance, and never repeating."""
    spread, phases = _waves(seed, stream)
    periods_h = shortest_h * (longest_h / shortest_h) ** spread
    turns = hours[:, None] / periods_h + phases
    return np.asarray(np.sin(2 * np.pi * turns).sum(axis=1) * np.sqrt(2 / _WAVES))


@lru_cache(maxsize=64)
def _waves(seed: int, stream: int) -> Array:
    return np.random.default_rng([seed, stream]).random((2, _WAVES))
