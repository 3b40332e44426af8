"""From lux to Blender's units: the adaptation curve, and the light of the sky and the clouds."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..clouds.kinds import storminess
from ..scene.stage import Look
from ..state import State
from ..timeline.weather import cloud_transmission
from .ephemeris import direction, refracted
from .illuminance import NIGHT_SKY_LUX, SUN_LUX, Daylight, daylight, moon_lux
from .table import LUMINANCE
from .warmth import warmth

NOON_LUX = 100_000.0  # at exposure 0 this lights an 18% card to 0.18
UNITS_PER_LUX = math.pi / NOON_LUX
NIGHT_BLUE = np.array([0.62, 1.02, 1.92])  # how the dark-adapted eye remembers moonlight
_MOON_ROCK = np.array([1.08, 1.0, 0.8])
_AIRGLOW = np.array([0.5, 1.0, 2.5])
_SODIUM_AND_LED = np.array([1.45, 0.92, 0.48])
_CITY_SKY_LUX = 0.15
_DECK_GREY = np.array([0.94, 1.0, 1.14])
_STORM_SLATE = np.array([0.89, 1.01, 1.2])
FLASH_COLOR = np.array([0.9, 0.97, 1.5])
GROUND_ALBEDO = np.array([0.125, 0.125, 0.09])
SNOW_ALBEDO = 0.75
_WET_GROUND_DARKENING = 0.4
# Of its beam, moved to the sky: true moon shadows render as holes, and a low moon as a sunrise.
_MOON_FILL, _LOW_MOON_DEG = (0.35, 0.92), (30.0, 5.0)
_DECK_WARMING = 0.5  # the rest of its light is the blue sky's
_NIGHT_FALLS_LUX = (30.0, 0.1)
SKY_CLOSES_COVER = (1.0, 0.75)
_LOW_SUN_DEG = (30.0, 3.0)
_LOW_SUN_VIVIDNESS, _VIVID_FROM_DEG = 0.22, (-6.0, 0.0)
BLACK = 1e-30  # the least radiance to divide by


class Body(NamedTuple):
    """The sun or the moon."""

    direction: Array  # apparent, as east, north and up
    outside: Array  # RGB irradiance above the air, in Blender's units
    air: Daylight

    @property
    def beam(self) -> Array:
        return np.asarray(self.outside * self.air.beam)

    @property
    def sky(self) -> Array:
        """The factor on its slice of the sky table."""
        return self.outside * self.air.sky


class Light(NamedTuple):
    """RGB values are in Blender's units, before the artist's gain and tint."""

    scale: float  # Blender's units per lux
    sun: Body
    moon: Body
    airglow: Array  # radiance of the moonless sky
    town_glow: Array
    sky_radiance: Array  # mean, of the clear sky
    level: Array  # irradiance on level ground under a clear sky
    deck_radiance: Array  # mean, of the underside of a closed deck
    ground_radiance: Array
    seen: float  # the camera sees the sky this much darker than it lights the scene
    night: float  # 0 by day, 1 at night
    vividness: float  # for `vivid`
    warmth: Array  # the artist's, on all that the sun lights but the blue sky


def open_sky(state: State) -> float:
    """1 while the sun can get through, and 0 under a closed deck."""
    return float(smoothstep(*SKY_CLOSES_COVER, state.cloud_cover))


def overcast(state: State) -> float:
    """How far the light is the cloud deck's, and not the clear sky's."""
    return state.cloud_cover**3


_DARKENING_STOPS, _DARKENING_SHAPE = 7.0, 1.5  # the scale and shape of a Weibull curve


def stops_under_noon(lux: float, night_stops: float) -> float:
    """How dark the picture gets: little at first, half of the way by sunset, then levelling."""
    stops = math.log2(NOON_LUX / lux)
    if stops <= 0:
        return 0.0
    return min(night_stops * -math.expm1(-((stops / _DARKENING_STOPS) ** _DARKENING_SHAPE)), stops)


def light(state: State, look: Look) -> Light:
    sun_air, moon_air = daylight(state.sun_elevation), daylight(state.moon_elevation)
    moonlight = moon_lux(state.moon_illuminated)
    town_lux = _CITY_SKY_LUX * look["light_pollution"] ** 3
    clear_lux = SUN_LUX * sun_air.level + moonlight * moon_air.level + NIGHT_SKY_LUX + town_lux
    night = log_smoothstep(*_NIGHT_FALLS_LUX, clear_lux)
    adapted = look["adaptation"]
    moon_air = _as_remembered(moon_air, state.moon_elevation, night * adapted)
    warm = warmth(look["sun_temperature_k"])
    sun_air = sun_air._replace(beam=sun_air.beam * warm)

    moon_glare = _MOON_GLARE_SHARE * smoothstep(*_GLARES_DEG, state.moon_elevation)
    moon_glare *= moonlight * float(moon_air.beam @ LUMINANCE) * open_sky(state)
    moon_glare = min(moon_glare, _MOST_MOON_GLARE * clear_lux)
    stops = _adaptation_stops(state, look, clear_lux + moon_glare, night)
    scale = UNITS_PER_LUX * 2 ** (stops * adapted)

    sun = _body(state.sun_azimuth, state.sun_elevation, np.full(3, SUN_LUX * scale), sun_air)
    moon_color = mix(_MOON_ROCK, NIGHT_BLUE, night * adapted) * (moonlight * scale)
    moon = _body(state.moon_azimuth, state.moon_elevation, moon_color, moon_air)
    airglow = _AIRGLOW * (NIGHT_SKY_LUX * scale / math.pi)
    town_glow = _SODIUM_AND_LED * (town_lux * scale / math.pi)
    sky = (sun.sky * sun_air.sky_color + moon.sky * moon_air.sky_color) / math.pi
    sky = sky + airglow + town_glow
    level = sky * math.pi + sun.beam * sun.direction[2] + moon.beam * moon.direction[2]

    warm = warm ** (1 - night)
    deck = _deck_radiance(state, look, level) * warm**_DECK_WARMING
    soil = GROUND_ALBEDO * (1 - _WET_GROUND_DARKENING * state.wetness)
    ground = mix(soil, SNOW_ALBEDO, state.snow_cover) * mix(level / math.pi, deck, overcast(state))

    sky_share = math.pi * float(sky @ LUMINANCE) / float(level @ LUMINANCE)
    seen = 1 / (1 + _graduated_filter(state, sky_share) * adapted)
    low_sun = smoothstep(*_LOW_SUN_DEG, state.sun_elevation)
    risen = smoothstep(*_VIVID_FROM_DEG, state.sun_elevation)
    vividness = _LOW_SUN_VIVIDNESS * low_sun * risen * adapted
    return Light(
        scale, sun, moon, airglow, town_glow, sky, level, deck, ground, seen, night, vividness, warm
    )


_GLARE_SHARE, _GLARES_DEG = 0.19, (42.0, 8.0)  # of the beam
_MOON_GLARE_SHARE, _MOST_MOON_GLARE = 0.35, 0.15  # the second keeps night near its stops
_DUSK_LUX = 300.0
# The share of the lost stops that the eye makes up, at noon and at dusk.
_CLOUD_MADE_UP, _STORM_MADE_UP = (0.85, 1.0), (0.32, 0.9)
_WET_NIGHT_STOPS, _WET_NIGHT_RAIN = 0.8, (0.0, 0.5)  # a wet night must stay readable


def _adaptation_stops(state: State, look: Look, clear_lux: float, night: float) -> float:
    """How far the eye opens, from noon."""
    # A low sun glares on walls and clouds while the ground is already dim, so it is metered too.
    glare = _GLARE_SHARE * smoothstep(*_GLARES_DEG, state.sun_elevation) * open_sky(state)
    beam = float(daylight(state.sun_elevation).beam @ LUMINANCE)
    metered_lux = clear_lux + glare * SUN_LUX * beam
    stops = math.log2(NOON_LUX / metered_lux) - stops_under_noon(metered_lux, look["night_stops"])
    # The eye makes up for most of the cloud by day, less of a storm, and more as the light goes.
    dusk = log_smoothstep(NOON_LUX, _DUSK_LUX, clear_lux)
    dry, wet = (math.log2(cloud_transmission(state.cloud_cover, r)) for r in (0.0, state.rain))
    snowy = state.snow_share * overcast(state)  # grey snow looks underexposed
    stops = max(stops, 0.0) - dry * mix(*_CLOUD_MADE_UP, max(dusk, snowy))
    stops += (dry - wet) * mix(*_STORM_MADE_UP, max(dusk, snowy))
    return float(stops + _WET_NIGHT_STOPS * night * smoothstep(*_WET_NIGHT_RAIN, state.rain))


_DECK_KEEPS_COLOR, _BLUE_HOUR_DEG = (0.1, 0.5), (0.0, -6.0)  # by day and after dusk
_DECK_FLASH_RADIANCE = 0.034


def _deck_radiance(state: State, look: Look, level: Array) -> Array:
    """Cloud mixes the light's colours to grey, but passes on the blue of dusk and night."""
    grey = mix(_DECK_GREY, _STORM_SLATE, storminess(state.cloud_type)) * float(level @ LUMINANCE)
    kept = mix(*_DECK_KEEPS_COLOR, smoothstep(*_BLUE_HOUR_DEG, state.sun_elevation))
    deck = mix(grey, level, kept) * (float(cloud_transmission(1.0, state.rain)) / math.pi)
    return np.asarray(
        deck + FLASH_COLOR * (_DECK_FLASH_RADIANCE * state.flash * look["flash_gain"])
    )


