"""What no update may touch: all that a baked scene shows, and parts of a later format."""

from collections import defaultdict
from collections.abc import Iterable

import bpy
from bpy.types import ID, Scene

from ...nodes.blender.stamps import is_from_a_later_format
from ..scene.stage import with_background
from .status import is_baked


def held_blocks() -> set[ID]:
    baked = [each for scene in filter(is_baked, bpy.data.scenes) for each in with_background(scene)]
    later = set(filter(is_from_a_later_format, bpy.data.node_groups))
    later_users = bpy.data.user_map(subset=list(later)).values() if later else ()
    return used_by({*baked, *later}) | set().union(*later_users)


def used_by(roots: Iterable[ID]) -> set[ID]:
    """The roots and all that they refer to, but not through other scenes."""
    if not (waiting := list(roots)):
        return set()
    uses = defaultdict(list)
    for block, users in bpy.data.user_map().items():
        for user in () if isinstance(block, Scene) else users:
            uses[user].append(block)
    found = set()
    while waiting:
        if (block := waiting.pop()) not in found:
            found.add(block)
            waiting += uses[block]
    return found
