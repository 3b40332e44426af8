"""What the world shader needs at one frame, apart from the shapes of the clouds."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..scene.stage import Look, Stage
from ..state import State
from ..timeline.clock import DAY_S
from .ephemeris import J2000_S, direction
from .lamps import DISC_WIDTH
from .light import Light, graded
from .table import LUMINANCE, beam_transmittance

_OBLIQUITY = math.radians(23.4393)
_PRECESSION_PER_DAY = math.radians(50.29 / 3600 / 365.25)
_DISC_SOLID_ANGLE = math.pi * (DISC_WIDTH / 2) ** 2
# The discs light nothing. Held to these, they keep their colour and detail on the screen.
_BRIGHTEST_SUN, _BRIGHTEST_MOON = 400.0, 2.2
_BANK_SLATE = np.array([0.56, 0.7, 1.0])
_CLOUDS_LOSE_THE_SUN_DEG = -6.5


class Sky(NamedTuple):
    """Directions are east, north and up. Colours include the artist's gain and tint."""

    north: float  # radians
    eye_km: Array
    seen: float
    sun_direction: Array
    sun_slice: float
    sun_sky: Array
    sun_disc: Array
    sun_flattening: float
    moon_direction: Array
    moon_slice: float
    moon_sky: Array
    moon_disc: Array
    moon_radius: float
    moon_light: Array  # toward the sun, from the moon
    moon_pole: Array
    earthshine: float
    airglow: Array
    town_glow: Array
    equinox: Array  # the x and z axes of the star catalogue
    pole: Array
    stars: Array
    star_radius: float
    milky_way: float
    key_direction: Array  # of the body that lights the clouds
    key_light: Array  # above the air
    ambient: Array
    deck: Array
    ground: Array
    daylight: Array  # 1 at noon: the tint of a user's own cloud picture
    rainbow: Array
    rain_shafts: float
    shaft_color: Array
    aureole: float  # the glow round the sun, against its disc
    vividness: float
    bank_color: Array
    upwind: Array  # east and north
    coming_bank: float  # how much of the sky a storm hides, upwind
    going_bank: float  # and behind the rainbow


def sky(state: State, look: Look, stage: Stage, light: Light) -> Sky:
    tint = graded(look, "sky")
    # An exact zero lets Cycles leave out what is too faint to see.
    after_sunset = tint * smoothstep(0.0, -3.0, state.sun_elevation)
    sun, moon = light.sun, light.moon
    equinox, pole, ecliptic_pole = _celestial_axes(state)
    key = sun if state.sun_elevation > _CLOUDS_LOSE_THE_SUN_DEG else moon
    handed_over = smoothstep(0.0, 1.5, abs(state.sun_elevation - _CLOUDS_LOSE_THE_SUN_DEG))
    unveiled = smoothstep(1.0, 0.9, state.cloud_cover)

    # Per area of lit surface the moon is brightest when full; the crescent has a third of that.
    moon_surface = 0.34 * light.scale * mix(0.3, 1.0, state.moon_illuminated**3)
    # In true ratios no star would show beside a readable landscape, so they are lifted with it.
    darkness = light.scale * 0.001 / math.pi
    stars = darkness ** mix(1.0, 0.5, look["adaptation"]) * smoothstep(
        -3.0, -9.0, state.sun_elevation
    )
    stars *= look["star_gain"] * unveiled
    bow = smoothstep(0.02, 0.25, state.departing_rain) * smoothstep(0.98, 0.75, state.cloud_cover)
    in_sight = smoothstep(3000.0, 14_000.0, state.visibility_m)
    daylight_levels = (light.sky_radiance @ LUMINANCE, 0.3 * light.deck_radiance @ LUMINANCE)
    return Sky(
        north=math.radians(stage.north),
        eye_km=stage.eye_m / 1000,
        seen=light.seen,
        sun_direction=sun.direction,
        sun_slice=sun.air.slice,
        sun_sky=sun.sky * tint,
        sun_disc=_disc(float(sun.outside[0]), sun.direction, _BRIGHTEST_SUN)
        * (graded(look, "sun") * unveiled),
        sun_flattening=1 + 0.2 * math.exp(-max(state.sun_elevation + 0.5, 0.0) / 2),
        moon_direction=moon.direction,
        moon_slice=moon.air.slice,
        moon_sky=moon.sky * after_sunset,
        moon_disc=_disc(moon_surface, moon.direction, _BRIGHTEST_MOON)
        * (graded(look, "moon") * unveiled),
        moon_radius=DISC_WIDTH / 2 * look["moon_size"],
        moon_light=_toward_sun(state, look, light, ecliptic_pole),
        moon_pole=ecliptic_pole,
        earthshine=0.02 * (1 - state.moon_illuminated) ** 2 * light.night,
        airglow=light.airglow * after_sunset,
        town_glow=light.town_glow * after_sunset,
        equinox=equinox,
        pole=pole,
        stars=tint * stars,
        star_radius=min(max(0.62 * stage.pixel_angle, 1e-4), 2e-3),
        milky_way=darkness * light.seen * look["star_gain"] * unveiled * (stars > 0),
        key_direction=key.direction,
        key_light=key.outside
        * tint
        * (handed_over * mix(1.0, 1.7, light.night * look["adaptation"])),
        ambient=light.sky_radiance * tint,
        deck=light.deck_radiance * tint,
        ground=light.ground_radiance * tint,
        daylight=mix(light.level / math.pi, light.deck_radiance, state.cloud_cover**3) * tint,
        rainbow=sun.beam * tint * (0.04 * bow * look["rainbow_gain"]),
        rain_shafts=smoothstep(0.0, 0.25, max(state.rain, 0.6 * state.departing_rain))
        * smoothstep(0.2, 0.6, state.cloud_cover)
        * in_sight,
        shaft_color=mix(1.1 * light.sky_radiance, 0.5 * light.deck_radiance, state.cloud_cover**3)
        * tint
        * light.seen,
        aureole=0.22,
        vividness=light.vividness,
        bank_color=_BANK_SLATE * mix(*daylight_levels, state.cloud_cover**3) * tint * light.seen,
        upwind=direction(state.wind_direction, 0.0)[:2],
        coming_bank=smoothstep(0.0, 0.45, state.approaching_rain - state.rain) * in_sight,
        going_bank=bow * smoothstep(-3.0, 3.0, state.sun_elevation) * in_sight,
    )


