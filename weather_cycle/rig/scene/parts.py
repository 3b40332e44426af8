"""The makings of the rig's objects."""

from collections.abc import Callable, Mapping
from typing import Any

import bpy
from bpy.types import ID, FCurve, Material, NodesModifier, NodeTree, Object, Scene

from ...core.needs import Need
from ...nodes.blender.channels import drive
from ...nodes.blender.stamps import find_part, identity, stamp
from ...nodes.builder import Geometry, Node, Shader, Socket, building, current_tree, new_socket
from ...nodes.builder.geometry import only_if, with_material
from ...nodes.clouds.card import passable
from ...nodes.clouds.primer import is_ready
from ..blender.modifiers import set_inputs, swap_modifier_group
from ..blender.settings import assign, give
from ..blender.typed import new_nodes_modifier
from ..lifecycle.feature import RigObject, nothing
from ..timeline.keys import all_curves
from .needs import provided

RAY_KINDS = ("camera", "diffuse", "glossy", "transmission", "volume_scatter", "shadow")
SKY_GROUP, CLOUDS_GROUP, RAIN_GROUP, HAZE_GROUP = "sky", "clouds", "rain", "haze"  # light groups


def own_material(
    name: str,
    shaders: dict[str, Callable[[], Shader]],
    socket: str = "Surface",
    settings: Mapping[str, object] | None = None,
) -> Material:
    """One serves every scene."""
    if found := find_part(name, bpy.data.materials):
        return found
    material = bpy.data.materials.new(name)
    material.node_tree.nodes.clear()
    for engine, shader in shaders.items():
        with building(material.node_tree, engine):
            # Unless told, EEVEE takes a sheet to be as thick as its object, and lets no light by.
            inputs = {socket: shader(), "Thickness": Node("ShaderNodeValue").float() * 0.0}
            Node("ShaderNodeOutputMaterial", named=inputs, target=engine)
    for path, value in {"cycles.emission_sampling": "NONE", **(settings or {})}.items():
        assign(material, path, value)
    return stamp(material, name, name)


def generated(
    name: str,
    shape: Callable[[], Geometry],
    material: Callable[[str], Material],
    rays: str,
    *,
    inputs: Callable[[Scene], dict[str, object]] = lambda scene: {},
    settings: Mapping[str, object] | None = None,
    add_drivers: Callable[[Object], None] = nothing,
    is_solid: bool = False,
    need: Need | None = None,
    **more: Any,
) -> RigObject:
    """An object that Geometry Nodes fill, seen only by the given kinds of ray.

    In a shot without its `need`, its modifier is off.
    """
    wanted: dict[str, object] = {f"visible_{kind}": kind in rays.split() for kind in RAY_KINDS}
    wanted |= {f"hide_probe_{kind}": True for kind in ("volume", "sphere", "plane")}
    wanted["visible_raycast"] = False  # or a card would take it for the scene
    wanted |= {"hide_select": True, "display.show_shadows": False}
    wanted["lightgroup"] = HAZE_GROUP if is_solid else CLOUDS_GROUP

    def shown() -> Geometry:
        return shape() if is_solid else only_if(is_ready(), shape())

    def build(made: Object) -> None:
        give(made, {**wanted, **(settings or {})})
        add_drivers(made)

    def follow(made: Object, scene: Scene) -> None:
        modifier, tree = _modifier_of(made, name), _modifier_tree(name, shown, material)
        if modifier.node_group != tree:
            swap_modifier_group(modifier, tree)
        set_inputs(modifier, inputs(scene))
        if need and modifier.show_render != (is_on := need in provided(scene)):
            modifier.show_render = modifier.show_viewport = is_on

    return RigObject(name, lambda called: bpy.data.meshes.new(called), build, follow, **more)


def modifier_input(label: str, socket_type: str) -> Socket:
    """For a `generated` shape: what differs from scene to scene."""
    tree = current_tree()
    added = new_socket(tree, label, "INPUT", socket_type)
    return Node("NodeGroupInput").socket(added.identifier)


def drive_unless_animated(
    owner: ID, path: str, source: str, index: int = -1, part: int = 0
) -> FCurve | None:
    """The user's own keys or driver on it stay in charge."""
    curves = (curve for curve in all_curves(owner) if curve.data_path == path)
    if any(index in (-1, curve.array_index) for curve in curves):
        return None
    return drive(owner, path, source, part, index)


def _modifier_of(made: Object, name: str) -> NodesModifier:
    for modifier in (each for each in made.modifiers if isinstance(each, NodesModifier)):
        if modifier.name == name or (modifier.node_group and identity(modifier.node_group) == name):
            return modifier
    added = new_nodes_modifier(made, name)
    made.modifiers.move(len(made.modifiers) - 1, 0)
    return added


def _modifier_tree(
    name: str, shape: Callable[[], Geometry], material: Callable[[str], Material]
) -> NodeTree:
    if found := find_part(name, bpy.data.node_groups):
        return found
    tree = bpy.data.node_groups.new(f"{name} Modifier", "GeometryNodeTree")
    new_socket(tree, "Geometry", "OUTPUT", "NodeSocketGeometry")
    with building(tree):
        Node("NodeGroupOutput", with_material(passable(shape()), material(name)))
    return stamp(tree, name, f"{name} Modifier")
