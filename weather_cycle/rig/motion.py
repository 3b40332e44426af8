"""Following objects through a shot, which only `frame_set` can do."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ..core.arrays import Array


def each_frame(scene: Any, frames: Iterable[int]) -> Iterator[Any]:
    """The depsgraph at each frame. Afterwards the scene is back at its own."""
    shown = (scene.frame_current, scene.frame_subframe)
    try:
        for frame in frames:
            scene.frame_set(frame)
            yield scene.view_layers[0].depsgraph
    finally:
        scene.frame_set(shown[0], subframe=shown[1])


def camera_track(scene: Any, frames: Iterable[int]) -> Array:
    """The active camera's world matrix at each frame, through cuts by markers."""
    frames = list(frames)
    scene.view_layers[0].update()
    if scene.camera is None:
        standing = np.eye(4)
        standing[:3, 3] = scene.weather_cycle.site
        return np.array([standing] * len(frames))
    if not _may_move(scene.camera) and not any(m.camera for m in scene.timeline_markers):
        return np.array([scene.camera.matrix_world] * len(frames))
    return np.array(
        [np.array(scene.camera.evaluated_get(at).matrix_world) for at in each_frame(scene, frames)]
    )


def _may_move(thing: Any) -> bool:
    return bool(thing.animation_data or thing.constraints or thing.parent or thing.rigid_body)
