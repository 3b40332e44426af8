"""Following objects through a shot, which only `frame_set` can do."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import bpy
import numpy as np

from ..core.arrays import Array
from ..core.version import OWNER_TAG
from .keys import all_curves
from .progress import with_progress

_MOTIONS = ("location", "rotation", "scale", "delta_")


def shot_frames(scene: Any) -> range:
    """Every frame that the scene was ever set to render, so a farm's short range is harmless."""
    controls = scene.weather_cycle
    ends = [controls.start_frame, scene.frame_start, scene.frame_end]
    if controls.is_property_set("surveyed_frames"):
        ends += controls.surveyed_frames
    controls.surveyed_frames = (min(ends), max(ends))
    return range(min(ends), max(ends) + 1)


def each_frame(scene: Any, frames: Iterable[float]) -> Iterator[Any]:
    """The depsgraph at each frame, without the rig. Afterwards the scene is back at its own."""
    shown, layer = (scene.frame_current, scene.frame_subframe), scene.view_layers[0]
    ours = [
        c for c in scene.collection.children_recursive if OWNER_TAG in c and not c.hide_viewport
    ]
    try:
        for collection in ours:
            collection.hide_viewport = True
        layer.update()
        for frame in with_progress(frames := list(frames)):
            # In a run even the frame shown is set, or a value not yet keyed would pass for motion.
            if len(frames) > 1 or (scene.frame_current, scene.frame_subframe) != (frame, 0):
                scene.frame_set(math.floor(frame), subframe=frame % 1)
            yield layer.depsgraph
    finally:
        for collection in ours:
            collection.hide_viewport = False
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
    if not camera_changes(scene):
        return np.array([scene.camera.matrix_world] * len(frames))
    return np.array([np.array(camera.matrix_world) for camera in each_camera(scene, frames)])


def camera_changes(scene: Any) -> bool:
    """Whether it moves, zooms or is cut away from."""
    camera = scene.camera
    return camera_travels(scene) or bool(camera and camera.data and camera.data.animation_data)


def camera_travels(scene: Any) -> bool:
    camera = scene.camera
    return bool(camera and (camera_cuts(scene) or camera.constraints or moves(camera)))


def camera_cuts(scene: Any) -> list[int]:
    return sorted({marker.frame for marker in scene.timeline_markers if marker.camera})


def each_camera(scene: Any, frames: Iterable[float]) -> Iterator[Any]:
    """The active camera, evaluated at each frame."""
    with _cameras_alone(scene) as bare:
        for depsgraph in each_frame(bare, frames):
            yield bare.camera.evaluated_get(depsgraph)


def object_track(scene: Any, thing: Any, frames: range) -> Array:
    """Its world matrix at each frame."""
    scene.view_layers[0].update()
    if not (moves(thing) or thing.constraints):
        return np.array([thing.matrix_world] * len(frames))
    with _cameras_alone(scene, thing) as bare:
        steps = each_frame(bare, frames)
        return np.array([np.array(thing.evaluated_get(at).matrix_world) for at in steps])


@contextmanager
def _cameras_alone(scene: Any, *others: Any) -> Iterator[Any]:
    """A scene that is quick to step. Blender brings along what cameras depend on, bar physics."""
    if scene.rigidbody_world:
        yield scene
        return
    cuts = [marker for marker in scene.timeline_markers if marker.camera]
    bare: Any = bpy.data.scenes.new("Weather Cycle Cameras")
    try:
        for setting in ("fps", "fps_base", "frame_map_old", "frame_map_new"):
            setattr(bare.render, setting, getattr(scene.render, setting))
        for thing in {scene.camera, *(cut.camera for cut in cuts), *others} - {None}:
            bare.collection.objects.link(thing)
        for cut in cuts:
            bare.timeline_markers.new(cut.name, frame=cut.frame).camera = cut.camera
        bare.camera = scene.camera
        bare.frame_current, bare.frame_subframe = scene.frame_current, scene.frame_subframe
        yield bare
    finally:
        bpy.data.scenes.remove(bare)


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
