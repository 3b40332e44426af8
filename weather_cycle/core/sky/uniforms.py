"""What the world shader needs at one frame, apart from the shapes of the clouds."""

import math
from typing import NamedTuple

import numpy as np

from ..air.murk import Murk
from ..arrays import Array, mix, smoothstep
from ..clouds.fronts import in_sight
from ..scene.stage import Look, Stage
from ..state import State
from ..timeline.clock import DAY_S
from .contrast import Contrast, contrast
from .ephemeris import J2000_S
from .illuminance import FULL_MOON_LUX, NIGHT_SKY_LUX
from .lamps import DISC_WIDTH
from .light import Light, graded, overcast
from .table import LUMINANCE, beam_transmittance

_OBLIQUITY = math.radians(23.4393)
_PRECESSION_PER_DAY = math.radians(50.29 / 3600 / 365.25)
_DISC_SOLID_ANGLE = math.pi * (DISC_WIDTH / 2) ** 2
_SIDEREAL_DAY_S = 86_164.1
_TINY_LENGTH = 1e-9

# Edges of fades, by the sun's elevation.
_NIGHT_SKY_SHOWS_DEG, _STARS_SHOW_DEG = (0.0, -3.0), (-3.0, -9.0)
_CLOUDS_LOSE_THE_SUN_DEG, _HANDOVER_DEG = -6.5, 1.5
_NIGHT_CLOUD_LIFT = 1.7
_WHITE_CLOUD = np.array([0.95, 1.0, 1.1])  # a camera balances a high sun's beam to white
_VEILED_COVER = (1.0, 0.9)

_AUREOLE = 0.42
_CRESCENT_BRIGHTNESS = 0.3  # for each area of lit surface, against the full moon's
_EARTHSHINE = 0.02
_STAR_LIFT_EXPONENT = 0.5
# A star's radius is a share of the frame, as a lens would blur it. Under a pixel it would twinkle,
# so in a small frame it is spread wider, and is as much fainter.
_STAR_RADIUS_FRAMES, _LEAST_STAR_PIXELS, _STAR_RADIUS_LIMITS_RAD = 0.62 / 1280, 0.62, (1e-4, 2e-3)
_USUAL_STAR_RAD, _BRIGHTEST_STAR_RAD = 6e-4, 4e-4  # behind a 28 mm lens; a longer one brightens

_BOW_RADIANCE, _BOW_RAIN, _BOW_COVER = 0.04, (0.02, 0.25), (0.98, 0.75)
_PASSED_RAIN_KM, _RAINING_HERE = 0.5, (0.0, 0.1)
_SHAFT_RAIN, _SHAFT_COVER, _DEPARTING_SHAFT_SHARE = (0.0, 0.25), (0.2, 0.6), 0.6
_SHAFT_OF_SKY, _SHAFT_OF_DECK = 1.1, 0.5
_RAIN_SLATE, _RAIN_OF_DECK = np.array([0.8, 0.95, 1.25]), 0.6
_SHINES_UNDER_A_STORM_DEG = (24.0, 12.0)
_ICE_INDEX = 1.31


class _Disc(NamedTuple):
    """The discs light nothing. Held to a limit, they keep their colour and detail on the screen."""

    brightest: float
    dimming: float  # an exponent: how closely the limit follows the beam


_SUN_DISC, _MOON_DISC = _Disc(400.0, 0.6), _Disc(2.2, 0.3)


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
    rain_color: Array  # of a storm cell's curtains
    bow_light: Array  # the rainbow in them
    rain_from_km: float  # how far off the rain begins that makes `rainbow`
    dog_shift_deg: float  # how far the sun dogs stand outside the halo
    contrast: Contrast
    trail_rad: float  # how far round the pole the stars have come


