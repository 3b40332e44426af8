"""The uniforms under an artist's own sky: its sun, its brightness and its colours."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ..air.haze import CLEAR_ZENITH_DEPTH
from ..arrays import mix, smoothstep
from ..clouds.altitude import Altitude
from ..scene.stage import Look, Stage, to_compass
from ..state import State
from ..uniforms import Uniforms, physical_uniforms
from .light import BLACK, light, log_smoothstep
from .table import LUMINANCE
from .town import dark, dusk, homes

_CLEAR_VISIBILITY_M = (2000.0, 20_000.0)
_FOG_OF_BEAM, _FOG_GLOW_OF_BEAM, _MOST_GLOW = 0.03, 0.1, 8.0
_LOWEST_SUN_DEG = 3.0
_BOW_OF_BEAM, _BOW_RAIN = 0.04, (0.02, 0.25)


def under_own_sky(state: State, look: Look, stage: Stage) -> Uniforms:
    own = stage.own_sky
    east, north, up = to_compass(own.toward_sun, stage.north).tolist()
    lit = replace(
        state,
        sun_azimuth=math.degrees(math.atan2(east, north)) % 360,
        sun_elevation=max(math.degrees(math.asin(min(max(up, 0), 1))), _LOWEST_SUN_DEG),
        cloud_cover=0.0 if own.beam.any() else 1.0,
        approaching_rain=0.0,
    )
    # Hero clouds, valley fog and snow take our own light, brought to the level of theirs.
    ours = light(lit, look)
    level = ours.level if own.beam.any() else ours.deck_radiance * math.pi
    theirs = own.sky * math.pi + own.beam * max(up, 0.0)
    gain = float(theirs @ LUMINANCE) / max(float(level @ LUMINANCE), BLACK)
    gains = {name: look[name] * gain for name in ("sun_gain", "sky_gain")}
    frame = physical_uniforms(lit, {**look, **gains}, stage, Altitude())

    clear = log_smoothstep(*_CLEAR_VISIBILITY_M, state.visibility_m)
    color = mix((own.sky + own.horizon) / 2 + _FOG_OF_BEAM * own.beam, own.horizon, clear)
    glow = np.maximum(own.glow - own.horizon, 0) + _FOG_GLOW_OF_BEAM * own.beam * (1 - clear)
    red, _, blue = np.minimum(glow / np.maximum(color, BLACK), _MOST_GLOW)
    haze = frame.haze._replace(
        color=color * look["sky_gain"] * np.array(look["sky_tint"][:]),
        glow=np.array([*own.toward_sun[:2], red, blue]),
        zenith_depth=max(
            frame.haze.zenith_depth - CLEAR_ZENITH_DEPTH, 0.0
        ),  # their picture has that
        shafts_per_km=0.0,
    )
    town: dict[str, Any] = {each.__name__: each(state, look) for each in (dark, dusk, homes)}
    is_dusty = look["dust"] or look["smoke"]
    sun, moon = (each._replace(irradiance=np.zeros(3)) for each in frame.lamps[:2])
    bow = smoothstep(*_BOW_RAIN, max(state.departing_rain, state.rain) * (1 - state.snow_share))
    return frame._replace(
        state=state,
        haze=haze._replace(color=frame.haze.color) if is_dusty else haze,
        lamps=frame.lamps._replace(sun=sun, moon=moon, shadow_strength=0.0, **town),
        sky=frame.sky._replace(rainbow=own.beam * (_BOW_OF_BEAM * bow * look["rainbow_gain"])),
    )
