"""The makings of the rig's objects."""

from collections.abc import Callable
from typing import Any

import bpy

from ..core.version import OWNER_TAG
from ..nodes.builder import Geometry, Node, Shader, building

COLLECTION = "Weather Cycle"
RAY_KINDS = ("camera", "diffuse", "glossy", "transmission", "volume_scatter", "shadow")


def tagged(block: Any, part: str) -> Any:
    block[OWNER_TAG] = part
    return block


def own_material(
    name: str, shaders: dict[str, Callable[[], Shader]], socket: str = "Surface"
) -> Any:
    material = tagged(bpy.data.materials.new(name), name)
    material.node_tree.nodes.clear()
    for engine, shader in shaders.items():
        with building(material.node_tree, engine):
            # Unless told, EEVEE takes a sheet to be as thick as its object, and lets no light by.
            inputs = {socket: shader(), "Thickness": Node("ShaderNodeValue").float() * 0.0}
            Node("ShaderNodeOutputMaterial", named=inputs, target=engine)
    material.cycles.emission_sampling = "NONE"
    return material


def generated(name: str, shape: Callable[[], Geometry], material: Any, rays: set[str]) -> Any:
    """An object that Geometry Nodes fill, seen only by the given kinds of ray."""
    tree = tagged(bpy.data.node_groups.new(name, "GeometryNodeTree"), name)
    tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    with building(tree):
        dressed = Node("GeometryNodeSetMaterial", named={"Geometry": shape(), "Material": material})
        Node("NodeGroupOutput", dressed.geometry())
    made: Any = bpy.data.objects.new(name, tagged(bpy.data.meshes.new(name), name))
    made.modifiers.new(name, "NODES").node_group = tree
    for kind in RAY_KINDS:
        setattr(made, f"visible_{kind}", kind in rays)
    made.hide_probe_volume = made.hide_probe_sphere = made.hide_probe_plane = True
    made.hide_select = True
    made.display.show_shadows = False
    return made


def own_collection(scene: Any, inner: str | None = None) -> Any:
    """The rig's collection, or the one of this name inside it."""
    name = inner or COLLECTION
    for child in scene.collection.children_recursive:
        if child.get(OWNER_TAG) == name:
            return child
    collection = tagged(bpy.data.collections.new(name), name)
    (own_collection(scene) if inner else scene.collection).children.link(collection)
    return collection
