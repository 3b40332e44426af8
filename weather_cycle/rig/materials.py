"""Treating a scene's materials, so that they get wet and fade into the haze."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import nullcontext
from typing import Any

from ..core.version import OWNER_TAG
from ..nodes.wet.water import OBJECT_SETTINGS
from .bare_meshes import dress, plain_material
from .haze import HAZE, veil
from .progress import with_progress
from .shaders import nodes_behind, surfaces_of
from .splice import detached, trees_in, unsplice
from .stage import with_background
from .stylised.surfaces import ROLES, stylise
from .wet import dry_tree, wet_material

_NAMES_LISTED = 12


def with_instanced(objects: Iterable[Any]) -> set[Any]:
    """The user's objects, with those inside instanced collections."""
    found, waiting = set(), list(objects)
    while waiting:
        each = waiting.pop()
        if each not in found and OWNER_TAG not in each:
            found.add(each)
            if each.instance_collection:
                waiting += each.instance_collection.all_objects
    return found


def scene_objects(scene: Any) -> set[Any]:
    return with_instanced(each for shown in with_background(scene) for each in shown.objects)


def scene_materials(scene: Any, objects: set[Any] | None = None) -> set[Any]:
    """In slots, and on whatever particles and Geometry Nodes make or instance."""
    objects = scene_objects(scene) if objects is None else objects
    found = {slot.material for each in objects for slot in each.material_slots}
    if any(each.modifiers for each in objects):
        layer = scene.view_layers[0]
        layer.update()
        shapes = {
            instance.object.data
            for instance in layer.depsgraph.object_instances
            if (instance.parent or instance.object).original in objects
        }
        found |= {m.original for shape in shapes for m in getattr(shape, "materials", ()) if m}
    return {m for m in found if m and m.node_tree and OWNER_TAG not in m}


def treat_materials(scene: Any, objects: set[Any] | None = None) -> list[str]:
    """Treating twice changes nothing. Returns notes on the materials that fall short."""
    objects = scene_objects(scene) if objects is None else objects
    dress(objects)
    shortfalls = defaultdict(list)
    for material in with_progress((scene_materials(scene, objects) | {plain_material()}) - {None}):
        if shortfall := _treat(material):
            shortfalls[shortfall].append(material.name)
        _restyle(material, scene)
    return [f"{shortfall}: {_listed(names)}." for shortfall, names in sorted(shortfalls.items())]


def restyle_materials(scene: Any) -> None:
    for material in (scene_materials(scene) | {plain_material()}) - {None}:
        _restyle(material, scene)


def _restyle(material: Any, scene: Any) -> None:
    if _is_treated(material):
        stylise(material, scene.weather_cycle.surface_style)


def retreat_material(material: Any) -> None:
    """Follow a change of its settings, if it has been treated."""
    if material.node_tree and _is_treated(material):
        _treat(material)


def publish_object_settings(thing: Any) -> None:
    """As a custom property, which shaders can read without the add-on."""
    own = thing.weather_cycle
    values = [float(own.exclude), own.porosity_manual * (own.porosity + 1.0), own.puddles - 1]
    if any(values):
        thing[OBJECT_SETTINGS] = values
    else:
        thing.pop(OBJECT_SETTINGS, None)
    thing.update_tag()


def restore_materials(materials: Iterable[Any], keep: Iterable[Any] = ()) -> None:
    """Leave treated the materials in `keep`, and the groups that they use."""
    kept = {tree for material in keep for tree in trees_in(material.node_tree)}
    for tree in {tree for material in materials for tree in trees_in(material.node_tree)} - kept:
        if tree.is_editable:
            unsplice(tree, [*ROLES, HAZE])
            dry_tree(tree)


def _treat(material: Any) -> str | None:
    if not material.is_editable or material.override_library:
        return "Linked materials get no wetness or haze"
    surfaces = surfaces_of(material.node_tree)
    shaders = [node for socket in surfaces for node in nodes_behind(socket)]
    if any(node.type == "SCRIPT" or node.bl_idname == "NodeUndefined" for node in shaders):
        return "Materials with scripted or unknown shaders get no wetness or haze"
    with nullcontext(surfaces) if _is_treated(material) else detached(surfaces) as ends:
        if ends:
            wet_material(material, ends)
        for socket in ends:
            veil(socket)
    if not all(node.id_data.is_editable for node in shaders):
        return "Shaders inside linked node groups do not darken"
    return None


def _is_treated(material: Any) -> bool:
    trees = trees_in(material.node_tree)
    return any(node.get(OWNER_TAG) == HAZE for tree in trees for node in tree.nodes)


def _listed(names: list[str]) -> str:
    more = len(names) - _NAMES_LISTED
    return ", ".join(sorted(names)[:_NAMES_LISTED]) + f" and {more:,} more" * (more > 0)
