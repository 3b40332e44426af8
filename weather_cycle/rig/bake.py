"""Baking: the channels as keys, so that a file renders without the add-on."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ..core.arrays import Array, needs_a_key
from ..core.channels import CHANNELS, STEPPED
from ..core.controls import CONTROLS
from ..core.errors import InputError
from ..core.history import TRACKED
from ..core.stage import Look, Stage
from ..core.tracks import CONSTANT, LINEAR
from .bake_sources import bake_sources
from .cues import cues_of
from .keys import PREFIX, action_curves, nla_strips
from .live import BAKE, channels_at, current_state, is_baked, keyed_look, look_of, write_channels
from .motion import camera_changes, each_camera, each_frame
from .progress import with_progress
from .refresh import refresh
from .stage import stage_of
from .timelines import forget_drags, timeline_of

MOST_MOMENTS = 100_000  # each costs about 10 kB of keys

_GROUP = "Weather Cycle Bake"
_PATHS = [f'["{channel}"]' for channel in CHANNELS]
_IN_THE_STAGE = ("north", "meters_per_unit")
_SHUTTER_OPENS = {"START": 0.0, "CENTER": -0.5, "END": -1.0}


def bake(scene: Any) -> list[str]:
    """Key every channel over the frame range. Returns notes for the user."""
    moments = _moments(scene)
    _check(scene, moments)
    current_state(scene)  # refuses a bad time zone while the old bake still stands
    unbake(scene)
    notes = refresh(scene) + _pack_pictures(scene)
    forget_drags(scene)
    timeline, cues = timeline_of(scene, scene.weather_cycle), cues_of(scene)
    table = np.empty((len(moments), 4 * len(CHANNELS)), np.float32)
    for row, frame, (look, stage) in zip(table, moments, _views(scene, moments), strict=True):
        row[:] = channels_at(scene, timeline, cues, look, stage, frame)
    _write_keys(scene, np.array(moments), table)
    scene[BAKE] = {"start": scene.frame_start, "end": scene.frame_end, "of": bake_sources(scene)}
    scene.frame_set(scene.frame_current)
    return [*notes, f"Baked frames {scene.frame_start} to {scene.frame_end}."]


def unbake(scene: Any) -> None:
    if scene.pop(BAKE, None) is None:
        return
    curves = _own_curves(scene)
    for curve in [each for each in curves if each.data_path in _PATHS]:
        curves.remove(curve)
    animation = scene.animation_data
    if animation and not (curves or animation.drivers or animation.nla_tracks):
        scene.animation_data_clear()
    with suppress(InputError):  # a mistyped time zone, which the panel names
        write_channels(scene)


def bake_is_stale(scene: Any) -> bool:
    if not is_baked(scene):
        return False
    record = scene[BAKE]
    covers = record["start"] <= scene.frame_start and scene.frame_end <= record["end"]
    return not covers or record["of"] != bake_sources(scene)


def _check(scene: Any, moments: Sequence[float]) -> None:
    if not scene.weather_cycle.format_version:
        raise InputError("The scene has no weather to bake. Run Set Up Weather first.")
    if len(moments) > MOST_MOMENTS:
        raise InputError(
            f"A bake holds {MOST_MOMENTS:,} frames and motion-blur steps, and this needs "
            f"{len(moments):,}. Bake the shot in parts."
        )
    if not (animation := scene.animation_data):
        return
    is_blended = animation.action_influence != 1 or animation.action_blend_type != "REPLACE"
    if is_blended or animation.use_tweak_mode or any(t.is_solo for t in animation.nla_tracks):
        raise InputError(
            "The scene's action is blended, tweaked or overruled by a solo track in the NLA "
            "editor, which would change the baked keys. Push it down, and leave tweak and solo."
        )


def _moments(scene: Any) -> list[float]:
    """Each frame, and the instants round it that motion blur looks at."""
    render, offsets = scene.render, np.zeros(1)
    if render.use_motion_blur:
        steps = scene.eevee.motion_blur_steps if render.engine == "BLENDER_EEVEE" else 1
        shutter = np.linspace(0, 1, 2 * steps + 1) + _SHUTTER_OPENS[render.motion_blur_position]
        offsets = np.append(shutter * render.motion_blur_shutter, 0.0)
    frames = np.arange(scene.frame_start, scene.frame_end + 1)
    return list(np.unique((frames[:, None] + offsets).astype(np.float32)).tolist())


def _views(scene: Any, moments: Sequence[float]) -> Iterator[tuple[Look, Stage]]:
    if _needs_blender(scene):
        for depsgraph in each_frame(scene, moments):
            shown = scene.evaluated_get(depsgraph)
            yield look_of(shown), stage_of(shown)
        return
    look_at = keyed_look(scene)
    if camera_changes(scene):
        for frame, camera in zip(moments, each_camera(scene, moments), strict=True):
            yield look_at(frame), stage_of(scene, camera)
    else:
        stage = stage_of(scene)
        yield from ((look_at(frame), stage) for frame in with_progress(moments))


def _needs_blender(scene: Any) -> bool:
    """Whether anything that a frame reads moves by more than plain keys on the controls."""
    if not (animation := scene.animation_data):
        return False
    plain = {PREFIX + name for name in (*CONTROLS, "sky_pin") if name not in _IN_THE_STAGE}
    sampled = {PREFIX + name for name in TRACKED if name not in _IN_THE_STAGE}
    return (
        any(curve.data_path not in plain for curve in action_curves(animation))
        or any(curve.data_path not in sampled for curve in animation.drivers)
        or any(True for _ in nla_strips(animation))
    )


def _own_curves(scene: Any) -> Any:
    """The scene's F-curves, in an action that no other scene shares."""
    animation = scene.animation_data
    if animation and animation.action and animation.action_slot:
        is_shared = len(animation.action_slot.users()) > 1
        if is_shared or not animation.action.is_editable:
            slot = animation.action_slot.identifier
            animation.action = animation.action.copy()
            animation.action_slot = animation.action.slots[slot]
    return action_curves(animation)


def _write_keys(scene: Any, frames: Array, table: Array) -> None:
    _own_curves(scene)
    scene.keyframe_insert(_PATHS[0], group=_GROUP)  # makes the action and its slot
    curves = action_curves(scene.animation_data)
    for column, values in enumerate(table.T):
        path, index = _PATHS[column // 4], column % 4
        curve = curves.find(path, index=index) or curves.new(path, index=index, group_name=_GROUP)
        needed = needs_a_key(values)
        count, points = int(needed.sum()), curve.keyframe_points
        points.clear()
        points.add(count)
        points.foreach_set(
            "co", np.column_stack([frames[needed], values[needed]]).astype("f").ravel()
        )
        kind = CONSTANT if column in STEPPED else LINEAR
        points.foreach_set("interpolation", np.full(count, kind, np.int32))
        curve.update()
        curve.hide, curve.select = True, False
        curve.lock = True  # or retiming the shot's own keys would drag these along
    scene.animation_data.action.update_tag()


def _pack_pictures(scene: Any) -> list[str]:
    image = scene.weather_cycle.cloud_image
    if not image or image.packed_file or (image.source == "GENERATED" and not image.is_dirty):
        return []
    try:
        image.pack()
    except RuntimeError:
        return [f"The cloud picture {image.name!r} cannot be packed. Send it along with the file."]
    return []
