"""Library overrides, so that linked objects can show the doubles of their materials."""

from collections.abc import Iterable

import bpy
from bpy.types import ID, Collection, Object, Scene

_OURS = "weather_cycle_overrides"  # on the scene that made them: an override saves no property
_STRUCTURE = ("material_slots", "active_material", "modifiers", "objects", "children")


def override(scene: Scene, objects: Iterable[Object], held: set[ID]) -> None:
    """These linked objects, and the linked collections and instancers that lead to them."""
    if not (waiting := set[ID](objects)):
        return
    users, chain = bpy.data.user_map(key_types={"OBJECT", "COLLECTION"}), set[ID]()
    while waiting:
        chain.add(block := waiting.pop())
        waiting |= {each for each in users[block] if each.library and _holds(each, block)} - chain
    chain -= held
    while reached := [each for each in chain if _is_used_locally(each, users[each])]:
        # Outer ones first, since only what is local can be led to an override.
        outer = [b for b in reached if not any(_holds(by, b) for by in users[b] & chain)]
        for block in sorted(outer or reached, key=lambda each: each.name_full):
            made = block.override_create(remap_local_usages=True)
            scene[_OURS] = [*scene.get(_OURS, ()), _record(made)]
            chain.remove(block)
        users = bpy.data.user_map(subset=list(chain)) if chain else {}


def drop_overrides(needed: set[ID]) -> None:
    """Ours, unless the user has changed something on one, or in it."""
    records = {record for scene in bpy.data.scenes for record in scene.get(_OURS, ())}
    blocks = (*bpy.data.objects, *bpy.data.collections)
    overrides = (each for each in blocks if each.override_library and not each.library)
    ours = {each for each in overrides if _record(each) in records}
    kept = {each for each in ours if each in needed or _is_changed(each)}
    while more := {each for each in ours - kept if any(_holds(each, inner) for inner in kept)}:
        kept |= more
    for block in ours - kept:
        block.user_remap(block.override_library.reference)
    bpy.data.batch_remove(list(ours - kept))
    for scene in () if kept & needed else bpy.data.scenes:
        scene.pop(_OURS, None)


def _record(block: ID) -> str:
    return f"{block.id_type} {block.name} {block.override_library.reference.name}"


def _holds(outer: ID, inner: ID) -> bool:
    if isinstance(outer, Collection):
        return inner in (*outer.objects, *outer.children)
    return isinstance(outer, Object) and outer.instance_collection == inner


def _is_used_locally(block: ID, users: set[ID]) -> bool:
    """By more than an override of its own."""
    overrides = (each.override_library for each in users if not each.library)
    return any(not each or each.reference != block for each in overrides)


def _is_changed(block: ID) -> bool:
    """In anything but what it points to."""
    block.override_library.operations_update()
    paths = (each.rna_path for each in block.override_library.properties)
    changed = (path for path in paths if not path.startswith(_STRUCTURE))
    return any(not isinstance(block.path_resolve(path), ID) for path in changed)
