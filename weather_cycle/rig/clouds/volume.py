"""Writing clouds to an OpenVDB file, and path-tracing that in their place."""

from pathlib import Path
from typing import Any

import bpy
from bpy.types import Material, Object, Scene

from ...core.errors import InputError
from ...core.files import atomically
from ...nodes.builder import Geometry, Node, building, new_socket
from ...nodes.clouds.body import Body, Box
from ...nodes.clouds.hero import hero_body
from ...nodes.clouds.storm import own_storm, storm_body
from ...nodes.clouds.volume import as_volume, droplets, layer_body
from ..blender.modifiers import read_inputs
from ..blender.typed import new_nodes_modifier
from ..scene.helpers import CLOUD, MARK
from ..scene.parts import modifier_input
from ..timeline.live import current_state
from .direction import own_modifier

BOUNCES = 64  # with fewer, a cloud is grey


def export_clouds(
    scene: Scene, source: Object | None, path: Path, voxels: int, radius_km: float
) -> None:
    """A hero cloud or a storm cell. Without one, the low clouds round the camera."""
    if path.suffix.lower() != ".vdb":
        raise InputError(f"Clouds are saved as .vdb, not as {path.name!r}.")
    if not path.parent.is_dir() or path.is_dir():
        raise InputError(f"Cannot write {path}: it must be a file in a folder that exists.")
    if not (source or current_state(scene).cloud_cover):
        raise InputError(
            "The sky is clear. Raise the weather, or make a hero cloud the active object."
        )
    tree = bpy.data.node_groups.new("Cloud Export", "GeometryNodeTree")
    maker = (
        source.copy() if source else bpy.data.objects.new(tree.name, bpy.data.meshes.new(tree.name))
    )
    try:
        new_socket(tree, "Geometry", "OUTPUT", "NodeSocketGeometry")
        with building(tree):
            Node("NodeGroupOutput", as_volume(*_shape_of(source, radius_km), voxels))
        (own_modifier(maker) or new_nodes_modifier(maker, tree.name)).node_group = tree
        maker.hide_viewport = False
        scene.collection.objects.link(maker)
        layer = scene.view_layers[0]
        layer.update()
        made: Any = maker.evaluated_get(layer.depsgraph).evaluated_geometry()
        if not made.volume or not len(made.volume.grids):
            raise InputError("There is no cloud here to save.")
        with atomically(path) as partial:
            if not made.volume.grids.save(str(partial)):
                raise InputError(f"Cannot write {path}.")
    finally:
        bpy.data.batch_remove([maker, tree, *([] if source else [maker.data])])


def _shape_of(source: Object | None, radius_km: float) -> tuple[Body, Box]:
    if source is None:
        return layer_body(radius_km)
    inputs = read_inputs(own_modifier(source))
    labels = ("Billowing", "Density", "Seed") if source[MARK] == CLOUD else ("Seed",)
    numbers = [Node("ShaderNodeValue").float() * 0.0 + inputs[label] for label in labels]
    if source[MARK] == CLOUD:
        return hero_body(Geometry(modifier_input("Mesh", "NodeSocketGeometry").output), *numbers)
    return storm_body(*own_storm(), *numbers)


def new_volume(scene: Scene, path: Path) -> Object:
    """It reads the file. The scene gets the bounces that make it white."""
    volume = bpy.data.volumes.new(path.stem)
    volume.filepath = bpy.path.relpath(str(path)) if bpy.data.is_saved else str(path)
    volume.materials.append(_material())
    for name in ("volume_bounces", "max_bounces"):
        setattr(scene.cycles, name, max(getattr(scene.cycles, name), BOUNCES))
    return bpy.data.objects.new(path.stem, volume)


def _material() -> Material:
    material = bpy.data.materials.new("Droplets")
    material.node_tree.nodes.clear()
    with building(material.node_tree):
        Node("ShaderNodeOutputMaterial", named={"Volume": droplets()})
    return material
