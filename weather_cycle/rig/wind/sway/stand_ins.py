"""Objects outside the scene that let instances sway and stay instances."""

import bpy
from bpy.types import Mesh, Object

from ....nodes.blender.stamps import identity, stamp
from ....nodes.wind.sway.modifiers import shared_plant
from ...blender.modifiers import read_inputs
from ...blender.typed import mesh_data
from .modifier import add_modifier, sway_modifiers

_SHARED, _WRAPPER = "WC Shared Plant", "WC Swaying"


def shared_holders() -> dict[Mesh, Object]:
    """By mesh, the object that holds it for all its swaying users."""
    return {mesh_data(o): o for o in bpy.data.objects if identity(o) == _SHARED and o.is_editable}


def new_shared_holder(mesh: Mesh) -> Object:
    holder = stamp(bpy.data.objects.new(f"{_SHARED} {mesh.name}", mesh), _SHARED)
    add_modifier(holder, shared_plant, {})
    return holder


def wrap(empty: Object) -> tuple[Object, dict[str, object]]:
    """An empty takes no modifier, so it is given a collection whose one object does.

    Returns that object, and the inputs that lead its modifier to the empty's own collection.
    """
    plants = empty.instance_collection
    name = f"{_WRAPPER} {empty.name}"
    # The carrier cannot read the empty, which depends on it, but it can read the empty's child.
    anchor = stamp(bpy.data.objects.new(f"WC Anchor {empty.name}", None), _WRAPPER)
    anchor.parent = empty
    carrier = stamp(bpy.data.objects.new(name, stamp(bpy.data.meshes.new(name), name)), _WRAPPER)
    empty.instance_collection = stamp(bpy.data.collections.new(name), _WRAPPER)
    empty.instance_collection.objects.link(carrier)
    return carrier, {"Plants": plants, "Anchor": anchor}


def modifier_holder(plant: Object) -> Object:
    """The plant itself, or its carrier if it is wrapped."""
    wrapper = plant.instance_collection
    if wrapper and identity(wrapper) == _WRAPPER:
        return next(iter(wrapper.objects), plant)
    return plant


def instanced_collection(each: Object) -> bpy.types.Collection | None:
    """The user's own collection that an object instances, if any, whether or not it is wrapped."""
    holder = modifier_holder(each)
    carried = sway_modifiers(holder) if holder != each else []
    return read_inputs(carried[0])["Plants"] if carried else each.instance_collection


def unwrap(empty: Object) -> None:
    if (own := instanced_collection(empty)) != empty.instance_collection:
        empty.instance_collection = own
