"""When and where feet and wheels meet the ground, found by stepping through the shot."""

import numpy as np
from bpy.types import Object, Scene

from ...core.arrays import Array
from ...core.precipitation.shelter.atlas import read_map
from ..blender.motion import glimpses, has_frame_handlers, shot_frames
from ..blender.sources import Sources
from ..blender.typed import mesh_data
from ..lifecycle.feature import Feature, Update
from ..scene.stage import fps_of, meters_per_unit
from .emitters import SPRAY, filled_from, store_contacts
from .shelter import map_of, shelter_digest
from .solids import members, mesh_of

_TOUCHING_M = 0.05
_SLOWEST_M_S = 0.5
_FASTEST_M_S = 100.0  # anything more is a jump between shots
_CONTACTS_A_FRAME = 4  # for each object
_DRY_FROM_M = 1.0  # under a roof


def follow_contacts(update: Update) -> None:
    scene = update.scene
    movers = [
        each for each in members(scene.weather_cycle.splashing_objects) if each.type == "MESH"
    ]
    movers.sort(key=lambda each: each.name_full)
    sources = _sources(scene, movers) if movers else "none"
    if sources != filled_from(scene, SPRAY) or (movers and update.is_asked):
        store_contacts(scene, _contacts(scene, movers) if movers else np.empty((0, 7)), sources)


def _sources(scene: Scene, movers: list[Object]) -> str:
    frames, start = shot_frames(scene), scene.weather_cycle.start_frame
    sources = Sources(scene).add(frames[0], frames[-1], start, fps_of(scene), shelter_digest(scene))
    for mover in movers:
        mesh = mesh_data(mover)
        sources.add_object(mover).add(len(mesh.vertices), mesh.texspace_size)
    return sources.digest()


def _contacts(scene: Scene, movers: list[Object]) -> Array:
    """A vertex on the ground that has just moved throws up spray. A planted foot does not."""
    found, before = [np.empty((0, 7))], dict[Object, Array]()
    pixels, unit_m = map_of(scene), meters_per_unit(scene)
    fps, rng = fps_of(scene), np.random.default_rng(0)
    frames = shot_frames(scene)
    steps = glimpses(scene, frames, movers, whole_scene=has_frame_handlers())
    for frame, depsgraph in zip(frames, steps, strict=True):
        time_s = (frame - scene.weather_cycle.start_frame) / fps
        for mover in movers:
            now = _vertices(mover.evaluated_get(depsgraph))
            was, before[mover] = before.get(mover, now), now
            if pixels is None or was.shape != now.shape:
                continue
            top, inside_m, _, ground = read_map(pixels, now).T
            outdoors = (inside_m < _DRY_FROM_M) & (abs(now[:, 2] - ground) * unit_m < _TOUCHING_M)
            touching = outdoors | (abs(now[:, 2] - top) * unit_m < _TOUCHING_M)
            velocity = (now - was) * (unit_m * fps)
            speed = np.linalg.norm(velocity, axis=1)
            moving = np.flatnonzero(touching & (speed > _SLOWEST_M_S) & (speed < _FASTEST_M_S))
            chosen = rng.permutation(moving)[:_CONTACTS_A_FRAME]
            times_s = time_s - rng.random(len(chosen)) / fps
            found.append(np.column_stack([now[chosen], times_s, velocity[chosen]]))
    return np.vstack(found)


def _vertices(shown: Object) -> Array:
    with mesh_of(shown) as mesh:
        local = np.empty(len(mesh.vertices) * 3, np.float32)
        mesh.vertices.foreach_get("co", local)
    matrix = np.array(shown.matrix_world)
    return np.asarray(local.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3])


FEATURE = Feature(fit=follow_contacts)
