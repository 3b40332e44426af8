"""Local doubles of linked materials and node groups, which can be treated."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import bpy
from bpy.types import ID, Material, NodeTree

from ...core.version import OWNER_TAG
from ...nodes.blender.stamps import tree_of
from ..blender.tree_digest import tree_digest
from ..lifecycle.status import is_local

Shaded = TypeVar("Shaded", Material, NodeTree)

_ORIGINAL, _COPIED = "weather_cycle_original", "weather_cycle_copied"  # the second is a digest
_SUFFIX = " (weathered)"
_digests: dict[tuple[int, int], str] = {}  # a linked block changes only when it is read again


def original_of(block: ID | None) -> Any:
    return block.get(_ORIGINAL) if block and is_local(block) else None


def doubles() -> dict[Any, Any]:
    """By their originals."""
    blocks = (*bpy.data.materials, *bpy.data.node_groups)
    return {original_of(each): each for each in blocks if original_of(each)}


def needs_a_double(block: Material | NodeTree | None) -> bool:
    return bool(block and tree_of(block) and not is_local(block) and OWNER_TAG not in block)


def double_of(original: Shaded, known: dict[Any, Any]) -> Shaded:
    if original not in known:
        copy = original.copy()
        if copy.override_library:
            copy = copy.make_local()
        copy.name, copy.use_fake_user = original.name + _SUFFIX, False
        copy[_ORIGINAL], copy[_COPIED] = original, _digest(original)
        known[original] = copy
    double: Shaded = known[original]
    return double


def double_groups(tree: NodeTree, known: dict[Any, Any]) -> None:
    """Those that hold shaders, at any depth."""
    for node in (each for each in tree.nodes if each.type == "GROUP" and each.node_tree):
        if needs_a_double(node.node_tree) and any(each.type == "SHADER" for each in node.outputs):
            node.node_tree = double_of(node.node_tree, known)
        if is_local(node.node_tree) and OWNER_TAG not in node.node_tree:
            double_groups(node.node_tree, known)


def undouble_groups(trees: Iterable[NodeTree]) -> None:
    for node in [node for tree in trees for node in tree.nodes if node.type == "GROUP"]:
        if original := original_of(node.node_tree):
            node.node_tree = original


def renew_doubles(held: set[ID], restore: Callable[[NodeTree], None]) -> None:
    """Follow the library. `restore` takes our splices out of a tree."""
    for original, old in doubles().items():
        if old in held or original.is_missing or old[_COPIED] == _digest(original):
            continue
        new = double_of(original, {})
        if isinstance(old, Material):
            for name in old.weather_cycle.keys():  # noqa: SIM118
                setattr(new.weather_cycle, name, getattr(old.weather_cycle, name))
        old.user_remap(new)
        _retire(old, restore)
        new.name = original.name + _SUFFIX


def delete_unused_doubles(restore: Callable[[NodeTree], None]) -> None:
    while unused := [each for each in doubles().values() if not each.users]:
        for each in unused:
            _retire(each, restore)


def _retire(double: Any, restore: Callable[[NodeTree], None]) -> None:
    """One that the user has edited stays in the file, as theirs."""
    bare = double.copy()
    restore(tree_of(bare))
    undouble_groups([tree_of(bare)])
    is_edited = tree_digest(tree_of(bare)) != double[_COPIED]
    if is_edited:
        del double[_ORIGINAL], double[_COPIED]
        double.name, double.use_fake_user = double.name.replace(_SUFFIX, " (edited)"), True
    bpy.data.batch_remove([bare] if is_edited else [bare, double])


def _digest(original: Material | NodeTree) -> str:
    if original.override_library:
        return tree_digest(tree_of(original))
    key = (original.session_uid, tree_of(original).as_pointer())
    return _digests.get(key) or _digests.setdefault(key, tree_digest(tree_of(original)))
