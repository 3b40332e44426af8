"""The kinds of weather that a shot may call for. What it does not is left out of its shaders."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from .air.fog import THICKEST_HAZE_PER_M
from .controls import CONTROLS
from .sky.daylight import Place, cycle_to_time_s, sun_height
from .surfaces.cold import FROST_BELOW_C
from .timeline.clock import HOUR_S, midnight_s, nearest_date, utc_offset_h
from .timeline.weather import KOSCHMIEDER, THUNDER_FROM_RAIN, fog_from

Span = Callable[[str], tuple[float, float]]  # the least and the most of a control

_MISTLESS_M = KOSCHMIEDER / THICKEST_HAZE_PER_M
_MISTLESS_FOG = fog_from(_MISTLESS_M, 0.0)
_LYING_SNOW = ("snow_depth_cm", "initial_snow")
_DATE_AND_PLACE = ("year", "month", "day", "latitude", "longitude")
_LOWEST_SUN_DEG = 2.0  # the night sky shows from 0°, and this estimate is rough
_LONGEST_DAY = {"hour": 24.0, "cycle": 1.0}
_MOMENTS = 49


class Need(StrEnum):
    RAIN = "Rain"  # or falling snow
    LIGHTNING = "Lightning"
    COLD = "Cold"
    GROUND = "Wet or White Ground"
    MIST = "Mist"
    ROOMS = "Clear Rooms"
    MIRRORS = "Mirrors"
    NIGHT = "Night"
    HALO = "Halo"
    PATCHES = "Clearings or Banks"


class Contents(NamedTuple):
    """What a scene holds besides its controls."""

    has_cells: bool
    has_strikes: bool
    has_patches: bool
    has_mirrors: bool
    goes_indoors: bool
    gets_dark: bool


def needs_of(span: Span, scene: Contents) -> set[Need]:
    """It errs toward too many, and holds at every frame, whatever the render range."""

    def any_of(*controls: str, above: float = 0.0) -> bool:
        return any(span(name)[1] > above for name in controls)

    rain = scene.has_cells or any_of("weather", above=1) or any_of("precipitation_mm_h")
    storm = any_of("weather", above=1 + THUNDER_FROM_RAIN) or any_of("thunder")
    cold = span("temperature")[0] < FROST_BELOW_C or any_of("frost", *_LYING_SNOW)
    water = rain or any_of("wetness", "initial_wetness", "initial_puddles", *_LYING_SNOW)
    mist = water or any_of("fog", above=_MISTLESS_FOG) or span("visibility_m")[0] < _MISTLESS_M
    is_smoggy = span("clarity")[0] < CONTROLS["clarity"].default  # type: ignore[operator]
    murk = is_smoggy or any_of("smoke", "dust", "valley_fog_m")
    wanted = {
        Need.RAIN: rain,
        Need.LIGHTNING: storm or scene.has_cells or scene.has_strikes,
        Need.COLD: cold,
        Need.GROUND: water or cold,
        Need.MIST: mist,
        Need.ROOMS: mist or murk or scene.goes_indoors,
        Need.MIRRORS: water or scene.has_mirrors,
        Need.NIGHT: scene.gets_dark,
        Need.HALO: any_of("halo"),
        Need.PATCHES: scene.has_patches,
    }
    return {need for need, is_wanted in wanted.items() if is_wanted}


def may_get_dark(span: Span, time_mode: str, time_zone: str) -> bool:
    """It errs toward the dark wherever the date, the place or the clock runs on."""
    if span("sun_manual")[1] and span("sun_elevation")[0] < _LOWEST_SUN_DEG:
        return True
    clock = "hour" if time_mode == "CLOCK" else "cycle"
    (first, last), (least, most) = span(clock), zip(*map(span, _DATE_AND_PLACE), strict=True)
    if least != most or any(span("time_rate")) or not last - first < _LONGEST_DAY[clock]:
        return True
    day, (latitude, longitude) = nearest_date(*map(int, least[:3])), least[3:]
    place = Place(latitude, longitude, utc_offset_h(time_zone, day, longitude))
    moments, midnight = np.linspace(first, last, _MOMENTS), midnight_s(day, place.offset_h)
    if clock == "hour":
        times_s = midnight + moments * HOUR_S
    else:
        times_s = cycle_to_time_s(moments, midnight, place)
    return not sun_height(times_s, place).min() > np.sin(np.radians(_LOWEST_SUN_DEG))
