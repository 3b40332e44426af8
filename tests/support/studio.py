"""Tiny scenes and renders."""

import math
import tempfile
from pathlib import Path

import bpy
import numpy as np

from weather_cycle.rig.scene.objects import rig_objects
from weather_cycle.rig.timeline.takeover import as_given

LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def set_controls(scene, **values):
    with as_given:
        for name, value in values.items():
            setattr(scene.weather_cycle, name, value)


def aim(scene, azimuth=0.0, pitch=0.0, lens=24.0, at=(0, 0, 1.7)):
    if scene.camera is None:
        scene.camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
        scene.collection.objects.link(scene.camera)
    scene.camera.location = at
    scene.camera.rotation_euler = (math.radians(90 + pitch), 0, math.radians(-azimuth))
    scene.camera.data.lens, scene.camera.data.clip_end = lens, 20_000
    return scene.camera


def sun_lamp(scene):
    scene.view_layers[0].update()
    return rig_objects(scene)["WC Sun"].evaluated_get(scene.view_layers[0].depsgraph)


def principled(material):
    return next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")


def add_card(size=10.0, color=0.18, at=(0, 0, 0), tilt=0.0, **inputs):
    """A matt plane, unless `inputs` say otherwise."""
    bpy.ops.mesh.primitive_plane_add(size=size, location=at, rotation=(math.radians(tilt), 0, 0))
    card, material = bpy.context.object, bpy.data.materials.new("Card")
    card.data.materials.append(material)
    values = {"Base Color": (color, color, color, 1), "Roughness": 1, "Specular IOR Level": 0}
    for name, value in (values | {k.replace("_", " "): v for k, v in inputs.items()}).items():
        principled(material).inputs[name].default_value = value
    return card


def render(scene, width=16, height=None, samples=16, engine="CYCLES"):
    """Linear RGB, top row first."""
    scene.render.engine = engine
    scene.render.resolution_x, scene.render.resolution_y = width, height or width
    scene.cycles.samples = scene.eevee.taa_render_samples = samples
    scene.cycles.use_denoising = False
    scene.render.image_settings.file_format = "OPEN_EXR"
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = str(Path(folder) / "frame.exr")
        bpy.ops.render.render(write_still=True, scene=scene.name)
        image = bpy.data.images.load(scene.render.filepath)
        pixels = np.array(image.pixels[:]).reshape(*image.size[:][::-1], 4)[::-1, :, :3]
        bpy.data.images.remove(image)
    return pixels


def brightness(pixels):
    return float((pixels @ LUMINANCE).mean())


def stops_between(a, b):
    return abs(math.log2(a / b))


def brightest(pixels):
    """Row and column of the centre of the brightest spot, from the middle of the frame."""
    light = pixels @ LUMINANCE
    return np.argwhere(light > 0.5 * light.max()).mean(axis=0) - (np.array(light.shape) - 1) / 2


def graph_of(tree):
    """All that a user could see of a node tree."""

    def value(socket):
        held = getattr(socket, "default_value", None)
        if isinstance(held, bpy.types.ID):
            return held.name
        return tuple(held) if hasattr(held, "__len__") else held

    nodes = {
        n.name: (n.bl_idname, tuple(n.location), [value(s) for s in n.inputs]) for n in tree.nodes
    }
    links = {
        (k.from_node.name, k.from_socket.identifier, k.to_node.name, k.to_socket.identifier)
        for k in tree.links
    }
    return nodes, links


def empty_file():
    # Not read_factory_settings, after which the sequencer draws no more text.
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
