"""Following objects through a shot, which only `frame_set` can do."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Depsgraph, Object, Scene

from ...core.arrays import Array
from ...core.errors import InputError
from ...core.version import OWNER_TAG
from ..timeline.keys import action_curves, all_curves, animated_blocks, nla_strips
from .frames import keyed_range, show_keyed_frame
from .progress import with_progress
from .scratch import stand_in
from .settings import assign
from .sources import Sources

_MOTIONS = ("location", "rotation", "scale", "delta_")
_FARTHEST = 1e12  # scene units; a float32 place means nothing long before this


def shot_frames(scene: Scene) -> range:
    """Every frame that the scene was ever set to render, so a farm's short range is harmless."""
    controls = scene.weather_cycle
    ends = [controls.start_frame, *keyed_range(scene)]
    if controls.is_property_set("surveyed_frames"):
        ends += controls.surveyed_frames
    return range(min(ends), max(ends) + 1)


def each_frame(scene: Scene, frames: Iterable[float]) -> Iterator[Depsgraph]:
    """The scene's own depsgraph at each frame, without the rain. Then all is as it was."""
    shown, layer = (scene.frame_current, scene.frame_subframe), scene.view_layers[0]
    ours = [c for c in scene.collection.children_recursive if OWNER_TAG in c]
    hidden = [c for root in ours for c in root.children if c in ours and not c.hide_viewport]
    with _unkeyed_changes_kept():
        try:
            for collection in hidden:
                collection.hide_viewport = True
            yield from _stepped(scene, frames)
        finally:
            for collection in hidden:
                collection.hide_viewport = False
            scene.frame_set(shown[0], subframe=shown[1])
    layer.update()


def glimpses(
    scene: Scene, frames: Iterable[float], objects: Iterable[Object], *, whole_scene: bool = False
) -> Iterator[Depsgraph]:
    """A depsgraph at each frame that holds at least the controls, the cameras and these objects.

    Only what hangs on physics or on Python needs the whole scene to be stepped.
    """
    followed, sources = {*_cameras(scene), *objects}, Sources(scene)
    for thing in followed:
        sources.add_object(thing)
    if whole_scene or sources.is_simulated or sources.is_scripted:
        yield from each_frame(scene, frames)
    else:
        with stand_in(scene, followed) as copy:
            yield from _stepped(copy, frames)


def has_frame_handlers() -> bool:
    """Whether a script or another add-on may be moving things on each frame."""
    handlers = (*bpy.app.handlers.frame_change_pre, *bpy.app.handlers.frame_change_post)
    ours = __name__.rpartition(".rig.")[0]
    return not all(str(getattr(each, "__module__", "")).startswith(ours) for each in handlers)


def camera_in(depsgraph: Depsgraph) -> Object | None:
    camera = depsgraph.scene.camera
    return camera and camera.evaluated_get(depsgraph)


def camera_track(scene: Scene, frames: Iterable[float]) -> Array:
    """The active camera's world matrix at each frame, through cuts by markers."""
    frames = list(frames)
    scene.view_layers[0].update()
    if scene.camera is None:
        standing = np.eye(4)
        standing[:3, 3] = scene.weather_cycle.site
        return np.array([standing] * len(frames))
    if not camera_travels(scene):
        return np.array([world_matrix(scene.camera)] * len(frames))
    return np.array([world_matrix(camera_in(at)) for at in glimpses(scene, frames, ())])


def object_track(scene: Scene, thing: Object, frames: Iterable[int]) -> Array:
    """Its world matrix at each frame."""
    frames = list(frames)
    scene.view_layers[0].update()
    if not (moves(thing) or thing.constraints):
        return np.array([world_matrix(thing)] * len(frames))
    steps = glimpses(scene, frames, [thing])
    return np.array([world_matrix(thing.evaluated_get(depsgraph)) for depsgraph in steps])


def world_matrix(thing: Object) -> Array:
    matrix = np.array(thing.matrix_world)
    if not abs(matrix).max() < _FARTHEST:
        raise InputError(f"The place of {thing.name!r} is not a finite number. Put it back.")
    return matrix


def camera_changes(scene: Scene) -> bool:
    """Whether it moves, zooms or is cut away from."""
    camera = scene.camera
    return camera_travels(scene) or bool(camera and camera.data and camera.data.animation_data)


def camera_travels(scene: Scene) -> bool:
    camera = scene.camera
    return bool(camera and (camera_cuts(scene) or camera.constraints or moves(camera)))


def camera_cuts(scene: Scene) -> list[int]:
    return sorted({marker.frame for marker in scene.timeline_markers if marker.camera})


def is_carried(thing: Object) -> bool:
    """Whether anything at all about it or its place may differ from frame to frame."""
    return bool(
        thing.animation_data
        or thing.constraints
        or moves(thing)
        or (thing.parent and is_carried(thing.parent))
    )


def moves(thing: Object) -> bool:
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


def _cameras(scene: Scene) -> set[Object]:
    return {scene.camera, *(marker.camera for marker in scene.timeline_markers)} - {None}


def _stepped(scene: Scene, frames: Iterable[float]) -> Iterator[Depsgraph]:
    for frame in with_progress(list(frames)):
        show_keyed_frame(scene, frame)
        yield scene.view_layers[0].depsgraph


@contextmanager
def _unkeyed_changes_kept() -> Iterator[None]:
    """A change of frame puts every keyed property back on its curve, posed or not."""
    before = {place: _value_at(*place) for place in _keyed_places()}
    try:
        yield
    finally:
        for (block, path), value in before.items():
            if _value_at(block, path) != value:
                assign(block, path, value)


def _keyed_places() -> set[tuple[ID, str]]:
    return {
        (block, curve.data_path)
        for block in animated_blocks()
        for holder in (block.animation_data, *nla_strips(block.animation_data))
        for curve in action_curves(holder)
    }


def _value_at(block: ID, path: str) -> object:
    with suppress(ValueError):  # a key on what is no longer there
        value: Any = block.path_resolve(path)
        return value[:] if hasattr(value, "__len__") else value
    return None
