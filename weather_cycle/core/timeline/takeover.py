"""The values with which the controls of a mode would go on showing what is on screen."""

from ..clouds.high import natural_amount
from ..scene.stage import Look
from ..sky.daylight import Place, cycle_to_hour, hour_to_cycle
from ..state import State
from ..surfaces.season import share_of_year
from . import weather
from .clock import nearest_date

_SIMPLE, _DETAILED = weather.SIMPLE_CONTROLS, weather.DETAILED_CONTROLS
# For each mode, the controls that count with each of its values.
MODES: dict[str, dict[object, tuple[str, ...]]] = {
    "time_mode": {"CLOCK": ("hour",), "CYCLE": ("cycle",)},
    "weather_mode": {"SIMPLE": _SIMPLE, "DETAILED": _DETAILED},
    "climate": {"NONE": (*_SIMPLE, *_DETAILED, "wind_direction", "temperature")},
    "wetness_mode": {"MANUAL": ("wetness",)},
    "sun_manual": {True: ("sun_azimuth", "sun_elevation")},
    "moon_manual": {True: ("moon_azimuth", "moon_elevation")},
    "moon_phase_manual": {True: ("moon_phase",)},
    "cloud_type_manual": {True: ("cloud_type",)},
    "high_cloud_manual": {True: ("cirrus", "altocumulus")},
    "season_manual": {True: ("season",)},
}


def as_shown(name: str, state: State, look: Look) -> float:
    day = nearest_date(look["year"], look["month"], look["day"])
    place = Place(state.latitude, state.longitude, state.utc_offset_h)
    match name:
        case "hour":
            return cycle_to_hour(look["cycle"], day, place)
        case "cycle":
            return hour_to_cycle(look["hour"], day, place)
        case "weather":
            return 1 + state.rain if state.rain else state.cloud_cover
        case "wind":
            return float(weather.wind_from(state.wind_m_s))
        case "fog":
            falling = state.precipitation_mm_h, state.snow_share
            return weather.fog_from(state.visibility_m, *falling, state.wetness, look["rain_murk"])
        case "cirrus" | "altocumulus":
            return natural_amount(name, state.cloud_cover)
        case "season":
            return share_of_year(state)
    return float(getattr(state, name))
