"""Scenes in the rain, and the particles in them."""

import bpy
import numpy as np

from tests.support.studio import add_card, set_controls
from weather_cycle.rig.scene.objects import rig_objects


def refresh():
    bpy.ops.weather_cycle.refresh()


def rain_on(scene):
    """A cloudburst in still air, with no lightning."""
    set_controls(scene, weather=2, wind=0, gustiness=0, lightning_rate=0, viewport_density=1)
    refresh()
    return scene


def add_roof(tilt=0.0):
    return add_card(size=4, at=(0, 4, 3), tilt=tilt)


def add_box(at, size):
    bpy.ops.mesh.primitive_cube_add(size=1, location=at, scale=size)
    return bpy.context.object


def corners(scene, part):
    """Of each quad that a rig object draws."""
    layer = scene.view_layers[0]
    layer.update()
    mesh = rig_objects(scene)[part].evaluated_get(layer.depsgraph).data
    places = np.empty(len(mesh.vertices) * 3, np.float32)
    mesh.vertices.foreach_get("co", places)
    return places.reshape(-1, 4, 3)


def particles(scene, part):
    return corners(scene, part).mean(axis=1)


def within(places, low, high):
    return places[((places > low) & (places < high)).all(axis=1)]
