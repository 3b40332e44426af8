"""The stylised sky's colours, put in the slots that the realistic sky would fill."""

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..clouds.sea import UNDER_THE_CLOUDS
from ..scene.stage import Look, Stage
from ..sky.light import graded
from ..sky.table import LUMINANCE
from ..state import State
from ..uniforms import Uniforms, physical_uniforms
from .controls import PARTS

_SUN_HIGH, _SUN_LOW = np.array([1.0, 0.95, 0.62]), np.array([1.0, 0.78, 0.34])
_MOON = np.array([0.92, 0.95, 0.8])
_SHADE_TINT = np.array([0.92, 0.8, 1.0])
_OVERCAST_LIFT = 2.0  # a dry deck is this much brighter than a storm
_HAZE_SHARE = 0.6
_SUN_SHARE = 0.62  # the Standard view has no headroom, and the painted sky adds light


def palette(state: State, look: Look) -> Array:
    """Rows: zenith, horizon and lit cloud."""

    def of(time: str) -> Array:
        return np.array([look[f"{time}_{part}_color"] for part in PARTS])

    evening = smoothstep(0.2, -0.2, float(np.sin(np.radians(state.sun_azimuth))))
    daylight = smoothstep(-11.0, -1.0, state.sun_elevation)
    low_sun = mix(of("dawn"), of("sunset"), evening)
    clear = mix(low_sun, of("day"), smoothstep(5.0, 20.0, state.sun_elevation))
    clear = mix(of("night"), clear, daylight**2)
    grey = of("storm") * mix(_OVERCAST_LIFT, 1.0, smoothstep(0.0, 0.6, state.rain))
    grey = mix(0.6 * of("night") + 0.06 * grey, grey, daylight**2)
    return np.asarray(mix(clear, grey, smoothstep(0.7, 1.0, state.cloud_cover)))


def painted_uniforms(state: State, look: Look, stage: Stage) -> Uniforms:
    real = physical_uniforms(state, look, stage, UNDER_THE_CLOUDS)
    flash = real.flash.glow
    zenith, horizon, cloud = palette(state, look) * graded(look, "sky")
    shade = mix(mix(zenith, horizon, 0.25) * _SHADE_TINT, cloud * 0.5, 0.4)
    unveiled = smoothstep(1.0, 0.85, state.cloud_cover)
    dark = smoothstep(-4.0, -10.0, state.sun_elevation)
    sun = mix(_SUN_LOW, _SUN_HIGH, smoothstep(3.0, 20.0, state.sun_elevation)) * graded(look, "sun")
    sky = real.sky._replace(
        seen=1.0,
        ambient=zenith + 0.15 * flash,
        key_light=cloud + 0.5 * flash,
        deck=shade + 0.1 * flash,
        ground=horizon * 0.55 + zenith * 0.1,
        sun_disc=sun * (unveiled * smoothstep(-7.0, -3.0, state.sun_elevation)),
        moon_disc=_MOON * graded(look, "moon") * (unveiled * mix(0.15, 1.0, dark)),
        stars=np.full(3, look["star_gain"] * unveiled * dark),
    )
    low = smoothstep(20.0, 4.0, state.sun_elevation) * (1 - dark) * unveiled
    haze = real.haze._replace(
        color=horizon * (1 - 0.25 * low) + 0.2 * flash * float(horizon @ LUMINANCE) ** 0.3,
        glow=np.array([*real.haze.glow[:2], 0.9 * low, 0.5 * low]),
        per_unit=real.haze.per_unit * _HAZE_SHARE,
        dome_radius=0.0,
    )
    lamp = real.lamps.sun._replace(irradiance=real.lamps.sun.irradiance * _SUN_SHARE)
    return real._replace(
        sky=sky,
        haze=haze,
        lamps=real.lamps._replace(sun=lamp, shadow_strength=0.0),
        rain=real.rain._replace(drops=0, veils=0, splashes=real.rain.splashes // 4),
    )
