"""Treating a scene's materials, so that they get wet and fade into the haze."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

import bpy
from bpy.types import ID, Material, NodeTree, Object, Scene

from ...core.version import OWNER_TAG
from ...nodes.surfaces.wet.footing import OBJECT_SETTINGS
from ..air.haze import HAZE, veil, veil_volumes
from ..blender.progress import with_progress
from ..blender.shaders import nodes_behind, surfaces_of
from ..blender.sockets import rewiring
from ..blender.splice import (
    adopt_scripted_values,
    detached,
    drop_lifted,
    has_role,
    lift,
    trees_in,
    unsplice,
)
from ..blender.typed import mesh_data
from ..blender.wiring import (
    forget_wiring,
    has_changed,
    has_lost_a_group,
    has_wiring,
    mend_lost_groups,
    record_wiring,
)
from ..lifecycle.feature import Feature, Update
from ..lifecycle.held import held_blocks
from ..lifecycle.status import is_local, is_set_up
from ..linked.assets import give_back_linked, take_in_linked
from ..linked.doubles import (
    delete_unused_doubles,
    doubles,
    needs_a_double,
    original_of,
    renew_doubles,
    undouble_groups,
)
from ..linked.overrides import drop_overrides
from ..linked.sets import drop_set_copies
from ..scene.helpers import is_scenery
from ..scene.stage import with_background
from ..stylised.surfaces import ROLES, STYLE, roles_for, roles_in, stylise
from ..wind.sway.stand_ins import instanced_collection
from .bare_meshes import (
    lend_plain_material,
    lent_material,
    plain_material,
    settle_ownership,
    take_back_plain_material,
)
from .gpu_limits import SPARE, has_room, step_over_metal_s_gap
from .season import SEASONAL, add_seasons
from .wet import COAT, SOURCE, WET, dry_tree, wet_material

_RESTORED = "weather_cycle_restored"  # on a material or a bare mesh that the user wants left alone
_SPLICES = (SPARE, *ROLES, HAZE, COAT, WET, SEASONAL)  # the last to go in comes out first
_BAKED = "Materials that a baked scene shows stay as they are until Unbake"
_NAMES_LISTED = 12


def with_instanced(objects: Iterable[Object]) -> set[Object]:
    """The user's objects, with those inside instanced collections."""
    found, waiting = set(), list(objects)
    while waiting:
        each = waiting.pop()
        if each not in found:
            found.add(each)
            waiting += _instanced_by(each)
    return set(filter(is_scenery, found))


def scene_objects(scene: Scene) -> set[Object]:
    return with_instanced(each for shown in with_background(scene) for each in shown.objects)


def scene_materials(scene: Scene, objects: set[Object] | None = None) -> set[Material]:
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
    found -= doubles().keys() if bpy.data.libraries else set()
    return {m for m in found if m and m.node_tree and (OWNER_TAG not in m or m == plain_material())}


def treat_materials(scene: Scene, objects: set[Object] | None = None) -> list[str]:
    """Even those that were restored. Returns notes on any that fall short."""
    settle_ownership()
    objects = _taken_in(scene, objects, held_blocks())
    for block in {*objects, *(each.data for each in objects), *scene_materials(scene, objects)} - {
        None
    }:
        block.pop(_RESTORED, None)
    lend_plain_material(objects)
    chosen = scene_materials(scene, objects)
    held = {each for each in held_blocks() if each not in chosen or _is_treated(each)}
    return _bring_up_to_date(chosen, scene.weather_cycle.surface_style, held)


def restore_objects(scene: Scene, objects: set[Object], *, for_good: bool) -> None:
    """`for_good`: they stay untreated while the scene's other materials are kept up."""
    settle_ownership()
    chosen = scene_materials(scene, objects) - {plain_material()}
    restore_materials(chosen, keep=scene_materials(scene) - chosen)
    chosen = {each for each in chosen if not original_of(each)}
    take_back_plain_material(objects)
    give_back_linked(objects)
    _drop_doubles()
    meshes = {mesh_data(each) for each in objects if each.type == "MESH"}
    bare = {mesh for mesh in meshes if not mesh.materials}
    linked = {each for each in objects if each.is_editable and _shows_linked(each)}
    for block in {*filter(is_local, chosen | bare), *linked} if for_good else ():
        block[_RESTORED] = True


