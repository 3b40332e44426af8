"""The time and the weather in words, for the panel."""

import math
from datetime import timedelta

from ..sky.daylight import SUNRISE_ELEVATION, Place, day_after, sun_height
from ..state import State
from .clock import midnight_s, to_datetime

_PHASES = (
    "New moon", "Waxing crescent", "First quarter", "Waxing gibbous",
    "Full moon", "Waning gibbous", "Last quarter", "Waning crescent",
)  # fmt: skip
_FOG_BELOW_M = 1000.0
_POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def clock_text(state: State) -> str:
    local = state.utc + timedelta(hours=state.utc_offset_h, seconds=30)
    hours, minutes = divmod(round(abs(state.utc_offset_h) * 60), 60)
    zone = f"{'-' if state.utc_offset_h < 0 else '+'}{hours}" + (
        f":{minutes:02}" if minutes else ""
    )
    return f"{local:%H:%M}, {local.day} {local:%b %Y}, UTC{zone}"


def daylight_text(state: State) -> str:
    offset = timedelta(hours=state.utc_offset_h)
    place = Place(state.latitude, state.longitude, state.utc_offset_h)
    day = day_after(midnight_s((state.utc + offset).date(), state.utc_offset_h), place)
    if day.polar:
        up = sun_height(day.noon_s, place) > math.sin(math.radians(SUNRISE_ELEVATION))
        return "The sun does not set" if up else "The sun does not rise"
    rise, end = (to_datetime(float(each) + 30) + offset for each in (day.sunrise_s, day.sunset_s))
    return f"Rises {rise:%H:%M}, sets {end:%H:%M}"


def moon_text(state: State) -> str:
    return f"{_PHASES[round(state.moon_phase * 8) % 8]}, {state.moon_illuminated:.0%}"


def weather_text(state: State) -> str:
    if state.precipitation_mm_h > 0:
        kind = "Snow" if state.snow_share > 0.5 else "Rain"
        return f"{kind} {state.precipitation_mm_h:.1f} mm/h, {state.wind_m_s:.0f} m/s"
    if state.visibility_m < _FOG_BELOW_M:
        return f"Fog {state.visibility_m:.0f} m, {state.wind_m_s:.0f} m/s"
    return f"{state.cloud_cover:.0%} cloud, {state.wind_m_s:.0f} m/s"


def wind_text(state: State) -> str:
    point = _POINTS[round(state.wind_direction / 45) % 8]
    return f"{state.wind_m_s:.0f} m/s from the {point}" if state.wind_m_s >= 0.5 else "Calm"
