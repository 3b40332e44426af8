"""The air between the camera and the scene: how thick it is, and how it is lit.

Materials and the sky share these numbers, so they meet with no seam.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..clouds.altitude import Altitude
from ..clouds.uniforms import Clouds
from ..lightning.flash import Flash
from ..scene.stage import Look, Stage, to_scene
from ..sky.contrast import Contrast
from ..sky.lamps import Lamps
from ..sky.light import BLACK, Body, Light, graded, log_smoothstep, vivid
from ..sky.table import between, sky_table
from ..state import State
from ..timeline.weather import KOSCHMIEDER
from .clarity import haziness, smog_depth
from .fog import CLEAR_PER_M, fog
from .murk import Murk

GLOW_ANISOTROPY = 0.62
GLOW_GREEN = 0.58  # in ratio, green lies this far from the glow's blue to its red
_DOME_SHARE = 0.6  # of the extinction; thin enough for light to scatter only once
_DOME_VISIBILITY_M = (30_000.0, 15_000.0)
_WIDEST_DOME_M, _DOME_OF_CLIP = 2200.0, 0.9
_DOME_HEIGHT_RADII, _DOME_HEIGHT_MIST_DEPTHS, _DOME_LOWERS_AT_MIST = 0.6, 2.5, (0.0, 0.7)
# The true column of rain would hide the storm that it falls from, so most of it is left out.
_RAIN_COLUMN_M, _SNOW_COLUMN_M = 18.0, 90.0
CLEAR_ZENITH_DEPTH, _HAZY_ZENITH_DEPTH, _HAZY_TIMES_CLEAR = 0.012, 0.01, (1.0, 8.0)
_MURK_TAKES_OVER, _MURK_GLOW = 0.5, 1.5  # against the rest of the haze
_MIST_DRIFT = 0.7  # of the wind
_SHAFTS_GAIN = (1.5, 6.0)  # the fewer there are, the more the eye makes of each
SHAFTS_COVER, _THICKEST_SHAFTS_PER_M = (0.45, 0.8), 3 * CLEAR_PER_M
_TINY_LENGTH = 1e-6
_CLEAR_VISIBILITY_M = (15_000.0, 45_000.0)


class Haze(NamedTuple):
    color: Array  # radiance of thick haze, away from the light
    glow: Array  # x and y of the light's direction; extra red and blue toward it
    per_unit: float  # extinction of the deep haze
    mist_per_unit: float  # at ground level
    mist_depth: float  # scene units in which the mist thins to 1/e
    ground_level: float
    zenith_depth: float  # optical depth between the camera and the clouds, straight up
    dome_per_unit: float  # the part that truly scatters, at High quality
    dome_radius: float
    dome_height: float
    drift: Array  # of the mist's banks, along x and y
    shafts_per_km: float  # extinction of the haze that shafts of sun are drawn in
    shaft_light: Array  # their irradiance


def glow_lobe(cosine: float) -> float:
    """Henyey-Greenstein, scaled to 1 toward the light."""
    g = GLOW_ANISOTROPY
    return float(((1 - g) ** 2 / (1 + g * g - 2 * g * cosine)) ** 1.5)


class Surroundings(NamedTuple):
    """All that colours the air."""

    light: Light
    clouds: Clouds
    flash: Flash
    lamps: Lamps
    contrast: Contrast
    height: Altitude
    murk: Murk


def haze(state: State, look: Look, stage: Stage, around: Surroundings) -> Haze:
    light, clouds, flash, lamps, contrast, height, murk = around
    deep, mist, depth_m, overhead_m = fog(state, stage.eye_m[2])
    deep += min(deep, CLEAR_PER_M) * (haziness(look) - 1)
    total = deep + mist
    dome_m, dome_share = 0.0, _DOME_SHARE * smoothstep(*_DOME_VISIBILITY_M, state.visibility_m)
    # In clear air it would add only noise, and on clear film it would fill the alpha.
    if look["quality"] == "HIGH" and dome_share > 0 and not stage.clear_film:
        farthest_m = _DOME_OF_CLIP * stage.clip_end * stage.meters_per_unit
        dome_m = min(1 / total, _WIDEST_DOME_M, farthest_m)
    # What the dome takes, the rest gives up, so contrast at the visibility stays the same.
    rest = 1 - dome_share * total * dome_m / KOSCHMIEDER
    tall_m = _DOME_HEIGHT_RADII * dome_m
    low_m = min(tall_m, _DOME_HEIGHT_MIST_DEPTHS * depth_m)
    dome_height_m = mix(tall_m, low_m, smoothstep(*_DOME_LOWERS_AT_MIST, mist / total))
    deep, mist = deep * rest, mist * rest
    column_m = mix(_RAIN_COLUMN_M, _SNOW_COLUMN_M, state.snow_share)
    zenith_depth = mist * overhead_m + deep * column_m + smog_depth(look)
    zenith_depth += CLEAR_ZENITH_DEPTH * min(haziness(look), 1.0)
    zenith_depth += _HAZY_ZENITH_DEPTH * smoothstep(*_HAZY_TIMES_CLEAR, deep / CLEAR_PER_M)

    color, glow, toward = _airlight(state, light, clouds, flash)
    hidden = murk.per_m / (murk.per_m + _MURK_TAKES_OVER * total)
    irradiance = mix(light.level, light.deck_radiance * math.pi, clouds.closed)
    color = mix(color, murk.radiance(irradiance), hidden)
    glow = glow * mix(1.0, murk.albedo * _MURK_GLOW / (1 + murk.depth), hidden)
    red, _, blue = glow / np.maximum(color, BLACK)
    x, y, z = to_scene(toward, stage.north)
    level = 1 / max(math.hypot(x, y), _TINY_LENGTH) if z < 0 else 1.0
    unit = stage.meters_per_unit
    color = color * graded(look, "sky") * light.seen
    # Clear air is the low sky's colour, so it takes the sky's contrast.
    clear = (1 - clouds.closed) * log_smoothstep(*_CLEAR_VISIBILITY_M, state.visibility_m)
    lap = state.lap
    drift_m = lap.circled(state.air_east_m, state.air_north_m, lap.air_east_m, lap.air_north_m)
    gaps = (
        smoothstep(*SHAFTS_COVER, clouds.cover) * (1 - height.above) * (look["quality"] != "DRAFT")
    )
    gaps *= mix(*_SHAFTS_GAIN, clouds.cover**6) * (not stage.clear_film)
    shafts_per_m = (
        min(deep, _THICKEST_SHAFTS_PER_M) * gaps * look["sun_shafts"] * (lamps.sun.strength > 0)
    )
    return Haze(
        color=color * contrast.gain(color) ** (clear * (1 - hidden)),
        glow=np.array([x * level, y * level, red, blue]),
        per_unit=(deep * height.haze_share + murk.per_m) * unit,
        mist_per_unit=mist * unit,
        mist_depth=depth_m / unit,
        ground_level=float(stage.site[2]),
        zenith_depth=zenith_depth + murk.depth,
        dome_per_unit=dome_share * total * unit,
        dome_radius=dome_m / unit,
        dome_height=dome_height_m / unit,
        drift=to_scene(np.array([*drift_m, 0.0]), stage.north)[:2] * (_MIST_DRIFT / unit),
        shafts_per_km=1000 * shafts_per_m,
        shaft_light=lamps.sun.irradiance * light.seen,
    )


class _Airlight(NamedTuple):
    color: Array  # away from the light
    glow: Array  # added toward it
    toward: Array


_FOG_VISIBILITY_M = (20_000.0, 2000.0)
_FOG_OF_SKY, _FOG_OF_BEAM, _FOG_OF_HIGH_BEAM = 1.25, 0.014, 0.17
_FOG_GLOW_OF_HORIZON, _FOG_GLOW_OF_BEAM = 0.4, 0.36
_OVERCAST_OF_DECK = 0.8
# Under a storm, the light comes in from its edges, until the rain hides them.
_STORM_OF_DECK, _EDGES_HIDDEN_RAIN = (1.45, 0.95), (0.15, 0.4)
_FLASH_GLOW, _FLASH_FILL = 0.9, 0.04


def _airlight(state: State, light: Light, clouds: Clouds, flash: Flash) -> _Airlight:
    """How thick air is lit, in the weather that there is."""
    key = light.sun if state.sun_elevation > _AIR_LOSES_THE_SUN_DEG else light.moon
    color, glow = _clear_color(light), _clear_glow(state, light, key)

    # Fog is lit where it lies, by the sky and the beam, and not by miles of air.
    foggy = log_smoothstep(*_FOG_VISIBILITY_M, state.visibility_m)
    beam = key.beam * (_FOG_OF_BEAM + _FOG_OF_HIGH_BEAM * key.direction[2])
    color = mix(color, _FOG_OF_SKY * light.sky_radiance + beam, foggy)
    glow = mix(glow, _FOG_GLOW_OF_HORIZON * glow + _FOG_GLOW_OF_BEAM * key.beam, foggy)

    sunny = 1 - state.cloud_cover**2
    glow = glow * sunny * (1 - clouds.closed)
    stormy = mix(*_STORM_OF_DECK, smoothstep(*_EDGES_HIDDEN_RAIN, state.rain))
    under_deck = mix(_OVERCAST_OF_DECK, stormy, clouds.storm) * light.deck_radiance
    color = mix(color, under_deck, clouds.closed)
    if state.flash and clouds.closed == 1:  # no sun needs the glow, so the lightning may have it
        glow = flash.glow * (_FLASH_GLOW / light.seen)
        return _Airlight(color + _FLASH_FILL * glow, glow, flash.direction)
    return _Airlight(color, glow, key.direction)


_HORIZON_ROW, _NEAR_COLUMN, _FAR_COLUMN = 7, 9, 26  # 2° up; 15° and 127° from the sun
_NEAR_COSINE, _LEAST_LOBE = 0.966, 0.3
_HORIZON_AIRGLOW, _HORIZON_TOWN_GLOW = 1.6, 2.5  # against the mean of the sky
_AIR_LOSES_THE_SUN_DEG, _HANDOVER_DEG = -12.0, 2.0
_SHADED_GLOW, _SUNLIT_GLOW, _SUNLIT_SINES = 0.25, 0.8, (-0.03, 0.06)


def _clear_color(light: Light) -> Array:
    color = _horizon(light.sun, _FAR_COLUMN) * light.warmth + _horizon(light.moon, _FAR_COLUMN)
    return np.asarray(
        color + _HORIZON_AIRGLOW * light.airglow + _HORIZON_TOWN_GLOW * light.town_glow
    )


def _clear_glow(state: State, light: Light, key: Body) -> Array:
    """What the lobe must add at its peak, to meet the sky's horizon near the light."""
    sine = float(key.direction[2])
    lobe = glow_lobe(_NEAR_COSINE * math.sqrt(1 - max(sine, 0.0) ** 2))
    sunward = vivid(_horizon(key, _NEAR_COLUMN), light.vividness)
    glow = np.maximum(sunward - _horizon(key, _FAR_COLUMN), 0) / max(lobe, _LEAST_LOBE)
    glow *= smoothstep(0.0, _HANDOVER_DEG, abs(state.sun_elevation - _AIR_LOSES_THE_SUN_DEG))
    # After sunset the near air is in shade.
    return np.asarray(glow * mix(_SHADED_GLOW, _SUNLIT_GLOW, smoothstep(*_SUNLIT_SINES, sine)))


def _horizon(body: Body, column: int) -> Array:
    samples = sky_table().radiance[:, _HORIZON_ROW, column]
    return np.asarray(between(samples, body.air.slice) * body.sky)
