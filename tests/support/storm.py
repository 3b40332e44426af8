"""Scenes in the rain, and the particles in them."""

import bpy
import numpy as np

from tests.support.studio import LUMINANCE, add_card, render, set_controls
from weather_cycle.rig.scene.objects import rig_objects

ENGINES = ["CYCLES", "BLENDER_EEVEE"]


def refresh():
    bpy.ops.weather_cycle.refresh()


def rain_on(scene):
    """A cloudburst in still air, with no lightning."""
    set_controls(scene, weather=2, wind=0, gustiness=0, lightning_rate=0, viewport_density=1)
    refresh()
    return scene


def drops_alone(scene, width=64, **options):
    """What the drops add to the picture."""
    wet = render(scene, width, **options)
    gain, scene.weather_cycle.rain_gain = scene.weather_cycle.rain_gain, 0
    dry = render(scene, width, **options)
    scene.weather_cycle.rain_gain = gain
    return (wet - dry) @ LUMINANCE


def add_roof(tilt=0.0):
    return add_card(size=4, at=(0, 4, 3), tilt=tilt)


def add_box(at, size):
    bpy.ops.mesh.primitive_cube_add(size=1, location=at, scale=size)
    return bpy.context.object


def add_pane(y, width=8, height=3):
    """Clear glass, 6 mm thick, across the view to the north."""
    glass = add_card(color=1, Transmission_Weight=1, Roughness=0, Specular_IOR_Level=0.5)
    material = glass.active_material
    material.use_raytrace_refraction = True
    bpy.data.objects.remove(glass)
    pane = add_box((0, y, height / 2), (width, 0.006, height))
    pane.data.materials.append(material)
    return pane


def add_room(glazed=False, north_y=1.0):
    """Sealed, 8 m square, with the camera near its north wall, which is returned."""
    y = north_y - 4
    for z in (0, 3):
        add_box((0, y, z), (8, 8, 0.2))
    for x in (-4, 4):
        add_box((x, y, 1.5), (0.2, 8, 3))
    add_box((0, y - 4, 1.5), (8, 0.2, 3))
    return add_pane(north_y) if glazed else add_box((0, north_y, 1.5), (8, 0.2, 3))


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