def restore_materials(materials: Iterable[Material], keep: Iterable[Material] = ()) -> None:
    """Leave treated the materials in `keep`, and the groups that they use."""
    with rewiring():
        trees = _trees_of(materials) - _trees_of(keep)
        for tree in trees:
            restore_tree(tree)
        undouble_groups(trees)


def restore_tree(tree: NodeTree) -> None:
    """Not the groups in it."""
    mend_lost_groups(tree)
    unsplice(tree, _SPLICES)
    dry_tree(tree)
    forget_wiring(tree)
    tree.pop(STYLE, None)


def retreat_material(material: Material) -> None:
    """Follow a change of its settings, if it has been treated."""
    if _is_treated(material):
        wet_material(material, surfaces_of(material.node_tree))


def resplice_material(material: Material) -> None:
    """Follow a change of which splices it needs."""
    if _is_treated(material):
        forget_wiring(material.node_tree)
        _bring_up_to_date(set(), "", held_blocks())


def publish_object_settings(thing: Object, journey: float | None = None) -> None:
    """As a custom property, which shaders can read without the add-on. Journey 0 is none."""
    own = thing.weather_cycle
    values = [float(own.exclude), own.porosity_manual * (own.porosity + 1.0), own.puddles - 1]
    values += thing.get(OBJECT_SETTINGS, [])[3:] if journey is None else [journey] * (journey > 0)
    if any(values):
        thing[OBJECT_SETTINGS] = values
    else:
        thing.pop(OBJECT_SETTINGS, None)
    thing.update_tag()


def _taken_in(scene: Scene, chosen: set[Object] | None, held: set[ID]) -> set[Object]:
    """The chosen objects or all, once those that are linked have materials that we may treat."""

    def scenery() -> set[Object]:
        if chosen is None:
            return scene_objects(scene)
        references = {
            o: o.override_library and o.override_library.reference for o in scene_objects(scene)
        }
        return {
            each for each, linked in references.items() if not chosen.isdisjoint((each, linked))
        }

    with rewiring():
        renew_doubles(held, restore_tree)
    take_in_linked(scene, scenery, lent_material, held)
    return scenery() if bpy.data.libraries or chosen is None else chosen


def _shows_linked(thing: Object) -> bool:
    return any(needs_a_double(slot.material) for slot in thing.material_slots)


def _drop_doubles() -> None:
    with rewiring():
        delete_unused_doubles(restore_tree)


def _instanced_by(thing: Object) -> list[Object]:
    collection = instanced_collection(thing)
    return list(collection.all_objects) if collection else []


def _fit(update: Update) -> None:
    scene, controls = update.scene, update.scene.weather_cycle
    settle_ownership(update.held)
    takes_more, objects = is_set_up(scene) and controls.treats_materials, scene_objects(scene)
    if takes_more and bpy.data.libraries:
        _taken_in(scene, {each for each in objects if _RESTORED not in each}, update.held)
        objects = scene_objects(scene)
    if takes_more:
        lend_plain_material(
            each for each in objects - update.held if _RESTORED not in (each.data or {})
        )
    chosen = {
        material
        for material in update.measured(scene_materials)
        if (takes_more and _RESTORED not in material) or _is_treated(material)
    }
    update.notes += _bring_up_to_date(chosen, controls.surface_style, update.held)


def _bring_up_to_date(chosen: set[Material], style: str, held: Collection[ID]) -> list[str]:
    """Splice the chosen materials, and any other that is treated, where they have changed.

    The chosen ones take the style.
    """
    shortfalls = defaultdict(list)
    trees, styles, stale = {}, {}, set()
    for material in chosen | set(filter(_is_treated, bpy.data.materials)):
        shortfall = _why_untreatable(material)
        if not shortfall:
            trees[material] = _trees_of([material])
            present = roles_in(material)
            styles[material] = roles_for(style) if material in chosen else present
            is_restyled = styles[material] != present
            is_held = material in held or not trees[material].isdisjoint(held)
            for tree in () if is_held else trees[material]:
                adopt_scripted_values(tree)
            if is_restyled or any(map(has_changed, trees[material])):
                stale.add(material)
            if is_held:
                shortfall = _BAKED if material in stale else None
                stale.discard(material)
                del trees[material]
        if material in chosen and (shortfall := shortfall or _partial_shortfall(material)):
            shortfalls[shortfall].append(material.name)
    # A group is spliced for all the materials that use it.
    while True:
        touched = {tree for material in stale for tree in trees[material]}
        if not (sharing := {m for m in trees.keys() - stale if trees[m] & touched}):
            break
        stale |= sharing
    _splice_afresh({material: styles[material] for material in stale}, touched)
    return [f"{shortfall}: {_listed(names)}." for shortfall, names in sorted(shortfalls.items())]


