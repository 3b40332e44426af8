"""The air between the camera and the scene: how thick it is, and how it is lit.

Materials and the sky share these numbers, so they meet with no seam.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..clouds.uniforms import Clouds
from ..lightning.flash import Flash
from ..scene.stage import Look, Stage, to_scene
from ..sky.light import Body, Light, graded, vivid
from ..sky.table import between, sky_table
from ..state import State
from ..timeline.weather import KOSCHMIEDER
from .fog import CLEAR_PER_M, fog

GLOW_ANISOTROPY = 0.62
GLOW_GREEN = 0.58  # in ratio, green lies this far from the glow's blue to its red
_DOME_SHARE = 0.6  # of the extinction; thin enough for light to scatter only once
_WIDEST_DOME_M = 2200.0
_HORIZON_ROW, _NEAR_COLUMN, _FAR_COLUMN = 7, 9, 26  # 2° up; 15° and 127° from the sun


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


def glow_lobe(cosine: float) -> float:
    """Henyey-Greenstein, scaled to 1 toward the light."""
    g = GLOW_ANISOTROPY
    return float(((1 - g) ** 2 / (1 + g * g - 2 * g * cosine)) ** 1.5)


def haze(
    state: State, look: Look, stage: Stage, light: Light, clouds: Clouds, flash: Flash
) -> Haze:
    deep, mist, depth_m, overhead_m = fog(state, stage.eye_m[2])
    total = deep + mist
    dome_m, dome_share = 0.0, _DOME_SHARE * smoothstep(30_000.0, 15_000.0, state.visibility_m)
    # In clear air it would add only noise, and on clear film it would fill the alpha.
    if look["quality"] == "HIGH" and dome_share > 0 and not stage.clear_film:
        dome_m = min(1 / total, _WIDEST_DOME_M, 0.9 * stage.clip_end * stage.meters_per_unit)
    # What the dome takes, the rest gives up, so contrast at the visibility stays the same.
    rest = 1 - dome_share * total * dome_m / KOSCHMIEDER
    mist_share = mist / total
    deep, mist = deep * rest, mist * rest
    # The true column of rain would hide the storm that it falls from, so most of it is left out.
    zenith_depth = mist * overhead_m + mix(18, 90, state.snow_share) * deep + 0.012
    zenith_depth += 0.01 * smoothstep(1.0, 8.0, deep / CLEAR_PER_M)

    key = light.sun if state.sun_elevation > -12 else light.moon
    color = _horizon(light.sun, _FAR_COLUMN) + _horizon(light.moon, _FAR_COLUMN)
    color = color + 1.6 * light.airglow + 2.5 * light.town_glow
    lobe = glow_lobe(0.966 * math.sqrt(1 - max(key.direction[2], 0.0) ** 2))
    sunward = vivid(_horizon(key, _NEAR_COLUMN), light.vividness)
    extra = np.maximum(sunward - _horizon(key, _FAR_COLUMN), 0) / max(lobe, 0.3)
    extra *= smoothstep(0.0, 2.0, abs(state.sun_elevation + 12))
    extra *= mix(
        0.25, 0.8, smoothstep(-0.03, 0.06, float(key.direction[2]))
    )  # near air is in shade

    # Fog is lit where it lies, by the sky and the beam, and not by miles of air.
    near = smoothstep(math.log(20_000), math.log(2000), math.log(state.visibility_m))
    sunny = 1 - state.cloud_cover**2
    color = mix(
        color, 1.25 * light.sky_radiance + key.beam * (0.014 + 0.17 * key.direction[2]), near
    )
    extra = mix(extra, 0.4 * extra + 0.36 * key.beam, near) * sunny * (1 - clouds.closed)
    # Under a storm, the light comes in from its edges, until the rain hides them.
    edges = mix(1.45, 0.95, smoothstep(0.15, 0.4, state.rain))
    color = mix(color, mix(0.8, edges, clouds.storm) * light.deck_radiance, clouds.closed)
    toward = key.direction
    if state.flash and clouds.closed == 1:  # no sun needs the glow, so the lightning may have it
        toward, extra = flash.direction, flash.glow * (0.9 / light.seen)
        color = color + 0.04 * extra
    red, _, blue = extra / np.maximum(color, 1e-30)

    x, y, z = to_scene(toward, stage.north)
    level = 1 / max(math.hypot(x, y), 1e-6) if z < 0 else 1.0
    unit = stage.meters_per_unit
    return Haze(
        color=color * graded(look, "sky") * light.seen,
        glow=np.array([x * level, y * level, red, blue]),
        per_unit=deep * unit,
        mist_per_unit=mist * unit,
        mist_depth=depth_m / unit,
        ground_level=float(stage.site[2]),
        zenith_depth=zenith_depth,
        dome_per_unit=dome_share * total * unit,
        dome_radius=dome_m / unit,
        dome_height=mix(
            0.6 * dome_m, min(0.6 * dome_m, 2.5 * depth_m), smoothstep(0.0, 0.7, mist_share)
        )
        / unit,
    )


def _horizon(body: Body, column: int) -> Array:
    samples = sky_table().radiance[:, _HORIZON_ROW, column]
    return np.asarray(between(samples, body.air.slice) * body.sky)
