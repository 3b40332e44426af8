"""The stylised sky's colours, put in the slots that the realistic sky would fill."""

import numpy as np

from ..air.haze import Haze
from ..arrays import Array, mix, smoothstep
from ..clouds.altitude import Altitude
from ..scene.stage import Look, Stage
from ..sky.light import graded
from ..sky.table import LUMINANCE
from ..state import State
from ..uniforms import Uniforms, physical_uniforms
from .controls import PARTS

_EVENING_EASTWARD = (0.2, -0.2)  # the sine of the sun's azimuth
_DAWN_DEG, _FULL_DAY_DEG = (-11.0, -1.0), (5.0, 20.0)
_GREY_COVER, _STORM_RAIN = (0.7, 1.0), (0.0, 0.6)
_OVERCAST_LIFT = 2.0  # a dry deck is this much brighter than a storm
_CLOUDY_NIGHT_OF_NIGHT, _CLOUDY_NIGHT_OF_GREY = 0.6, 0.06


def palette(state: State, look: Look) -> Array:
    """Rows: zenith, horizon and lit cloud."""

    def of(time: str) -> Array:
        return np.array([look[f"{time}_{part}_color"] for part in PARTS])

    evening = smoothstep(*_EVENING_EASTWARD, float(np.sin(np.radians(state.sun_azimuth))))
    daylight = smoothstep(*_DAWN_DEG, state.sun_elevation) ** 2
    low_sun = mix(of("dawn"), of("sunset"), evening)
    clear = mix(low_sun, of("day"), smoothstep(*_FULL_DAY_DEG, state.sun_elevation))
    clear = mix(of("night"), clear, daylight)
    grey = of("storm") * mix(_OVERCAST_LIFT, 1.0, smoothstep(*_STORM_RAIN, state.rain))
    cloudy_night = _CLOUDY_NIGHT_OF_NIGHT * of("night") + _CLOUDY_NIGHT_OF_GREY * grey
    grey = mix(cloudy_night, grey, daylight)
    return np.asarray(mix(clear, grey, smoothstep(*_GREY_COVER, state.cloud_cover)))


_SUN_HIGH, _SUN_LOW = np.array([1.0, 0.95, 0.62]), np.array([1.0, 0.78, 0.34])
_SUN_PALES_DEG, _SUN_SHOWS_DEG = (3.0, 20.0), (-7.0, -3.0)
_SUN_SHARE = 0.62  # the Standard view has no headroom, and the painted sky adds light
_MOON, _DAYTIME_MOON = np.array([0.92, 0.95, 0.8]), 0.15
_VEILED_COVER, _DARK_DEG, _SUNSET_GLOW_DEG = (1.0, 0.85), (-4.0, -10.0), (20.0, 4.0)
# A cloud's shade is the tinted sky, mixed with its own colour, dimmed.
_SHADE_TINT = np.array([0.92, 0.8, 1.0])
_SHADE_OF_HORIZON, _SHADE_OF_CLOUD, _SHADE_DIMMING = 0.25, 0.4, 0.5
_GROUND_OF_HORIZON, _GROUND_OF_ZENITH = 0.55, 0.1
_FLASH_ON_ZENITH, _FLASH_ON_CLOUD, _FLASH_ON_SHADE = 0.15, 0.5, 0.1
_SPLASH_THINNING = 4


def painted_uniforms(state: State, look: Look, stage: Stage) -> Uniforms:
    real = physical_uniforms(state, look, stage._replace(patches=()), Altitude())
    flash, elevation = real.flash.glow, state.sun_elevation
    zenith, horizon, cloud = palette(state, look) * graded(look, "sky")
    skylight = mix(zenith, horizon, _SHADE_OF_HORIZON) * _SHADE_TINT
    shade = mix(skylight, _SHADE_DIMMING * cloud, _SHADE_OF_CLOUD)
    unveiled = smoothstep(*_VEILED_COVER, state.cloud_cover)
    dark = smoothstep(*_DARK_DEG, elevation)
    sun = mix(_SUN_LOW, _SUN_HIGH, smoothstep(*_SUN_PALES_DEG, elevation)) * graded(look, "sun")
    sky = real.sky._replace(
        seen=1.0,
        ambient=zenith + _FLASH_ON_ZENITH * flash,
        key_light=cloud + _FLASH_ON_CLOUD * flash,
        deck=shade + _FLASH_ON_SHADE * flash,
        ground=_GROUND_OF_HORIZON * horizon + _GROUND_OF_ZENITH * zenith,
        sun_disc=sun * (unveiled * smoothstep(*_SUN_SHOWS_DEG, elevation)),
        moon_disc=_MOON * graded(look, "moon") * (unveiled * mix(_DAYTIME_MOON, 1.0, dark)),
        stars=np.full(3, look["star_gain"] * unveiled * dark),
    )
    sunset = smoothstep(*_SUNSET_GLOW_DEG, elevation) * (1 - dark) * unveiled
    lamp = real.lamps.sun._replace(irradiance=real.lamps.sun.irradiance * _SUN_SHARE)
    return real._replace(
        sky=sky,
        haze=_painted_haze(real.haze, horizon, sunset, flash),
        lamps=real.lamps._replace(sun=lamp, shadow_strength=0.0),
        rain=real.rain._replace(drops=0, veils=0, splashes=real.rain.splashes // _SPLASH_THINNING),
    )


_HAZE_SHARE = 0.6
_SUNSET_DIMMING, _SUNSET_RED, _SUNSET_BLUE = 0.25, 0.9, 0.5  # away from the sun, and toward it
_FLASH_ON_HAZE, _FLASH_FOLLOWS_HORIZON = 0.2, 0.3  # the second is an exponent of its luminance


def _painted_haze(real: Haze, horizon: Array, sunset: float, flash: Array) -> Haze:
    flashed = _FLASH_ON_HAZE * flash * float(horizon @ LUMINANCE) ** _FLASH_FOLLOWS_HORIZON
    return real._replace(
        color=horizon * (1 - _SUNSET_DIMMING * sunset) + flashed,
        glow=np.array([*real.glow[:2], _SUNSET_RED * sunset, _SUNSET_BLUE * sunset]),
        per_unit=real.per_unit * _HAZE_SHARE,
        dome_radius=0.0,
    )
