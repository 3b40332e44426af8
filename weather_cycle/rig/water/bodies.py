"""Turning an object into water, and finding it again."""

from typing import NamedTuple

import bpy
from bpy.types import Material, NodesModifier, Object, Scene

from ...nodes.blender.stamps import identity
from ...nodes.builder import Geometry, Group, Node, Shader, building
from ...nodes.water.blob import blob
from ...nodes.water.glass import dithered_glass, water_drop
from ...nodes.water.pond import pond
from ...nodes.water.shaders import running_water, still_water, white_water
from ...nodes.water.stream import stream
from ...nodes.water.waterfall import waterfall
from ..blender.modifiers import set_inputs
from ..blender.settings import keep_if_unused
from ..blender.typed import new_nodes_modifier, shape_data
from ..scene.stage import meters_per_unit


class Kind(NamedTuple):
    shape: Group[Geometry]
    shader: Group[Shader]
    object_type: str


POND = Kind(pond, still_water, "MESH")
STREAM = Kind(stream, running_water, "CURVE")
WATERFALL = Kind(waterfall, white_water, "CURVE")
BLOB = Kind(blob, water_drop, "MESH")
_BY_NAME = {kind.shape.name: kind for kind in (POND, STREAM, WATERFALL, BLOB)}


class Body(NamedTuple):
    holder: Object
    modifier: NodesModifier
    kind: Kind


def body_of(holder: Object) -> Body | None:
    """Found by the tag of its modifier's group, so users may rename both."""
    for modifier in (each for each in holder.modifiers if isinstance(each, NodesModifier)):
        group = modifier.node_group
        name = identity(group).partition(" ")[2] if group else ""
        if name in _BY_NAME:
            return Body(holder, modifier, _BY_NAME[name])
    return None


def make_water(scene: Scene, holder: Object, kind: Kind) -> Body:
    """The object's own mesh or curve is not edited. `bake_water` then gives it its shore."""
    material = _material(kind.shader)
    material.use_raytrace_refraction = kind is BLOB
    _give(holder, material)
    modifier = new_nodes_modifier(holder, f"WC {kind.shape.name}")
    modifier.node_group = kind.shape.tree("GeometryNodeTree")
    body = Body(holder, modifier, kind)
    set_inputs(modifier, {"Material": material, "Meters Per Unit": meters_per_unit(scene)})
    # Sun and sky then reach the bed with no caustics, and only the rays that matter shade it.
    holder.visible_shadow, holder.visible_diffuse = kind is BLOB, False
    return body


def make_glass(holder: Object) -> None:
    material = _material(dithered_glass)
    for slot in holder.material_slots:
        displaced, slot.material = slot.material, material
        keep_if_unused(displaced)
    if not holder.material_slots:
        shape_data(holder).materials.append(material)


def _material(shader: Group[Shader]) -> Material:
    material = bpy.data.materials.new(shader.name)
    material.node_tree.nodes.clear()
    with building(material.node_tree):
        # Left unlinked, EEVEE takes a blob for a whole ball, and its thin foot shows the sky.
        thickness = Node("ShaderNodeValue").float() * 0.0 if shader is water_drop else None
        Node("ShaderNodeOutputMaterial", shader(), named={"Thickness": thickness})
    material.surface_render_method = "DITHERED"
    material.cycles.emission_sampling = "NONE"
    material.diffuse_color[:] = (0.15, 0.3, 0.4, 1.0)
    return material


def _give(holder: Object, material: Material) -> None:
    """The modifier applies it. A slot puts it in the shader editor, and keeps the others."""
    shape_data(holder).materials.append(material)
    holder.active_material_index = len(holder.material_slots) - 1