def _splice_afresh(styles: dict[Material, set[str]], trees: set[NodeTree]) -> None:
    with rewiring():
        for tree in trees:
            mend_lost_groups(tree)
        for group in (tree for tree in trees if not tree.is_embedded_data):
            lift(group, _SPLICES)
        for material in with_progress(sorted(styles, key=lambda each: each.name)):
            with detached(surfaces_of(material.node_tree)) as ends:
                lift(material.node_tree, _SPLICES)
                add_seasons(material)
                wet_material(material, ends)
                for socket in ends:
                    veil(socket)
                veil_volumes(material.node_tree)
                stylise(material, styles[material])
                step_over_metal_s_gap(material, ends)
                drop_lifted(material.node_tree)
        for tree in trees:
            drop_lifted(tree)
            record_wiring(tree)


def _release(needed: set[ID]) -> None:
    settle_ownership()
    everything = bpy.data.materials
    theirs = {m for m in everything if m.node_tree and m.is_editable and OWNER_TAG not in m}
    restore_materials(theirs, keep=[each for each in everything if each in needed])
    take_back_plain_material(bpy.data.objects, keep=needed)
    for block in {*theirs, *bpy.data.meshes, *bpy.data.objects} - needed:
        block.pop(_RESTORED, None)
    give_back_linked(set(bpy.data.objects) - needed)
    _drop_doubles()
    drop_set_copies()
    drop_overrides(needed)


def _problems(_scene: Scene) -> list[str]:
    broken = _with_lost_groups(len(bpy.data.node_groups))
    return [f"A node group of ours was deleted from {_listed(broken)}"] if broken else []


@lru_cache(maxsize=1)
def _with_lost_groups(_group_count: int) -> list[str]:
    """The panel asks on every redraw, so it looks only when a group has come or gone."""
    return [m.name for m in bpy.data.materials if any(map(has_lost_a_group, _trees_of([m])))]


def _trees_of(materials: Iterable[Material]) -> set[NodeTree]:
    trees = (tree for each in materials if each.node_tree for tree in trees_in(each.node_tree))
    return {tree for tree in trees if tree.is_editable}


def _shaders(material: Material) -> list[bpy.types.Node]:
    return [node for socket in surfaces_of(material.node_tree) for node in nodes_behind(socket)]


def _why_untreatable(material: Material) -> str | None:
    if not is_local(material):
        return "Linked materials get no wetness or haze"
    if any(n.type == "SCRIPT" or n.bl_idname == "NodeUndefined" for n in _shaders(material)):
        return "Materials with scripted or unknown shaders get no wetness or haze"
    if not has_room(material):
        return "Materials at EEVEE's limit of textures or attributes get no wetness or haze"
    return None


def _partial_shortfall(material: Material) -> str | None:
    if all(tree.is_editable for tree in trees_in(material.node_tree)):
        return None
    is_whole = all(node.id_data.is_editable for node in _shaders(material))
    return None if is_whole else "Shaders inside linked node groups do not darken"


def _is_treated(material: Material) -> bool:
    """By its own tree, since it may share a treated group and still be restored."""
    if not (material.node_tree and is_local(material)):
        return False
    return has_wiring(material.node_tree) or has_role(material.node_tree, (*_SPLICES, SOURCE))


def _listed(names: list[str]) -> str:
    more = len(names) - _NAMES_LISTED
    return ", ".join(sorted(names)[:_NAMES_LISTED]) + f" and {more:,} more" * (more > 0)


FEATURE = Feature(
    fit=_fit, release=_release, problems=_problems, controls={"surface_style"}, needs_rig=False
)
