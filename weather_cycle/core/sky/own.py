"""What the weather needs to know of an artist's own sky."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..output.panorama import directions
from .table import LUMINANCE

_SUN_RADIUS_RAD, _GLOW_RADIUS_RAD = math.radians(3), math.radians(35)
_LEAST_SUN_SHARE = 0.1  # of the sky's light; anything less is a bright cloud or a street lamp
_HORIZON_SINES = (0.03, 0.25)
_BRIGHTEST_PERCENTILE = 97  # lamps and glints above this do not colour the air


class OwnSky(NamedTuple):
    """Colours are linear Rec.709."""

    toward_sun: Array = np.array([0.0, 0.0, 1.0])  # or the brightest part, in the scene's axes
    beam: Array = np.zeros(3)  # irradiance; 0 if there is no sun
    sky: Array = np.zeros(3)  # mean radiance above the horizon, without the sun
    horizon: Array = np.zeros(3)
    glow: Array = np.zeros(3)  # mean radiance round the sun


def measure_sky(pixels: Array) -> OwnSky:
    """From an equirectangular picture with +Y in its middle, bottom row first."""
    height, width = pixels.shape[:2]
    rays = directions(width, height)[height // 2 :].reshape(-1, 3)
    color = np.maximum(np.nan_to_num(pixels[height // 2 :, :, :3], posinf=0), 0).reshape(-1, 3)
    light, area_sr = (
        color @ LUMINANCE,
        np.hypot(*rays.T[:2]) * (math.tau / width * math.pi / height),
    )
    in_sun = rays @ rays[light.argmax()] > math.cos(_SUN_RADIUS_RAD)
    ceiling = np.percentile(light, _BRIGHTEST_PERCENTILE)
    calm = color * np.minimum(ceiling / np.maximum(light, 1e-12), 1)[:, None]
    excess = (color - calm)[in_sun] * area_sr[in_sun, None]
    sky = np.average(calm, axis=0, weights=area_sr)
    has_sun = excess.sum(axis=0) @ LUMINANCE > _LEAST_SUN_SHARE * math.pi * (sky @ LUMINANCE)
    toward = (excess @ LUMINANCE) ** 2 @ rays[in_sun] if has_sun else (light * area_sr) @ rays
    toward = toward / np.linalg.norm(toward) if toward.any() else OwnSky().toward_sun
    is_low = (rays[:, 2] > _HORIZON_SINES[0]) & (rays[:, 2] < _HORIZON_SINES[1])
    return OwnSky(
        toward,
        excess.sum(axis=0) * has_sun,
        sky,
        calm[is_low & (rays @ toward < math.cos(_GLOW_RADIUS_RAD))].mean(axis=0),
        calm[rays @ toward > math.cos(_GLOW_RADIUS_RAD)].mean(axis=0),
    )


def own_sky_at(frames: Array, skies: Array, frame: float) -> OwnSky:
    """Between skies that were measured at these frames."""
    now = np.array([np.interp(frame, frames, each) for each in skies.reshape(len(frames), -1).T])
    toward, *colors = now.reshape(-1, 3)
    return OwnSky(toward / max(float(np.linalg.norm(toward)), 1e-9), *colors)
