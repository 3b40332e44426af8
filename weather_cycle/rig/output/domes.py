"""Trading the live sky for blended pictures of it."""

from collections.abc import Sequence
from pathlib import Path

import bpy
from bpy.types import Scene

from ...core.arrays import Array
from ...nodes.builder import Node, building
from ...nodes.output.domes import dome_world
from ..blender.settings import give
from ..scene.objects import rig_objects
from ..sky.world import SKY_SETTINGS
from ..surfaces.materials import restore_materials, scene_materials
from ..timeline.bake import bake
from ..timeline.keys import action_curves

_KEPT = ("WC Sun", "WC Moon", "WC Lightning")


def switch_to_domes(
    scene: Scene, files: Sequence[Path], frames: Sequence[float], weights: Array
) -> list[str]:
    """Only the lamps and the pictures remain, as keys. It cannot be undone: use it on a copy."""
    notes = bake(scene)
    restore_materials(scene_materials(scene))
    bpy.data.batch_remove([each for part, each in rig_objects(scene).items() if part not in _KEPT])
    world = bpy.data.worlds.new("Sky Domes")
    tree = world.node_tree
    tree.nodes.clear()
    with building(tree):
        values = [Node("ShaderNodeValue", label=file.stem).float() for file in files]
        images = [bpy.data.images.load(str(file)) for file in files]
        Node("ShaderNodeOutputWorld", dome_world(images, values))
    for value, column in zip(values, weights.T, strict=True):
        value.output.keyframe_insert("default_value")
        curve = action_curves(tree.animation_data)[-1]
        curve.keyframe_points.clear()
        curve.keyframe_points.add(len(frames))
        for point, frame, weight in zip(curve.keyframe_points, frames, column, strict=True):
            point.co, point.interpolation = (frame, weight), "LINEAR"
        curve.update()
    give(world, SKY_SETTINGS)
    scene.world, scene.weather_cycle.own_world = world, None
    return notes
