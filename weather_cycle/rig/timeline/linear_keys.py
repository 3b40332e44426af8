"""New keys on the time are linear, since a sun that eases looks wrong.

Blender gives a curve's first two keys the interpolation in its preferences, and later ones that of
their neighbours. So only the first two need changing, and an ease that the user chooses stays.
"""

from typing import NamedTuple

import bpy
from bpy.types import Scene

from ..lifecycle.feature import Feature
from .cues import OF_TIME
from .keys import PREFIX, action_curves

_KEYS_FROM_PREFERENCES = 2


class _Seen(NamedTuple):
    action: int  # its session_uid, or 0 for none
    newest_action: int
    key_counts: dict[str, int]


_seen: dict[int, _Seen] = {}  # by scene


def forget_time_keys() -> None:
    _seen.clear()


def straighten_new_keys(scene: Scene) -> None:
    """The keys that a scene has when it is first seen stay as they are."""
    action = scene.animation_data and scene.animation_data.action
    paths = {PREFIX + name for name in OF_TIME}
    curves = [each for each in action_curves(scene.animation_data) if each.data_path in paths]
    newest = 0 if action else max((each.session_uid for each in bpy.data.actions), default=0)
    counts = {each.data_path: len(each.keyframe_points) for each in curves}
    before = _seen.get(scene.session_uid)
    _seen[scene.session_uid] = _Seen(action.session_uid if action else 0, newest, counts)
    if not (before and action and action.is_editable):
        return
    is_just_made = action.session_uid > before.newest_action and not action.library_weak_reference
    if action.session_uid == before.action or (not before.action and is_just_made):
        for curve in curves:
            had = before.key_counts.get(curve.data_path, 0)
            for key in (
                curve.keyframe_points
                if had < min(counts[curve.data_path], _KEYS_FROM_PREFERENCES)
                else ()
            ):
                if (key.interpolation, key.handle_right_type) == ("BEZIER", "AUTO_CLAMPED"):
                    key.interpolation = "LINEAR"


FEATURE = Feature(fit=lambda update: straighten_new_keys(update.scene))
