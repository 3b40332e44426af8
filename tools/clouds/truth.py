"""The ground truth: the shader's own density as a real volume, path-traced by Cycles.

Red is lit by a beam of irradiance 1, green by a sky of radiance 1, and blue by such a ground.
One scene unit is one cloud unit.
"""

import math
import tempfile
from collections.abc import Callable
from pathlib import Path

import bpy
from bpy.types import Object, Scene
from mathutils import Vector as Direction

from weather_cycle.core.arrays import Array
from weather_cycle.nodes.blender.channels import number
from weather_cycle.nodes.builder import Geometry, Node, building, new_socket, vector
from weather_cycle.nodes.clouds.shape import cloud_distance, firmness
from weather_cycle.nodes.clouds.volume import droplets
from weather_cycle.rig.blender.pictures import read_pixels, render_result
from weather_cycle.rig.blender.typed import light_data, new_nodes_modifier, set_engine

HALF_WIDTH, _HEIGHT, _VOXEL = 4.2, 1.5, 0.017
_BOUNCES = 256


def add_generated(scene: Scene, name: str, shape: Callable[[], Geometry]) -> Object:
    tree = bpy.data.node_groups.new(name, "GeometryNodeTree")
    new_socket(tree, "Geometry", "OUTPUT", "NodeSocketGeometry")
    with building(tree):
        Node("NodeGroupOutput", shape())
    made = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    new_nodes_modifier(made, name).node_group = tree
    scene.collection.objects.link(made)
    return made


def _volume() -> Geometry:
    material = bpy.data.materials.new("Droplets")
    material.node_tree.nodes.clear()
    with building(material.node_tree):
        Node("ShaderNodeOutputMaterial", named={"Volume": droplets()})
    point = Node("GeometryNodeInputPosition").vector()
    here = cloud_distance(point, number("clouds.inset"))
    corners = (-HALF_WIDTH, -HALF_WIDTH, 0.0), (HALF_WIDTH, HALF_WIDTH, _HEIGHT)
    voxels = [round((high - low) / _VOXEL) for low, high in zip(*corners, strict=True)]
    extinction = firmness(here, number("clouds.crispness")) * number("clouds.density")
    cube = Node("GeometryNodeVolumeCube", extinction, 0.0, *corners, *voxels).geometry()
    inputs = {"Geometry": cube, "Material": material}
    return Node("GeometryNodeSetMaterial", named=inputs).geometry()


def stage_truth(scene: Scene) -> Object:
    """In place of the rig's own sky and objects. Returns the sun."""
    for each in scene.objects:
        each.hide_render = True
    add_generated(scene, "Truth", _volume).hide_viewport = True
    scene.world = bpy.data.worlds.new("Sky and Ground")
    scene.world.node_tree.nodes.clear()
    with building(scene.world.node_tree):
        is_up = Node("ShaderNodeTexCoord").vector("Generated").z > 0.0
        Node(
            "ShaderNodeOutputWorld",
            Node("ShaderNodeBackground", vector(0, is_up, 1 - is_up)).shader(),
        )
    scene.world.cycles.sampling_method = "NONE"
    sun = bpy.data.objects.new("Beam", bpy.data.lights.new("Beam", "SUN"))
    light_data(sun).color, light_data(sun).energy = (1, 0, 0), 1
    scene.collection.objects.link(sun)

    set_engine(scene, "CYCLES")
    cycles = scene.cycles
    cycles.max_bounces = cycles.volume_bounces = _BOUNCES
    cycles.sample_clamp_indirect, cycles.filter_width = 0, 0.01
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    scene.render.film_transparent = scene.render.use_persistent_data = True
    scene.render.image_settings.file_format = "OPEN_EXR"
    return sun


def path_traced(scene: Scene, sun: Object, elevation_deg: float, azimuth_deg: float) -> Array:
    """Linear, with alpha, bottom row first."""
    up, round_ = math.radians(elevation_deg), math.radians(azimuth_deg)
    toward = Direction((math.sin(round_), math.cos(round_), math.tan(up)))
    sun.rotation_euler = toward.to_track_quat("Z", "Y").to_euler()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "truth.exr")
        render_result(scene).save_render(str(path), scene=scene)
        return read_pixels(path)
