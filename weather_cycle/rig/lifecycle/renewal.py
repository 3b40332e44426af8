"""The parts that scenes share: which are sound, which make way for today's, and which can go."""

import re
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any

import bpy
from bpy.types import ID, NodesModifier, NodeTree, Object, Screen, WindowManager, WorkSpace

from ...core.version import OWNER_TAG
from ...nodes.blender.images import stored_image
from ...nodes.blender.stamps import (
    CONTENT,
    ENGINE,
    blocks_in,
    identity,
    is_current,
    is_damaged,
    is_edited,
    proper_name,
    retire,
    tree_of,
)
from ...nodes.builder import Group
from ...nodes.builder.groups import GROUPS
from ...nodes.precipitation.shelter import IMAGE as SHELTER
from ..blender.modifiers import swap_modifier_group
from ..blender.sockets import swap_node_group
from ..surfaces.bare_meshes import NAME as PLAIN
from .feature import Update
from .held import held_blocks

_KINDS = (
    "collections", "objects", "lights", "meshes", "worlds", "materials", "node_groups", "images",
    "sounds", "actions",
)  # fmt: skip
_EDITORS = (Screen, WorkSpace, WindowManager)
_EDITED = " (edited)"


def retire_unsound_parts() -> None:
    """Twins, trees that have lost something, and all that is built on those."""
    current = list(filter(is_current, _parts("objects", "images", "materials", "node_groups")))
    first: dict[Hashable, ID] = {}
    for block in sorted(current, key=lambda each: (_is_renamed(each), each.name)):
        first.setdefault((block.id_type, identity(block), block.get(ENGINE)), block)
    sound = {block for block in first.values() if not is_damaged(block)}
    # Images that outlast revisions count too, but scenes keep their maps in only one.
    sound = {block for block in sound if identity(block) != SHELTER}
    sound |= {image for image in _parts("images") if image == stored_image(identity(image))}
    needs = {
        block: {each for each in blocks_in(tree_of(block)) if OWNER_TAG in each}
        for block in current
        if CONTENT in block
    }
    while unsound := {block for block in sound & needs.keys() if needs[block] - sound}:
        sound -= unsound
    for block in needs.keys() - sound:
        if _is_renamed(block) and block not in first.values():
            block[CONTENT] = ""  # a copy under a name of its own is the user's variant
        retire(block)


def renew_references(update: Update) -> None:
    """Put today's groups in the user's own trees and modifiers, in place of old ones and twins."""
    old = {tree for tree in _parts("node_groups") if not is_current(tree) and _group_of(tree)}
    old = {tree for tree in old if is_damaged(tree) or not is_edited(tree)}
    old |= {image for image in _parts("images") if identity(image) == SHELTER}
    old -= {stored_image(SHELTER)}
    if not old:
        return
    users: set[ID] = set().union(*bpy.data.user_map(subset=list(old)).values())
    for user in users - update.held:
        if not user.is_editable or user in old:
            continue
        if isinstance(user, Object):
            for modifier in user.modifiers:
                if isinstance(modifier, NodesModifier) and modifier.node_group in old:
                    swap_modifier_group(modifier, _todays(modifier.node_group))
        elif tree_of(user) and (identity(user) in ("", PLAIN) or is_edited(user)):
            _renew_nodes(tree_of(user), old)


def delete_unused_parts() -> list[str]:
    """A part that the user has edited is kept. Returns notes on those that are newly outdated."""
    ours = set(_parts(*_KINDS))
    # By who refers to each: a removed modifier leaves its objects' user counts too high.
    users = bpy.data.user_map(subset=list(ours)) if ours else {}
    users = {b: {u for u in users[b] if not isinstance(u, _EDITORS)} for b in ours}
    kept = {block for block in ours if block.use_fake_user or users[block] - ours}

    def spread() -> None:
        while more := {block for block in ours - kept if users[block] & kept}:
            kept.update(more)

    spread()
    for block in filter(is_edited, ours - kept):
        block.use_fake_user = True
        kept.add(block)
    spread()
    if ours - kept:
        bpy.data.batch_remove(list(ours - kept))
    notes = sorted(_set_apart_edited(kept))
    _give_back_names()
    return notes


def damaged_parts() -> tuple[str, ...]:
    """By name. The panel asks on every redraw, so it looks only when a block has come or gone."""
    kinds = ("objects", "materials", "node_groups", "images")
    return _damaged_parts(tuple(len(getattr(bpy.data, kind)) for kind in kinds))


def forget_damage() -> None:
    _damaged_parts.cache_clear()


@lru_cache(maxsize=1)
def _damaged_parts(_counts: tuple[int, ...]) -> tuple[str, ...]:
    trees = (each for each in _parts("node_groups", "materials") if each.users > each.use_fake_user)
    return tuple(each.name for each in trees if is_damaged(each))


def _parts(*kinds: str) -> Iterator[Any]:
    for kind in kinds:
        yield from (b for b in getattr(bpy.data, kind) if OWNER_TAG in b and not b.library)


def _is_renamed(block: ID) -> bool:
    return bool(re.sub(r"\.\d{3,}$", "", block.name) != proper_name(block))


def _group_of(tree: NodeTree) -> Group[Any] | None:
    return GROUPS.get(identity(tree).removeprefix(f"{tree.bl_idname} "))


def _todays(tree: NodeTree) -> NodeTree:
    return _group_of(tree).tree(tree.bl_idname, tree.get(ENGINE, "ALL"))


def _renew_nodes(tree: NodeTree, old: set[ID]) -> None:
    for node in list(tree.nodes):
        if node.type == "GROUP" and node.node_tree in old:
            swap_node_group(node, _todays(node.node_tree))
        elif getattr(node, "image", None) in old:
            node.image = stored_image(SHELTER)


def _set_apart_edited(blocks: set[ID]) -> Iterator[str]:
    """So that today's part can have the name."""
    outdated = (each for each in blocks if not is_current(each) and each.id_type != "WORLD")
    unmarked = (b for b in outdated if b.name.startswith("WC ") and _EDITED not in b.name)
    edited = set(filter(is_edited, unmarked))
    for block in edited and edited - held_blocks():
        block.name += _EDITED
        yield f"{block.name!r} holds your edits, so it is kept and no longer updated."


def _give_back_names() -> None:
    """A new part is numbered while the one that it replaces still has the name."""
    for kind in _KINDS:
        for block in list(filter(is_current, _parts(kind))):
            name = proper_name(block)
            is_numbered = block.name != name and not _is_renamed(block)
            if is_numbered and not getattr(bpy.data, kind).get((name, None)):
                block.name = name
