"""The lamps that come on at dusk."""

from __future__ import annotations

import bpy
import numpy as np
from bpy.types import Light
from numpy.typing import ArrayLike

from . import site
from .fields import UP, Random, xyz
from .materials import DUSK_LIGHT_TAG, Surface
from .mesh import MeshBuilder
from .stage import Stage
from .terrain import on_ground
from .timber import add_log

IRON_ALBEDO = (0.07, 0.07, 0.07)
_REACH_M = 10.0
_POST_VIEW, _LANTERN_VIEW = (2.45, 8.6), (2.1, 8.5)
_LANTERN_HEIGHT_M, _LANTERN_POWER_W = 0.85, 40.0


def dusk_lamp(name: str, power_w: float) -> Light:
    lamp = bpy.data.lights.new(name, "POINT")
    lamp.energy, lamp.color, lamp.shadow_soft_size = power_w, (1.0, 0.58, 0.26), 0.04
    # Unbounded, its shadow maps take in the whole forest.
    lamp.use_custom_distance, lamp.cutoff_distance = True, _REACH_M
    lamp.shadow_maximum_resolution = 0.02
    lamp[DUSK_LIGHT_TAG] = True
    return lamp


def add_shade(mesh: MeshBuilder, bulb: ArrayLike, cord_m: float) -> None:
    profile = np.asarray(bulb) + xyz(0, 0, [0.06, 0.15, 0.17, 0.17 + cord_m])
    mesh.tubes(profile[None], [0.15, 0.04, 0.008, 0.008], 10, IRON_ALBEDO, Surface.STONE)


def add_lantern(stage: Stage, random: Random) -> None:
    """Beside the road, so that the Road Camera sees night rain lit from behind."""
    foot, under = (on_ground(*site.from_view(*at)) for at in (_POST_VIEW, _LANTERN_VIEW))
    bulb = xyz(under[0], under[1], foot[2] + _LANTERN_HEIGHT_M)
    arm, mesh = bulb + 0.36 * UP, MeshBuilder()
    shoulder = xyz(foot[0], foot[1], arm[2])
    add_log(mesh, random, foot - 0.2 * UP, shoulder + 0.12 * UP, 0.05, greyness=0.6)
    add_log(mesh, random, shoulder, arm + 0.15 * (arm - shoulder), 0.025, greyness=0.6)
    add_shade(mesh, bulb + 0.05 * UP, cord_m=0.14)
    glass = bulb + xyz(0, 0, [0.042, 0.05, 0.15])
    mesh.tubes(glass[None], [0.001, 0.06, 0.07], 8, (6.0, 3.6, 1.4), Surface.WINDOW)
    stage.build("Lantern Post", mesh)
    stage.place("Lantern", dusk_lamp("Lantern", _LANTERN_POWER_W), bulb)
