"""Puts the demo scene's parts together."""

from __future__ import annotations

import bpy
import numpy as np

from .cabin import add_cabin
from .cameras import add_cameras
from .forest import add_forest
from .ground_cover import add_ground_cover
from .lamps import add_lantern
from .materials import build_materials
from .stage import Stage
from .terrain import add_terrain
from .yard import add_yard

SEED = 47


def build_demo_scene(scene: bpy.types.Scene) -> None:
    """Fill an empty scene and set its camera. The world and the sun are left to Set Up."""
    materials = build_materials()
    add_terrain(Stage(scene, "Terrain", materials))
    parts = {
        "Cabin": add_cabin,
        "Yard": add_yard,
        "Forest": add_forest,
        "Ground Cover": add_ground_cover,
        "Lantern": add_lantern,
    }
    for index, (name, add_part) in enumerate(parts.items()):
        # A stream each, so that editing one part does not reshuffle the others.
        add_part(Stage(scene, name, materials), np.random.default_rng([SEED, index]))
    scene.camera = add_cameras(Stage(scene, "Cameras", materials))
