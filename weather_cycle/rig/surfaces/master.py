"""Giving an object a master material, and the masks that steer it."""

import bpy
import numpy as np
from bpy.types import NodeSocket, Object, Scene

from ...core.arrays import Array
from ...core.errors import InputError
from ...nodes.blender.stamps import identity
from ...nodes.builder import Node, building, find_socket
from ...nodes.surfaces.master.masks import (
    BLEND_MASK,
    OCCLUSION_MASK,
    WET_MASK,
    WIND_MASK,
    vertex_paint,
)
from ...nodes.surfaces.master.materials import KINDS, Fit
from ...nodes.surfaces.master.ports import NODE_WIDTH
from ..blender.settings import keep_if_unused
from ..blender.typed import mesh_data
from ..lifecycle.reconcile import reconcile
from ..lifecycle.status import is_live
from ..precipitation.shelter import give_no_shelter
from ..scene.stage import meters_per_unit
from ..wind.sway.plants import is_swaying

# In the order of the Vertex Paint group's outputs.
MASKS = {"BLEND": BLEND_MASK, "WETNESS": WET_MASK, "OCCLUSION": OCCLUSION_MASK, "WIND": WIND_MASK}
_SPACING = (1.35, 1.3)  # Image Texture nodes are larger than the builder reckons


def new_material(scene: Scene, owner: Object | None, kind: str) -> list[str]:
    """Put it in the active slot. It is the user's, so it carries no tag. Returns notes."""
    if owner is None or not hasattr(owner.data, "materials") or owner.type == "GREASEPENCIL":
        raise InputError("Make an object that takes materials the active one.")
    _check_editable(owner)
    material = bpy.data.materials.new(kind.title())
    tree = material.node_tree
    tree.nodes.clear()
    with building(tree):
        Node("ShaderNodeOutputMaterial", KINDS[kind].wire(_fit(scene, owner)))
    for node in tree.nodes:
        node.select = False
        node.location = (node.location.x * _SPACING[0], node.location.y * _SPACING[1])
        if node.type == "GROUP":
            node.width = NODE_WIDTH
    displaced, owner.active_material = owner.active_material, material
    keep_if_unused(displaced)
    if kind != "PARTICLE":
        return []
    material.surface_render_method = "BLENDED"
    material.cycles.emission_sampling = "NONE"
    material.cycles.use_bump_map_correction = False  # it would undo the leaning normals
    return _keep_out_of_shelter_map(scene, owner)


def add_mask(owner: Object | None, mask: str) -> list[str]:
    """Make the mask the mesh's active colour attribute, and switch on the passes that read it."""
    if owner is None or owner.type != "MESH":
        raise InputError("Make a mesh the active object.")
    _check_editable(owner)
    if owner.mode == "EDIT":
        raise InputError("Leave Edit Mode first.")
    name, mesh = MASKS[mask], mesh_data(owner)
    if name not in mesh.color_attributes:
        if name in mesh.attributes or name in owner.vertex_groups:
            raise InputError(f"{name!r} is already a vertex group or attribute. Edit that instead.")
        colors = np.ones((len(mesh.vertices), 4), np.float32)
        colors[:, :3] = _stiffness_by_height(owner)[:, None] if mask == "WIND" else 0.0
        added = mesh.color_attributes.new(name, "FLOAT_COLOR", "POINT")
        added.data.foreach_set("color", colors.ravel())
    mesh.color_attributes.active_color = mesh.color_attributes[name]
    if mask == "WIND":
        return [] if is_swaying(owner) else ["The wind mask acts once you press Sway Selected."]
    switches = _switches_reading(owner, list(MASKS).index(mask))
    for switch in switches:
        switch.default_value = True
    return [] if switches else [f"No pass in this object's materials reads {name!r} directly."]


def switch_of(node: bpy.types.Node) -> NodeSocket | None:
    """A pass's Use checkbox, if the node is a pass."""
    return next((s for s in node.inputs if s.name == "Use" and s.type == "BOOLEAN"), None)


def _switches_reading(owner: Object, output: int) -> list[NodeSocket]:
    materials = {slot.material for slot in owner.material_slots}
    trees = [each.node_tree for each in materials if each and each.is_editable and each.node_tree]
    groups = [n for tree in trees for n in tree.nodes if n.type == "GROUP" and n.node_tree]
    paints = [n for n in groups if identity(n.node_tree).endswith(f" {vertex_paint.name}")]
    readers = [link.to_node for node in paints for link in find_socket(node.outputs, output).links]
    return [switch for node in readers if (switch := switch_of(node))]


def _check_editable(owner: Object) -> None:
    if not all(each.is_editable and not each.override_library for each in (owner, owner.data)):
        raise InputError(f"{owner.name!r} is linked from a library. Make it local first.")


def _heights(owner: Object, points: Array) -> Array:
    row = np.array(owner.matrix_world)[2]
    return np.asarray(points @ row[:3] + row[3])


def _fit(scene: Scene, owner: Object) -> Fit:
    scene.view_layers[0].update()
    heights = _heights(owner, np.array(owner.bound_box))
    span = 2 * np.array(getattr(owner.data, "texspace_size", (0.5, 0.5, 0.5)))
    x, y, z = (span * owner.matrix_world.to_scale()).tolist()
    return Fit(1 / meters_per_unit(scene), (x, y, z), float(heights.min()), float(heights.max()))


def _stiffness_by_height(owner: Object) -> Array:
    """As an unpainted plant has, so that adding the mask changes nothing."""
    points = np.empty(3 * len(mesh_data(owner).vertices), np.float32)
    mesh_data(owner).vertices.foreach_get("co", points)
    heights = _heights(owner, points.reshape(-1, 3))
    if not len(heights):
        return heights
    return np.asarray(1 - ((heights - heights.min()) / max(np.ptp(heights), 1e-9)) ** 2)


def _keep_out_of_shelter_map(scene: Scene, owner: Object) -> list[str]:
    """Or smoke would keep the rain off, and fade against itself."""
    if not give_no_shelter(scene, owner):
        return []
    controls = scene.weather_cycle
    note = f"{owner.name!r} joined the collection {controls.not_shelters.name!r}: rain ignores it."
    return [note, *(reconcile(scene) if is_live(scene) else ())]