def _disc(outside: float, toward: Array, brightest: float) -> Array:
    elevation = math.degrees(math.asin(toward[2]))
    if elevation < -6:
        return np.zeros(3)
    through = beam_transmittance(max(elevation, 0.0) + 0.4)
    through = np.maximum(through, through[0] * np.array([1, 0.2, 0.04]))
    radiance = through * (outside / _DISC_SOLID_ANGLE)
    # The limit falls with the beam, so that a setting disc shows its colour.
    limit = brightest * min(float(through @ LUMINANCE) * 1.3, 1.0) ** (
        0.6 if brightest > 10 else 0.3
    )
    return np.asarray(radiance / (1 + float(radiance @ LUMINANCE) / limit))


def _celestial_axes(state: State) -> tuple[Array, Array, Array]:
    """The equinox, the pole and the ecliptic's pole of J2000, as east, north and up."""
    turn, lat = math.radians(state.sidereal_angle), math.radians(state.latitude)
    sin_t, cos_t, sin_l, cos_l = math.sin(turn), math.cos(turn), math.sin(lat), math.cos(lat)
    from_equator = np.array(
        [
            [-sin_t, cos_t, 0],
            [-sin_l * cos_t, -sin_l * sin_t, cos_l],
            [cos_l * cos_t, cos_l * sin_t, sin_l],
        ]
    )
    sin_o, cos_o = math.sin(_OBLIQUITY), math.cos(_OBLIQUITY)
    from_ecliptic = from_equator @ np.array([[1, 0, 0], [0, cos_o, -sin_o], [0, sin_o, cos_o]])
    slip = (state.utc.timestamp() - J2000_S) / DAY_S * _PRECESSION_PER_DAY
    sin_s, cos_s = math.sin(slip), math.cos(slip)
    axes = np.array([[cos_s, sin_s, 0], [-sin_s * sin_o, cos_s * sin_o, cos_o], [0, 0, 1]])
    equinox, pole, ecliptic_pole = axes @ from_ecliptic.T
    return equinox, pole, ecliptic_pole


def _toward_sun(state: State, look: Look, light: Light, ecliptic_pole: Array) -> Array:
    """The direction that gives the moon its phase, with the lit limb toward the sun."""
    moon, sun = light.moon.direction, light.sun.direction
    if look["moon_phase_manual"] or look["moon_manual"] or look["sun_manual"]:
        west = np.cross(moon, ecliptic_pole)
        limb = west if state.moon_phase < 0.5 else -west
    else:
        limb = sun - moon * (sun @ moon)
    facing = 1 - 2 * state.moon_illuminated
    sideways = math.sqrt(max(1 - facing**2, 0.0)) / max(math.sqrt(limb @ limb), 1e-9)
    return np.asarray(moon * facing + limb * sideways)
