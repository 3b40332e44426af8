"""From lux to Blender's units: the adaptation curve, and the light of the sky and the clouds."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..scene.stage import Look
from ..state import State
from ..timeline.weather import cloud_transmission
from .ephemeris import direction, refracted
from .illuminance import NIGHT_SKY_LUX, SUN_LUX, Daylight, daylight, moon_lux
from .table import LUMINANCE

NOON_LUX = 100_000.0  # at exposure 0 this lights an 18% card to 0.18
UNITS_PER_LUX = math.pi / NOON_LUX
NIGHT_BLUE = np.array([0.62, 1.02, 1.92])  # how the dark-adapted eye remembers moonlight
_MOON_ROCK = np.array([1.08, 1.0, 0.8])
_AIRGLOW = np.array([0.5, 1.0, 2.5])
_SODIUM_AND_LED = np.array([1.45, 0.92, 0.48])
_CITY_SKY_LUX = 0.15
_DECK_GREY = np.array([0.94, 1.0, 1.14])
_STORM_SLATE = np.array([0.82, 1.02, 1.33])
FLASH_COLOR = np.array([0.9, 0.97, 1.5])
GROUND_ALBEDO = np.array([0.125, 0.125, 0.09])
SNOW_ALBEDO = 0.75
_LOW_SUN_VIVIDNESS = 0.45
_MOON_FILL = 0.35  # of its beam, moved to the sky: true moon shadows render as holes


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


def stops_under_noon(lux: float, night_stops: float) -> float:
    """How dark the picture gets: little at first, half of the way by sunset, then levelling."""
    stops = math.log2(NOON_LUX / lux)
    if stops <= 0:
        return 0.0
    return min(night_stops * -math.expm1(-((stops / 7.0) ** 1.5)), stops)


def light(state: State, look: Look) -> Light:
    sun_air, moon_air = daylight(state.sun_elevation), daylight(state.moon_elevation)
    moonlight = moon_lux(state.moon_illuminated)
    town_lux = _CITY_SKY_LUX * look["light_pollution"] ** 3
    clear_lux = SUN_LUX * sun_air.level + moonlight * moon_air.level + NIGHT_SKY_LUX + town_lux
    night = smoothstep(math.log(30), math.log(0.1), math.log(clear_lux))
    adapted = look["adaptation"]
    moon_air = _filled(moon_air, _MOON_FILL * night * adapted)

    # A low sun glares on walls and clouds while the ground is already dim, so it is metered too.
    open_sky = smoothstep(1.0, 0.75, state.cloud_cover)
    glare = 0.19 * smoothstep(42.0, 8.0, state.sun_elevation) * open_sky
    metered_lux = clear_lux + glare * SUN_LUX * float(sun_air.beam @ LUMINANCE)
    stops = math.log2(NOON_LUX / metered_lux) - stops_under_noon(metered_lux, look["night_stops"])
    # The eye makes up for most of the cloud by day, less of a storm, and more as the light goes.
    dusk = smoothstep(math.log(NOON_LUX), math.log(300), math.log(clear_lux))
    dry, wet = (math.log2(cloud_transmission(state.cloud_cover, r)) for r in (0.0, state.rain))
    snowy = state.snow_share * state.cloud_cover**3  # grey snow looks underexposed
    stops = max(stops, 0.0) - dry * mix(0.85, 1.0, max(dusk, snowy))
    stops += (dry - wet) * mix(0.32, 0.9, max(dusk, snowy))
    stops += 0.8 * night * smoothstep(0.0, 0.5, state.rain)  # a wet night must stay readable
    scale = UNITS_PER_LUX * 2 ** (stops * adapted)

    sun = _body(state.sun_azimuth, state.sun_elevation, np.full(3, SUN_LUX * scale), sun_air)
    moon_color = mix(_MOON_ROCK, NIGHT_BLUE, night * adapted) * (moonlight * scale)
    moon = _body(state.moon_azimuth, state.moon_elevation, moon_color, moon_air)
    airglow = _AIRGLOW * (NIGHT_SKY_LUX * scale / math.pi)
    town_glow = _SODIUM_AND_LED * (town_lux * scale / math.pi)
    sky = (sun.sky * sun_air.sky_color + moon.sky * moon_air.sky_color) / math.pi
    sky = sky + airglow + town_glow
    level = sky * math.pi + sun.beam * sun.direction[2] + moon.beam * moon.direction[2]

    level_luminance = float(level @ LUMINANCE)
    grey = mix(_DECK_GREY, _STORM_SLATE, smoothstep(3.0, 4.0, state.cloud_type)) * level_luminance
    # Cloud mixes the light's colours to grey, but passes on the blue of dusk and night.
    deck = mix(grey, level, mix(0.1, 0.5, smoothstep(0.0, -6.0, state.sun_elevation)))
    deck = deck * (float(cloud_transmission(1.0, state.rain)) / math.pi)
    deck = deck + FLASH_COLOR * (0.04 * state.flash * look["flash_gain"])
    albedo = mix(GROUND_ALBEDO * (1 - 0.4 * state.wetness), SNOW_ALBEDO, state.snow_cover)
    ground = albedo * mix(level / math.pi, deck, state.cloud_cover**3)

    sky_share = mix(math.pi * float(sky @ LUMINANCE) / level_luminance, 0.2, state.cloud_cover**3)
    seen = 1 / (1 + _graduated_filter(state, sky_share, open_sky) * adapted)
    low_sun = smoothstep(30.0, 3.0, state.sun_elevation)
    vividness = _LOW_SUN_VIVIDNESS * low_sun * smoothstep(-6.0, 0.0, state.sun_elevation) * adapted
    return Light(
        scale, sun, moon, airglow, town_glow, sky, level, deck, ground, seen, night, vividness
    )


def _graduated_filter(state: State, sky_share: float, open_sky: float) -> float:
    """How much to hold back a sky that would pale once the ground is exposed for."""
    elevation = state.sun_elevation
    night = smoothstep(math.log(2), math.log(0.003), math.log(SUN_LUX * daylight(elevation).level))
    low_sun = smoothstep(30.0, 3.0, elevation) * smoothstep(-14.0, -7.0, elevation)
    # Rain is left darker already, and a snowy sky should be as white as the ground.
    deck = (1 - open_sky) * (1 - night) * mix(1.0, 0.15, state.rain**0.7) * (1 - state.snow_share)
    storm = deck * smoothstep(3.0, 4.0, state.cloud_type)
    return float(8 * night * min(sky_share, 0.75) + 1.3 * low_sun * open_sky + 1.9 * storm)


def vivid(color: Array, vividness: float) -> Array:
    """Deeper in colour. A view transform greys what is bright, and the eye does not."""
    return np.asarray(color * (color / max(float(color @ LUMINANCE), 1e-30)) ** vividness)


def _filled(air: Daylight, share: float) -> Daylight:
    """The same light on level ground, with less of it in the beam."""
    return air._replace(beam=air.beam * (1 - share), sky=mix(air.sky, air.level, share))


def _body(azimuth: float, elevation: float, outside: Array, air: Daylight) -> Body:
    return Body(direction(azimuth, refracted(elevation)), outside, air)


def graded(look: Look, name: str) -> Array:
    """The artist's gain times tint for "sun", "moon" or "sky"."""
    return np.array([part * look[f"{name}_gain"] for part in look[f"{name}_tint"][:]])
