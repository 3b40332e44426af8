"""Putting sway on objects, and taking it off."""

import zlib
from collections import Counter
from collections.abc import Iterable

import bpy
import numpy as np
from bpy.types import Mesh, Object, ViewLayer
from mathutils import Vector

from ....core.errors import InputError
from ....core.version import OWNER_TAG
from ....nodes.wind.sway import modifiers as groups
from ...blender.modifiers import read_inputs
from ...blender.typed import mesh_data
from .modifier import add_modifier, sway_modifiers
from .stand_ins import (
    instanced_collection,
    modifier_holder,
    new_shared_holder,
    shared_holders,
    unwrap,
    wrap,
)
from .survey import MEADOW, SCATTER, Plant, Survey, survey

STIFFNESS = "stiffness"
SHAPE = "weather_cycle_shape"  # on a plant: `shape_of` it when it was measured
_TRAITS = ("Flexibility", "Flutter", "Stiffness")
_MOST_NAMED = 8


def is_swaying(plant: Object) -> bool:
    return bool(sway_modifiers(modifier_holder(plant)))


def with_parts(objects: Iterable[Object]) -> list[Object]:
    """With their descendants, since an imported tree is an empty with meshes under it."""
    chosen = set(objects)

    def is_chosen(each: Object | None) -> bool:
        return each is not None and (each in chosen or is_chosen(each.parent))

    return [each for each in bpy.data.objects if not each.get(OWNER_TAG) and is_chosen(each)]


def sway_foliage(
    view_layer: ViewLayer,
    objects: Iterable[Object],
    kind: str | None = None,
    with_children: bool = True,
    **traits: object,
) -> list[str]:
    """Returns notes for the user. `traits` are modifier inputs; those not given are kept."""
    candidates = set(filter(_may_be_plant, with_parts(objects) if with_children else objects))
    if not candidates:
        raise InputError("Select trees or grass: meshes, curves or collection instances.")
    linked = set(filter(_is_linked, candidates))
    emitters = {each for each in candidates - linked if each.particle_systems}
    local = sorted(candidates - linked - emitters, key=lambda each: each.name)
    plants, sources = _survey_at_rest(view_layer, local, kind)
    left_out = {
        "Linked objects cannot sway": linked,
        "Particle systems cannot sway": emitters,
        "These stay still, and their instances sway": sources,
        "These are flat, empty or hidden": set(local) - set(plants) - sources,
    }
    notes = [f"{reason}: {_names(some)}." for reason, some in left_out.items() if some]
    if not plants:
        raise InputError(" ".join(notes))

    kept = {each: _traits_of(each) for each in plants}
    _take_off([*plants, *sources])
    users = Counter(each.data for each in bpy.data.objects if not each.get(OWNER_TAG))
    holders = shared_holders()
    for each, plant in plants.items():
        inputs = {"Stiffness": STIFFNESS} | kept[each] | {k.title(): v for k, v in traits.items()}
        _put_on(each, plant, inputs, users[each.data] > 1, holders)
    for each in plants:
        each[SHAPE] = shape_of(each)
    return notes


def still_foliage(objects: Iterable[Object]) -> None:
    """Take our sway off these objects."""
    _take_off([each for each in objects if OWNER_TAG not in each and not _is_linked(each)])


def shape_of(plant: Object) -> str:
    """It changes when the plant must be measured again."""
    parts = [plant]
    if plant.type == "EMPTY" and (collection := instanced_collection(plant)):
        anchors = [read_inputs(m).get("Anchor") for m in sway_modifiers(modifier_holder(plant))]
        if any(anchor and anchor.parent != plant for anchor in anchors):
            return "another's duplicate"
        parts = list(collection.all_objects)
    facts: list[object] = []
    for part in parts:
        facts.append([modifier.type for modifier in part.modifiers])
        if part.type == "MESH":
            places = np.zeros(3 * len(mesh_data(part).vertices), np.float32)
            mesh_data(part).vertices.foreach_get("co", places)
            facts.append(zlib.crc32(places))
    return str(zlib.crc32(repr(facts).encode()))


def _survey_at_rest(view_layer: ViewLayer, objects: list[Object], kind: str | None) -> Survey:
    shown = [m for each in objects for m in sway_modifiers(each) if m.show_viewport]
    wrappers = {each: each.instance_collection for each in objects if each.type == "EMPTY"}
    try:
        for modifier in shown:
            modifier.show_viewport = False
        for empty in wrappers:
            unwrap(empty)
        view_layer.update()
        return survey(objects, view_layer.depsgraph, kind)
    finally:
        for modifier in shown:
            modifier.show_viewport = True
        for empty, wrapper in wrappers.items():
            empty.instance_collection = wrapper


def _put_on(
    each: Object,
    plant: Plant,
    inputs: dict[str, object],
    is_shared: bool,
    holders: dict[Mesh, Object],
) -> None:
    to_local, foot = each.matrix_world.inverted_safe(), Vector(plant.extent.foot.tolist())
    inputs |= {
        "Foot": (to_local @ foot).to_tuple(),
        "Top": (to_local @ (foot + Vector((0, 0, plant.extent.height)))).to_tuple(),
        "Nested Height": plant.nested_height,
    }
    if each.type == "EMPTY":
        carrier, links = wrap(each)
        group = groups.sway_grove if plant.kind == SCATTER else groups.sway_collection
        add_modifier(carrier, group, inputs | links)
    elif plant.kind == SCATTER:
        add_modifier(each, groups.sway_scatter, inputs)
    elif is_shared and _is_plain(each) and not (plant.kind == MEADOW and plant.extent.is_wide):
        if (mesh := mesh_data(each)) not in holders:
            holders[mesh] = new_shared_holder(mesh)
        add_modifier(each, groups.sway_copy, inputs | {"Shared": holders[mesh]})
    else:
        add_modifier(
            each, groups.sway_meadow if plant.kind == MEADOW else groups.sway_plant, inputs
        )


def _take_off(objects: Iterable[Object]) -> None:
    for each in objects:
        each.pop(SHAPE, None)
        if each.type == "EMPTY":
            unwrap(each)
        for modifier in sway_modifiers(each):
            each.modifiers.remove(modifier)


def _traits_of(plant: Object) -> dict[str, object]:
    inputs = [read_inputs(each) for each in sway_modifiers(modifier_holder(plant))]
    return {label: each[label] for each in inputs for label in _TRAITS if label in each}


def _may_be_plant(each: Object) -> bool:
    if each.type == "EMPTY":
        return bool(each.instance_type == "COLLECTION" and each.instance_collection)
    return each.type in {"MESH", "CURVE", "CURVES", "POINTCLOUD"}


def _is_plain(each: Object) -> bool:
    return each.type == "MESH" and not each.modifiers and not mesh_data(each).shape_keys


def _is_linked(each: Object) -> bool:
    return bool(not each.is_editable or each.override_library)


def _names(objects: set[Object]) -> str:
    names, more = sorted(each.name for each in objects), len(objects) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
