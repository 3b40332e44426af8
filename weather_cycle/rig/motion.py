"""Following objects through a shot, which only `frame_set` can do."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ..core.arrays import Array
from .keys import all_curves

_MOTIONS = ("location", "rotation", "scale", "delta_")


def shot_frames(scene: Any) -> range:
    """Every frame that the scene has ever been set to render: a farm's short range changes nothing."""
    controls = scene.weather_cycle
    ends = [controls.start_frame, scene.frame_start, scene.frame_end]
    if controls.is_property_set("surveyed_frames"):
        ends += controls.surveyed_frames
    controls.surveyed_frames = (min(ends), max(ends))
    return range(min(ends), max(ends) + 1)


def each_frame(scene: Any, frames: Iterable[int]) -> Iterator[Any]:
    """The depsgraph at each frame. Afterwards the scene is back at its own."""
    shown, layer = (scene.frame_current, scene.frame_subframe), scene.view_layers[0]
    layer.update()
    try:
        for frame in frames:
            if (scene.frame_current, scene.frame_subframe) != (frame, 0):
                scene.frame_set(frame)
            yield layer.depsgraph
    finally:
        if (scene.frame_current, scene.frame_subframe) != shown:
            scene.frame_set(shown[0], subframe=shown[1])


def camera_track(scene: Any, frames: Iterable[int]) -> Array:
    """The active camera's world matrix at each frame, through cuts by markers."""
    frames = list(frames)
    scene.view_layers[0].update()
    if scene.camera is None:
        standing = np.eye(4)
        standing[:3, 3] = scene.weather_cycle.site
        return np.array([standing] * len(frames))
    if not (moves(scene.camera) or scene.camera.constraints) and not any(
        m.camera for m in scene.timeline_markers
    ):
        return np.array([scene.camera.matrix_world] * len(frames))
    return np.array(
        [np.array(scene.camera.evaluated_get(at).matrix_world) for at in each_frame(scene, frames)]
    )


def moves(thing: Any) -> bool:
    """Whether keys, drivers, a path, an armature or physics carry it or a parent about."""
    carriers = [thing.parent, *(getattr(c, "target", None) for c in thing.constraints)]
    carriers += [each.object for each in thing.modifiers if each.type == "ARMATURE"]
    return (
        any(curve.data_path.rpartition(".")[2].startswith(_MOTIONS) for curve in all_curves(thing))
        or any(each.type == "FOLLOW_PATH" for each in thing.constraints)
        or bool(thing.rigid_body and thing.rigid_body.type == "ACTIVE")
        or bool(thing.parent and moves(thing.parent))
        or any(each and each != thing.parent and each.animation_data for each in carriers)
    )
