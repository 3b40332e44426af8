"""A linked Background Scene takes no override, so a local copy lists its contents."""

from typing import Any

import bpy
from bpy.types import Scene

from ..lifecycle.status import is_set_up
from ..scene.stage import with_background

_ORIGINAL = "weather_cycle_linked_set"


def copy_linked_sets(scene: Scene) -> None:
    while shown := scene.background_set:
        if shown.library and not is_set_up(shown):
            scene.background_set = copy = shown.copy()
            copy.name, copy[_ORIGINAL] = f"{shown.name} (weathered)", shown
            copy.use_fake_user = True  # a Background Scene counts no user, and would not be saved
        scene = scene.background_set
        if original := scene.get(_ORIGINAL):
            for kind in ("objects", "children"):
                _match(getattr(scene.collection, kind), getattr(original.collection, kind))
        if scene.library:
            return


def drop_set_copies() -> None:
    """Those that no scene with weather shows."""
    needed = {each for s in filter(is_set_up, bpy.data.scenes) for each in with_background(s)}
    for copy in [each for each in bpy.data.scenes if each.get(_ORIGINAL) and each not in needed]:
        for scene in (each for each in bpy.data.scenes if each.background_set == copy):
            scene.background_set = copy[_ORIGINAL]
        bpy.data.scenes.remove(copy)


def _match(members: Any, wanted: Any) -> None:
    """The library may have gained or lost some. What the user has added stays."""
    present = {getattr(each.override_library, "reference", each): each for each in members}
    for each in set(wanted) - present.keys():
        members.link(each)
    for each in (each for each in present.keys() - set(wanted) if each.library):
        members.unlink(present[each])
