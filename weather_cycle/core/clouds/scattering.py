"""The light that a point in a cloud sends to the eye, from how much cloud surrounds it.

The formulas take arrays or sockets alike: `tools/clouds/fit_light.py` fits the very ones that
the shader runs.
"""

import json
import math
from pathlib import Path
from typing import NamedTuple

from ..arrays import Alike

FIT_PATH = Path(__file__).parents[2] / "data" / "cloud-light.json"


class Surroundings(NamedTuple):
    """Optical depths from the point."""

    near: Alike  # toward the light, through the lobe that it is on
    far: Alike  # and on from there
    behind: Alike  # away from the light: what throws light back
    above: Alike


class Fit(NamedTuple):
    """A fading is a rate for each unit of optical depth."""

    glow: float
    glow_anisotropy: float
    glow_fading: float
    diffuse: float
    diffuse_forward: float
    wisp_depth: float
    leaking_depth: float
    near_fading: float
    far_fading: float
    above_fading: float
    neighbours: float
    sky: float
    open_sky: float
    sky_fading: float
    ground: float  # radiance for a ground of radiance 1, which all that we see from below faces


FITTED = Fit(**json.loads(FIT_PATH.read_bytes()))
DROPLET_ANISOTROPY = 0.85


def phase(cosine: Alike, g: float, weight: float = 1.0) -> Alike:
    """Henyey-Greenstein."""
    return (cosine * (-2 * g) + (1 + g * g)) ** -1.5 * (weight * (1 - g * g) / (4 * math.pi))


def direct_light(cosine: Alike, rise: Alike, around: Surroundings, fit: Fit = FITTED) -> Alike:
    """Radiance for a beam of irradiance 1. It is scattered once, a few times or many."""
    depth = around.near + around.far
    once = phase(cosine, DROPLET_ANISOTROPY) * math.exp(-1) ** depth
    glow = phase(cosine, fit.glow_anisotropy, fit.glow) * math.exp(-fit.glow_fading) ** depth
    # As in a slab, light that is scattered many times falls off slowly with depth.
    hidden = around.near * fit.near_fading + around.far * fit.far_fading
    hidden = around.above * fit.above_fading + hidden
    diffuse = cosine * (fit.diffuse * fit.diffuse_forward) + fit.diffuse
    body = around.behind + fit.wisp_depth
    diffuse *= body / (body + hidden + fit.leaking_depth)
    return diffuse + (once + glow) + rise * fit.neighbours


def sky_light(around: Surroundings, fit: Fit = FITTED) -> Alike:
    """For a sky of radiance 1."""
    return fit.open_sky / (around.above * fit.sky_fading + 1) + fit.sky
