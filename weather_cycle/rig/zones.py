"""Zones: the frames on which the camera, or another object, enters a cue's box."""

import zlib
from typing import Any

import bpy
import numpy as np

from ..core.arrays import Array
from .keys import all_curves
from .motion import camera_track, moves, object_track, shot_frames


def add_zone(scene: Any) -> Any:
    """A box at the cursor, big enough to walk into."""
    box: Any = bpy.data.objects.new("Weather Zone", None)
    box.empty_display_type, box.empty_display_size = "CUBE", 3 / scene.unit_settings.scale_length
    box.location = scene.cursor.location
    scene.collection.objects.link(box)
    return box


def find_entries(scene: Any) -> list[str]:
    notes = []
    for cue in _zone_cues(scene):
        frames = shot_frames(scene)
        visitor = cue.visitor
        path = object_track(scene, visitor, frames) if visitor else camera_track(scene, frames)
        to_box = np.linalg.pinv(object_track(scene, cue.zone, frames))
        places = np.einsum("nij,nj->ni", to_box, path[:, :, 3])[:, :3]
        low, high = _corners(cue.zone)
        inside = ((low <= places) & (places <= high)).all(axis=1)
        entering = inside & ~np.append(False, inside[:-1])
        cue["entries"] = np.array(frames)[entering].tolist()
        cue["sources"] = _fingerprint(scene, cue)
        if not inside.any():
            notes.append(
                f"{visitor.name if visitor else 'The camera'} never enters {cue.zone.name}."
            )
    return notes


def entries_are_stale(scene: Any) -> bool:
    first, last = scene.weather_cycle.surveyed_frames
    return any(
        cue.get("sources") != _fingerprint(scene, cue)
        or not first <= scene.frame_start <= scene.frame_end <= last
        for cue in _zone_cues(scene)
    )


def _zone_cues(scene: Any) -> list[Any]:
    return [cue for cue in scene.weather_cycle.cues if cue.trigger == "ZONE" and cue.zone]


def _corners(box: Any) -> tuple[Array, Array]:
    if box.type == "EMPTY":
        return np.full(3, -box.empty_display_size), np.full(3, box.empty_display_size)
    corners = np.array(box.bound_box)
    return corners.min(axis=0), corners.max(axis=0)


def _fingerprint(scene: Any, cue: Any) -> str:
    """Of the box, and of the keys or the place of each object that matters."""
    cuts = [marker for marker in scene.timeline_markers if marker.camera and not cue.visitor]
    visitors = [marker.camera for marker in cuts] or [cue.visitor or scene.camera]
    parts: list[Any] = [np.array(_corners(cue.zone)).tolist(), [marker.frame for marker in cuts]]
    for thing in (cue.zone, *visitors):
        if thing and not moves(thing):
            parts.append(np.round(thing.matrix_world, 4).tolist())
        while thing:
            parts += [[key.co[:] for key in curve.keyframe_points] for curve in all_curves(thing)]
            thing = thing.parent
    return str(zlib.crc32(repr(parts).encode()))