_NIGHT_FILTER, _LOW_SUN_FILTER, _STORM_FILTER = 8.0, 1.3, 1.9
_TWILIGHT_ENDS_LUX = (2.0, 0.003)
_AFTERGLOW_DEG = (-14.0, -7.0)
_OVERCAST_SKY_SHARE, _MOST_SKY_SHARE = 0.2, 0.75  # of the light on level ground
_CLOUDBURST_FILTER_SHARE, _RAIN_EASING = 0.15, 0.7


def _graduated_filter(state: State, clear_sky_share: float) -> float:
    """How much to hold back a sky that would pale once the ground is exposed for."""
    elevation, clear = state.sun_elevation, open_sky(state)
    night = log_smoothstep(*_TWILIGHT_ENDS_LUX, SUN_LUX * daylight(elevation).level)
    sky_share = min(mix(clear_sky_share, _OVERCAST_SKY_SHARE, overcast(state)), _MOST_SKY_SHARE)
    low_sun = smoothstep(*_LOW_SUN_DEG, elevation) * smoothstep(*_AFTERGLOW_DEG, elevation)
    # Rain is left darker already, and a snowy sky should be as white as the ground.
    rainless = mix(1.0, _CLOUDBURST_FILTER_SHARE, state.rain**_RAIN_EASING)
    deck = (1 - clear) * (1 - night) * rainless * (1 - state.snow_share)
    return float(
        _NIGHT_FILTER * night * sky_share
        + _LOW_SUN_FILTER * low_sun * clear
        + _STORM_FILTER * deck * storminess(state.cloud_type)
    )


def log_smoothstep(low: float, high: float, value: float) -> float:
    """`smoothstep` by ratios, for what spans many orders of magnitude."""
    return float(smoothstep(math.log(low), math.log(high), math.log(value)))


def vivid(color: Array, vividness: float) -> Array:
    """Deeper in colour. A view transform greys what is bright, and the eye does not."""
    return np.asarray(color * (color / max(float(color @ LUMINANCE), BLACK)) ** vividness)


def _as_remembered(moon: Daylight, elevation: float, share: float) -> Daylight:
    """The same light on level ground, with less of it in the beam, and that not reddened."""
    fill = share * mix(*_MOON_FILL, smoothstep(*_LOW_MOON_DEG, elevation))
    beam = mix(moon.beam, float(moon.beam @ LUMINANCE), share) * (1 - fill)
    return moon._replace(beam=beam, sky=mix(moon.sky, moon.level, fill))


def _body(azimuth: float, elevation: float, outside: Array, air: Daylight) -> Body:
    return Body(direction(azimuth, refracted(elevation)), outside, air)


def graded(look: Look, name: str) -> Array:
    """The artist's gain times tint for "sun", "moon" or "sky"."""
    return np.array([part * look[f"{name}_gain"] for part in look[f"{name}_tint"][:]])
