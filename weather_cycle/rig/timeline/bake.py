"""Baking: the channels as keys. A baked scene is an approved shot, and no update touches it."""

from contextlib import suppress

import numpy as np
from bpy.types import Scene

from ...core.arrays import Array
from ...core.errors import InputError
from ..blender.motion import has_frame_handlers
from ..lifecycle.reconcile import check_scene, reconcile
from ..lifecycle.status import BAKE, is_baked, is_set_up
from ..shots.exposure_keys import key_exposure, unkey_exposure
from .bake_sources import bake_record, bake_sources
from .channel_table import PATHS, channel_table, moments_of, write_column
from .keys import action_curves, drop_empty_animation, own_curves

_GROUP = "Weather Cycle Bake"


def bake(scene: Scene) -> list[str]:
    """Key every channel over the frame range. Returns notes for the user."""
    moments = moments_of(scene)
    _check(scene)
    drop_bake(scene)
    notes = reconcile(scene, is_asked=True) + _pack_pictures(scene)
    table = channel_table(scene, moments, whole_scene=has_frame_handlers())
    _write_keys(scene, np.array(moments), table)
    key_exposure(scene)
    scene[BAKE] = {"start": scene.frame_start, "end": scene.frame_end} | bake_record(scene)
    return [*notes, f"Baked frames {scene.frame_start} to {scene.frame_end}."]


def unbake(scene: Scene) -> list[str]:
    """The scene follows its controls again, and is brought up to date."""
    if drop_bake(scene):
        with suppress(InputError):  # such as a mistyped time zone, which the panel names
            return reconcile(scene)
    return []


def drop_bake(scene: Scene) -> bool:
    if scene.pop(BAKE, None) is None:
        return False
    unkey_exposure(scene)
    curves = own_curves(scene)
    for curve in [each for each in curves if each.data_path.startswith('["wc_')]:
        curves.remove(curve)
    drop_empty_animation(scene)
    return True


def bake_covers(scene: Scene) -> bool:
    return bool(scene[BAKE]["start"] <= scene.frame_start and scene.frame_end <= scene[BAKE]["end"])


def bake_is_stale(scene: Scene) -> bool:
    if not is_baked(scene):
        return False
    record = scene[BAKE]
    sources = bake_sources(scene, record.get("controls", "").split())
    return not bake_covers(scene) or record["of"] != sources


def _check(scene: Scene) -> None:
    """While any old bake still stands."""
    check_scene(scene)
    if not is_set_up(scene):
        raise InputError("The scene has no weather to bake. Run Set Up Weather first.")
    if not (animation := scene.animation_data):
        return
    is_blended = animation.action_influence != 1 or animation.action_blend_type != "REPLACE"
    if is_blended or animation.use_tweak_mode or any(t.is_solo for t in animation.nla_tracks):
        raise InputError(
            "The scene's action is blended, tweaked or overruled by a solo track in the NLA "
            "editor, which would change the baked keys. Push it down, and leave tweak and solo."
        )


def _write_keys(scene: Scene, frames: Array, table: Array) -> None:
    own_curves(scene)
    scene.keyframe_insert(PATHS[0], group=_GROUP)  # makes the action and its slot
    curves = action_curves(scene.animation_data)
    for column in range(table.shape[1]):
        path, index = PATHS[column // 4], column % 4
        curve = curves.find(path, index=index) or curves.new(path, index=index, group_name=_GROUP)
        write_column(curve, frames, table, column)
        curve.hide, curve.select = True, False
        curve.lock = True  # or retiming the shot's own keys would drag these along
    scene.animation_data.action.update_tag()


def _pack_pictures(scene: Scene) -> list[str]:
    image = scene.weather_cycle.cloud_image
    if not image or image.packed_file or (image.source == "GENERATED" and not image.is_dirty):
        return []
    try:
        image.pack()
    except RuntimeError:
        return [f"The cloud picture {image.name!r} cannot be packed. Send it along with the file."]
    return []
