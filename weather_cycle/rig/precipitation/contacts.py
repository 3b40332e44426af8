"""When and where feet and wheels meet the ground, found by stepping through the shot."""

from typing import NamedTuple

import numpy as np
from bpy.types import Depsgraph, Object, Scene

from ...core.arrays import Array
from ...core.precipitation.shelter.atlas import read_map
from ..blender.meshes import vertex_values
from ..blender.motion import glimpses, has_frame_handlers, shot_frames
from ..blender.typed import mesh_data
from ..lifecycle.feature import Feature, Update
from ..scene.stage import fps_of, meters_per_unit
from ..surfaces.movers import deforms, motion_sources
from .emitters import SPRAY, filled_from, store_contacts
from .shelter import map_of, shelter_digest
from .solids import members, mesh_of

NEAR_GROUND_M, _TOUCHING_M = 0.1, 0.05
_TALLEST_GRASS_M = 0.6
_MOST_VERTICES = 20_000  # of one mesh
_SLOWEST_M_S = 0.5
_FASTEST_M_S = 100.0  # anything more is a jump between shots
_CONTACTS_A_FRAME = 4  # for each object
_DRY_FROM_M = 1.0  # under a roof


class Touch(NamedTuple):
    """One object's vertices at one frame."""

    time_s: float
    places: Array
    velocity_m_s: Array
    height_m: Array  # above the open ground or a roof
    slide_m: Array  # of a rigid thing that was on the ground a frame before, since then


def follow_contacts(update: Update) -> None:
    scene, sources = update.scene, contact_sources(update.scene)
    if sources != filled_from(scene, SPRAY) or (_treaders(scene) and update.is_asked):
        store_contacts(scene, _splashes(update.measured(touches), fps_of(scene)), sources)


def contact_sources(scene: Scene) -> str:
    if not (treaders := _treaders(scene)):
        return "none"
    sources = motion_sources(scene, treaders).add(shelter_digest(scene))
    for mesh in (mesh_data(part) for each in treaders for part in _parts(each)):
        sources.add(len(mesh.vertices), mesh.texspace_size)
    return sources.digest()


def touches(scene: Scene) -> list[Touch]:
    """Of the vertices that are near the ground."""
    treaders = _treaders(scene)
    if not treaders or (pixels := map_of(scene)) is None:
        return []
    found, before = [], dict[Object, tuple[Array, Array, bool]]()
    unit_m, fps, frames = meters_per_unit(scene), fps_of(scene), shot_frames(scene)
    steps = glimpses(scene, frames, treaders, whole_scene=has_frame_handlers())
    for frame, depsgraph in zip(frames, steps, strict=True):
        time_s = (frame - scene.weather_cycle.start_frame) / fps
        for treader in treaders:
            now, origin = _vertices(treader, depsgraph)
            top, inside_m, _, ground = read_map(pixels, now).T
            # The map's ground may be the tips of the grass that a foot is down in.
            is_outdoors = (inside_m < _DRY_FROM_M) & (
                (ground - now[:, 2]) * unit_m < _TALLEST_GRASS_M
            )
            over_ground = np.where(is_outdoors, now[:, 2] - ground, np.inf)
            height_m = np.minimum(over_ground, abs(now[:, 2] - top)) * unit_m
            near = height_m < NEAR_GROUND_M
            was, was_at, was_down = before.get(treader, (now, origin, False))
            before[treader] = now, origin, bool(near.any())
            moved = (now - was)[near] if was.shape == now.shape else now[near] * 0
            slide_m = (origin - was_at) * unit_m * (was_down and not deforms(treader))
            found.append(Touch(time_s, now[near], moved * (unit_m * fps), height_m[near], slide_m))
    return found


def _treaders(scene: Scene) -> list[Object]:
    chosen = members(scene.weather_cycle.splashing_objects)
    return sorted(filter(_parts, chosen), key=lambda each: each.name_full)


def _parts(thing: Object) -> list[Object]:
    """Itself, or the meshes of the collection that it instances."""
    parts = thing.instance_collection.all_objects if thing.instance_collection else [thing]
    return [each for each in parts if each.type == "MESH"]


def _splashes(found: list[Touch], fps: float) -> Array:
    """A vertex on the ground that has just moved throws up spray. A planted foot does not."""
    rows, rng = [np.empty((0, 7))], np.random.default_rng(0)
    for touch in found:
        speed = np.linalg.norm(touch.velocity_m_s, axis=1)
        moving = (touch.height_m < _TOUCHING_M) & (speed > _SLOWEST_M_S) & (speed < _FASTEST_M_S)
        chosen = rng.permutation(np.flatnonzero(moving))[:_CONTACTS_A_FRAME]
        ago_s, velocity = rng.random(len(chosen)) / fps, touch.velocity_m_s[chosen]
        rows.append(np.column_stack([touch.places[chosen], touch.time_s - ago_s, velocity]))
    return np.vstack(rows)


def _vertices(thing: Object, depsgraph: Depsgraph) -> tuple[Array, Array]:
    """And its origin."""
    matrix, places = np.array(thing.evaluated_get(depsgraph).matrix_world), []
    for part in _parts(thing):
        shown, placing = part.evaluated_get(depsgraph), matrix
        if part != thing:
            placing = np.array(shown.matrix_world)
            placing[:3, 3] -= thing.instance_collection.instance_offset
            placing = matrix @ placing
        with mesh_of(shown) as mesh:
            local = vertex_values(mesh, "position") if mesh.vertices else np.empty((0, 3))
        places.append(
            local[:: len(local) // _MOST_VERTICES + 1] @ placing[:3, :3].T + placing[:3, 3]
        )
    return np.vstack(places), matrix[:3, 3]


FEATURE = Feature(fit=follow_contacts)
