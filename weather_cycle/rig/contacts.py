"""When and where feet and wheels meet the ground, found by stepping through the shot."""

from typing import Any

import numpy as np

from ..core.arrays import Array
from ..core.shelter.atlas import read_map
from .emitters import store_contacts
from .motion import each_frame, shot_frames
from .shelter import map_of
from .solids import members
from .stage import fps_of, meters_per_unit

_TOUCHING_M = 0.05
_SLOWEST_M_S = 0.5
_FASTEST_M_S = 100.0  # anything more is a jump between shots
_CONTACTS_A_FRAME = 4  # for each object
_DRY_FROM_M = 1.0  # under a roof


def follow_contacts(scene: Any) -> None:
    """A vertex on the ground that has just moved throws up spray. A planted foot does not."""
    movers = [
        each for each in members(scene.weather_cycle.splashing_objects) if each.type == "MESH"
    ]
    movers.sort(key=lambda each: each.name_full)
    found, before = [np.empty((0, 7))], dict[Any, Array]()
    pixels, unit_m = map_of(scene) if movers else None, meters_per_unit(scene)
    fps, dice = fps_of(scene), np.random.default_rng(0)
    for depsgraph in each_frame(scene, shot_frames(scene) if movers else ()):
        time_s = (scene.frame_current - scene.weather_cycle.start_frame) / fps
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
            chosen = dice.permutation(moving)[:_CONTACTS_A_FRAME]
            times_s = time_s - dice.random(len(chosen)) / fps
            found.append(np.column_stack([now[chosen], times_s, velocity[chosen]]))
    store_contacts(scene, np.vstack(found))


def _vertices(shown: Any) -> Array:
    local = np.empty(len(shown.data.vertices) * 3, np.float32)
    shown.data.vertices.foreach_get("co", local)
    matrix = np.array(shown.matrix_world)
    return np.asarray(local.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3])
