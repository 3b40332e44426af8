"""Zones: the frames on which the camera, or another object, enters a cue's box."""

import bpy
import numpy as np
from bpy.types import Object, Scene

from ...core.arrays import Array
from ..blender.motion import camera_track, object_track, shot_frames
from ..blender.sources import Sources
from ..blender.typed import CueGroup
from ..lifecycle.feature import Feature, Update


def add_zone(scene: Scene) -> Object:
    """A box at the cursor, big enough to walk into."""
    box = bpy.data.objects.new("Weather Zone", None)
    box.empty_display_type, box.empty_display_size = "CUBE", 3 / scene.unit_settings.scale_length
    box.location = scene.cursor.location
    scene.collection.objects.link(box)
    return box


def find_entries(scene: Scene, *, even_if_fresh: bool = False) -> list[str]:
    notes = []
    for cue in _zone_cues(scene):
        if cue.get("sources") == _fingerprint(scene, cue) and not even_if_fresh:
            continue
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


def entries_are_stale(scene: Scene) -> bool:
    return any(cue.get("sources") != _fingerprint(scene, cue) for cue in _zone_cues(scene))


def _zone_cues(scene: Scene) -> list[CueGroup]:
    return [cue for cue in scene.weather_cycle.cues if cue.trigger == "ZONE" and cue.zone]


def _corners(box: Object) -> tuple[Array, Array]:
    if box.type == "EMPTY":
        return np.full(3, -box.empty_display_size), np.full(3, box.empty_display_size)
    corners = np.array(box.bound_box)
    return corners.min(axis=0), corners.max(axis=0)


def _fingerprint(scene: Scene, cue: CueGroup) -> str:
    frames = shot_frames(scene)
    sources = Sources(scene).add(frames[0], frames[-1], *_corners(cue.zone)).add_object(cue.zone)
    return (sources.add_object(cue.visitor) if cue.visitor else sources.add_cameras()).digest()


def _fit(update: Update) -> None:
    update.notes += find_entries(update.scene, even_if_fresh=update.is_asked)


FEATURE = Feature(fit=_fit, needs_rig=False)
