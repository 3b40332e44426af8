"""Every channel's value through a shot, and writing those as keys."""

from collections.abc import Iterator, Sequence

import numpy as np
from bpy.types import FCurve, Scene

from ...core.arrays import Array, needs_a_key
from ...core.channels import CHANNELS, STEPPED
from ...core.controls import CONTROLS
from ...core.errors import InputError
from ...core.scene.stage import Look, Stage
from ...core.timeline.history import TRACKED
from ...core.timeline.tracks import CONSTANT, LINEAR
from ..blender.frames import pace_of
from ..blender.motion import camera_changes, glimpses, is_carried
from ..blender.progress import with_progress
from ..blender.sources import Sources
from ..scene.helpers import PATCH, SUN_BREAK, helpers
from ..scene.stage import OWN_SKY, stage_of
from ..shots.looks import edit_of
from .cache import keyed_timeline
from .cues import cues_of
from .keys import PREFIX, action_curves, control_curves, nla_strips
from .live import Direction, channels_at, keyed_look, look_of

MOST_MOMENTS = 100_000  # each costs about 10 kB of keys
PATHS = [f'["{channel}"]' for channel in CHANNELS]

_IN_THE_STAGE = ("north", "meters_per_unit")
_SHUTTER_OPENS = {"START": 0.0, "CENTER": -0.5, "END": -1.0}


def moments_of(scene: Scene) -> list[float]:
    """Each frame, and the instants round it that motion blur looks at."""
    render, offsets = scene.render, np.zeros(1)
    if render.use_motion_blur:
        steps = scene.eevee.motion_blur_steps if render.engine == "BLENDER_EEVEE" else 1
        shutter = np.linspace(0, 1, 2 * steps + 1) + _SHUTTER_OPENS[render.motion_blur_position]
        offsets = np.append(shutter * render.motion_blur_shutter, 0.0)
    frames = np.arange(scene.frame_start, scene.frame_end + 1)
    moments = np.unique(((frames[:, None] + offsets) * pace_of(scene)).astype(np.float32))
    if len(moments) > MOST_MOMENTS:
        raise InputError(
            f"Keys for the weather hold {MOST_MOMENTS:,} frames and motion-blur steps, and this "
            f"needs {len(moments):,}. For a farm without the add-on, bake the shot in parts."
        )
    return list(moments.tolist())


def channel_table(scene: Scene, moments: Sequence[float], *, whole_scene: bool = False) -> Array:
    """A row for each moment. `whole_scene` steps the scene itself, with its handlers."""
    direction = Direction(keyed_timeline(scene), cues_of(scene), edit_of(scene))
    table = np.empty((len(moments), 4 * len(CHANNELS)), np.float32)
    views = _views(scene, moments, whole_scene)
    for row, frame, (look, stage) in zip(table, moments, views, strict=True):
        row[:] = channels_at(scene, direction, look, stage, frame)
    return table


def write_column(curve: FCurve, frames: Array, table: Array, column: int) -> None:
    write_keys(curve, frames, table[:, column], CONSTANT if column in STEPPED else LINEAR)


def write_keys(curve: FCurve, frames: Array, values: Array, kind: int = LINEAR) -> None:
    needed = needs_a_key(values)
    count, points = int(needed.sum()), curve.keyframe_points
    points.clear()
    points.add(count)
    keys = np.column_stack([frames[needed], values[needed]])
    points.foreach_set("co", keys.astype("f").ravel())
    points.foreach_set("interpolation", np.full(count, kind, np.int32))
    curve.extrapolation = "CONSTANT"
    curve.update()


def _views(
    scene: Scene, moments: Sequence[float], whole_scene: bool
) -> Iterator[tuple[Look, Stage]]:
    patches = helpers(scene, PATCH, SUN_BREAK)
    if (
        whole_scene
        or camera_changes(scene)
        or len(scene.get(OWN_SKY, {}).get("frames", ())) > 1
        or any(map(is_carried, patches))
        or _needs_blender(scene)
    ):
        # The history's own controls come from their samples, and need no Python here.
        untracked = [name for name in CONTROLS if name not in TRACKED or name in _IN_THE_STAGE]
        whole_scene |= Sources(scene).add_settings(scene, untracked, PREFIX).is_scripted
        for depsgraph in glimpses(scene, moments, patches, whole_scene=whole_scene):
            shown = depsgraph.scene_eval
            yield look_of(shown), stage_of(shown, depsgraph)
    else:
        look_at, stage = keyed_look(scene), stage_of(scene)
        yield from ((look_at(frame), stage) for frame in with_progress(moments))


def _needs_blender(scene: Scene) -> bool:
    """Whether anything that a frame reads moves by more than plain keys on the controls."""
    if not (animation := scene.animation_data):
        return False
    plain = {PREFIX + name for name in (*CONTROLS, "sky_pin") if name not in _IN_THE_STAGE}
    return (
        any(curve.data_path not in plain for curve in action_curves(animation))
        or bool(control_curves(animation.drivers))
        or any(True for _ in nla_strips(animation))
        or animation.action_influence != 1
    )