def sky(state: State, look: Look, stage: Stage, light: Light, murk: Murk, opening: float) -> Sky:
    tint = graded(look, "sky")
    # An exact zero lets Cycles leave out what is too faint to see.
    after_sunset = tint * smoothstep(*_NIGHT_SKY_SHOWS_DEG, state.sun_elevation)
    sun, moon = light.sun, light.moon
    equinox, pole, ecliptic_pole = _celestial_axes(state)
    key = sun if state.sun_elevation > _CLOUDS_LOSE_THE_SUN_DEG else moon
    from_handover = abs(state.sun_elevation - _CLOUDS_LOSE_THE_SUN_DEG)
    key_gain = smoothstep(0.0, _HANDOVER_DEG, from_handover)
    key_gain *= mix(1.0, _NIGHT_CLOUD_LIFT, light.night * look["adaptation"])
    key_tint = light.warmth * mix(1.0, _WHITE_CLOUD, look["adaptation"])
    unveiled = max(smoothstep(*_VEILED_COVER, state.cloud_cover), opening)

    fullness = mix(_CRESCENT_BRIGHTNESS, 1.0, state.moon_illuminated**3)
    moon_surface = FULL_MOON_LUX * light.scale * fullness
    # In true ratios no star would show beside a readable landscape, so they are lifted with it.
    darkness = light.scale * NIGHT_SKY_LUX / math.pi
    stars = darkness ** mix(1.0, _STAR_LIFT_EXPONENT, look["adaptation"])
    stars *= smoothstep(*_STARS_SHOW_DEG, state.sun_elevation)
    stars *= look["star_gain"] * unveiled
    star_radius, star_peak = _star_spot(stage)

    bow = smoothstep(*_BOW_RAIN, state.departing_rain) * smoothstep(*_BOW_COVER, state.cloud_cover)
    bow_light = sun.beam * tint * (_BOW_RADIANCE * look["rainbow_gain"] * (not murk.per_m))
    under_base = smoothstep(*_SHINES_UNDER_A_STORM_DEG, state.sun_elevation)
    far_rain = max(state.rain, _DEPARTING_SHAFT_SHARE * state.departing_rain)
    shafts = smoothstep(*_SHAFT_RAIN, far_rain) * smoothstep(*_SHAFT_COVER, state.cloud_cover)
    clear, deck, closed = light.sky_radiance, light.deck_radiance, overcast(state)
    rain_luminance = mix(clear @ LUMINANCE, _RAIN_OF_DECK * deck @ LUMINANCE, closed)
    return Sky(
        north=math.radians(stage.north),
        eye_km=stage.eye_m / 1000,
        seen=light.seen,
        sun_direction=sun.direction,
        sun_slice=sun.air.slice,
        sun_sky=sun.sky * tint,
        sun_disc=_disc(float(sun.outside[0]), sun.direction, _SUN_DISC)
        * (graded(look, "sun") * light.warmth * unveiled * murk.disc_tint(sun.direction[2])),
        sun_flattening=_flattening(state.sun_elevation),
        moon_direction=moon.direction,
        moon_slice=moon.air.slice,
        moon_sky=moon.sky * after_sunset,
        moon_disc=_disc(moon_surface, moon.direction, _MOON_DISC)
        * (graded(look, "moon") * unveiled * murk.disc_tint(moon.direction[2])),
        moon_radius=DISC_WIDTH / 2 * look["moon_size"],
        moon_light=_toward_sun(state, look, light, ecliptic_pole),
        moon_pole=ecliptic_pole,
        earthshine=_EARTHSHINE * (1 - state.moon_illuminated) ** 2 * light.night,
        airglow=light.airglow * after_sunset,
        town_glow=light.town_glow * after_sunset,
        equinox=equinox,
        pole=pole,
        stars=tint * (stars * star_peak),
        star_radius=star_radius,
        milky_way=darkness * light.seen * look["star_gain"] * unveiled * (stars > 0),
        key_direction=key.direction,
        key_light=key.outside * tint * key_gain * key_tint,
        ambient=clear * tint,
        deck=deck * tint,
        ground=light.ground_radiance * tint,
        daylight=mix(light.level / math.pi, deck, closed) * tint,
        rainbow=bow_light * bow,
        rain_shafts=shafts * in_sight(state),
        shaft_color=mix(_SHAFT_OF_SKY * clear, _SHAFT_OF_DECK * deck, closed) * tint * light.seen,
        aureole=_AUREOLE,
        vividness=light.vividness,
        rain_color=_RAIN_SLATE * rain_luminance * tint,
        bow_light=bow_light * (smoothstep(*_BOW_COVER, state.cloud_cover) * under_base),
        rain_from_km=_PASSED_RAIN_KM * (1 - smoothstep(*_RAINING_HERE, state.rain)),
        dog_shift_deg=_dog_shift_deg(float(key.direction[2])),
        contrast=contrast(state, look, stage, light),
        trail_rad=_trail_rad(state, look),
    )


def _trail_rad(state: State, look: Look) -> float:
    built_s = state.world_time_s * look["trails_build_up"]
    length_s = math.copysign(max(abs(built_s), look["long_exposure_s"]), built_s or 1.0)
    return min(max(length_s / _SIDEREAL_DAY_S, -1.0), 1.0) * math.tau


def _dog_shift_deg(sine: float) -> float:
    """A slanting ray meets a flat crystal as if the ice were denser, by Bravais's law."""
    indices = (math.sqrt((_ICE_INDEX**2 - sine**2) / max(1 - sine**2, 1e-3)), _ICE_INDEX)
    slanting, level = (2 * math.asin(min(index / 2, 1.0)) for index in indices)
    return math.degrees(slanting - level)


def _star_spot(stage: Stage) -> tuple[float, float]:
    """Its radius, and its brightness against the usual."""
    smallest, largest = _STAR_RADIUS_LIMITS_RAD
    true = min(max(_STAR_RADIUS_FRAMES * stage.view_width, smallest), largest)
    drawn = min(max(_LEAST_STAR_PIXELS * stage.pixel_angle, true), largest)
    return drawn, _USUAL_STAR_RAD / max(true, _BRIGHTEST_STAR_RAD) * (true / drawn) ** 2


_MOST_FLATTENING, _FLATTEST_DEG, _ROUNDS_OUT_DEG = 0.2, -0.5, 2.0


def _flattening(elevation: float) -> float:
    """Width over height: refraction lifts the lower limb more than the upper."""
    return 1 + _MOST_FLATTENING * math.exp(-max(elevation - _FLATTEST_DEG, 0.0) / _ROUNDS_OUT_DEG)


_DISC_GONE_DEG, _DISC_LIFT_DEG = -6.0, 0.4
_REDDEST_DISC = np.array([1, 0.2, 0.04])
_HIGH_BEAM_GAIN = 1.3  # brings the transmittance of a high beam up to 1


def _disc(outside: float, toward: Array, disc: _Disc) -> Array:
    elevation = math.degrees(math.asin(toward[2]))
    if elevation < _DISC_GONE_DEG:
        return np.zeros(3)
    through = beam_transmittance(max(elevation, 0.0) + _DISC_LIFT_DEG)
    through = np.maximum(through, through[0] * _REDDEST_DISC)
    radiance = through * (outside / _DISC_SOLID_ANGLE)
    # The limit falls with the beam, so that a setting disc shows its colour.
    limit = disc.brightest * min(_HIGH_BEAM_GAIN * float(through @ LUMINANCE), 1.0) ** disc.dimming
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
    sideways = math.sqrt(max(1 - facing**2, 0.0)) / max(math.sqrt(limb @ limb), _TINY_LENGTH)
    return np.asarray(moon * facing + limb * sideways)
