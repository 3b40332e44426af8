"""Objects outside the scene that let instances sway and stay instances."""

from typing import Any

import bpy

from ....nodes.blender.stamps import identity, stamp
from ....nodes.wind.sway.modifiers import shared_plant
from ...blender.modifiers import read_inputs
from .modifier import add_modifier, sway_modifiers

_SHARED, _WRAPPER = "WC Shared Plant", "WC Swaying"


def shared_holders() -> dict[Any, Any]:
    """By mesh, the object that holds it for all its swaying users."""
    return {o.data: o for o in bpy.data.objects if identity(o) == _SHARED and o.is_editable}


def new_shared_holder(mesh: Any) -> Any:
    holder = stamp(bpy.data.objects.new(f"{_SHARED} {mesh.name}", mesh), _SHARED)
    add_modifier(holder, shared_plant, {})
    return holder


def wrap(empty: Any) -> tuple[Any, dict[str, Any]]:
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


def modifier_holder(plant: Any) -> Any:
    """The plant itself, or its carrier if it is wrapped."""
    wrapper = plant.instance_collection
    if wrapper and identity(wrapper) == _WRAPPER:
        return next(iter(wrapper.objects), plant)
    return plant


def instanced_collection(each: Any) -> Any:
    """The user's own collection that an object instances, if any, whether or not it is wrapped."""
    holder = modifier_holder(each)
    carried = sway_modifiers(holder) if holder != each else []
    return read_inputs(carried[0])["Plants"] if carried else each.instance_collection


def unwrap(empty: Any) -> None:
    if (own := instanced_collection(empty)) != empty.instance_collection:
        empty.instance_collection = own
