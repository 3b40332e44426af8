"""The things that move through a shot, and where they go."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from bpy.types import Object, Scene

from ...core.arrays import Array
from ..blender.motion import glimpses, moves, shot_frames
from ..blender.sources import Sources
from ..scene.helpers import is_scenery
from ..scene.stage import fps_of

_DEFORMERS = frozenset(
    {"ARMATURE", "CLOTH", "SOFT_BODY", "MESH_CACHE", "MESH_SEQUENCE_CACHE", "SURFACE_DEFORM"}
)
_SOLID_TYPES = frozenset({"MESH", "CURVE", "SURFACE", "FONT", "META"})


class Track(NamedTuple):
    """At each frame."""

    matrices: Array
    tops: Array  # the middle of the top of its bounds


def deforms(thing: Object) -> bool:
    keys = getattr(thing.data, "shape_keys", None)
    is_bent = any(each.type in _DEFORMERS for each in thing.modifiers)
    return thing.type == "MESH" and bool(is_bent or (keys and keys.animation_data))


def movers_of(scene: Scene) -> list[Object]:
    """In order of their names."""
    solids = (
        each for each in scene.objects if each.type in _SOLID_TYPES or each.instance_collection
    )
    shown = (each for each in solids if is_scenery(each) and not each.hide_render)
    return sorted(
        (each for each in shown if moves(each) or deforms(each)), key=lambda each: each.name_full
    )


def motion_sources(scene: Scene, things: Sequence[Object]) -> Sources:
    frames, start = shot_frames(scene), scene.weather_cycle.start_frame
    sources = Sources(scene).add(frames[0], frames[-1], start, fps_of(scene))
    for thing in things:
        sources.add_object(thing)
    return sources


def is_simulated(scene: Scene, thing: Object) -> bool:
    return Sources(scene).add_object(thing).is_simulated


def tracks_of(scene: Scene, things: Sequence[Object], frames: Array) -> list[Track]:
    """What physics carries is not followed, since stepping would spoil its cache."""
    followed = [each for each in things if not is_simulated(scene, each)]
    poses: dict[Object, list[tuple[Array, Array]]] = {each: [] for each in things}
    for depsgraph in glimpses(scene, frames.tolist(), followed) if followed else ():
        for thing in followed:
            poses[thing].append(_pose(thing.evaluated_get(depsgraph)))
    for thing in (each for each in things if not poses[each]):
        poses[thing] = [(np.array(thing.matrix_basis), np.array(thing.location))] * len(frames)
    return [Track(*map(np.array, zip(*poses[each], strict=True))) for each in things]


def _pose(shown: Object) -> tuple[Array, Array]:
    matrix = np.nan_to_num(np.array(shown.matrix_world))
    corners = np.array(shown.bound_box) @ matrix[:3, :3].T + matrix[:3, 3]
    return matrix, np.append(corners[:, :2].mean(axis=0), corners[:, 2].max())
