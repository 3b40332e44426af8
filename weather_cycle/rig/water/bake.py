"""Copying the surfaces round each body of water, from which its modifier bakes the shore."""

import zlib
from collections.abc import Collection

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Matrix

from ...core.arrays import Array
from ...nodes.blender.stamps import stamp
from ...nodes.water.marks import FAR_M
from ...nodes.water.stream import GROUND_WITHIN_M
from ...nodes.water.waterfall import LEAN
from ..blender.modifiers import read_inputs, set_inputs
from ..blender.motion import moves, object_track, shot_frames
from ..blender.typed import curve_data, mesh_data
from ..lifecycle.feature import Feature, Update
from ..precipitation.solids import at_the_start, scenery_digest, solid_triangles
from ..scene.stage import meters_per_unit
from .bodies import BLOB, POND, STREAM, WATERFALL, Body, body_of

MOST_TRIANGLES = 250_000
_NAME = "WC Surroundings"
_SOURCES = "weather_cycle_sources"
_PATH_SAMPLES = 24
_surveyed: dict[int, object] = {}  # by scene: how all stood when its shores were last right


def bake_water(scene: Scene, holders: Collection[Object]) -> list[str]:
    """Survey the scene as it stands at the start of its history. Returns notes for the user."""
    return _bake(
        scene, _boxes_m(scene, [body for body in _bodies(scene) if body.holder in holders])
    )


def _fit(update: Update) -> None:
    scene = update.scene
    bodies = [b for b in _bodies(scene) if b.holder.is_editable and b.holder not in update.held]
    if not (boxes := _boxes_m(scene, bodies)):
        return

    def sources() -> object:
        copies = [read_inputs(body.modifier)["Surroundings"] for body in boxes]
        places = np.array(list(boxes.values())).tolist(), scene.weather_cycle.start_frame
        return update.measured(scenery_digest), places, [c and c.session_uid for c in copies]

    if update.is_asked or _surveyed.get(scene.session_uid) != sources():
        update.notes += _bake(scene, boxes)
        _surveyed[scene.session_uid] = sources()


def _bodies(scene: Scene) -> list[Body]:
    return [body for each in scene.objects if (body := body_of(each))]


def own_points(holder: Object) -> Array:
    """The vertices or control points, before modifiers, in the object's space."""
    if holder.type == "MESH":
        points = np.empty(len(mesh_data(holder).vertices) * 3, np.float32)
        mesh_data(holder).vertices.foreach_get("co", points)
        return points.reshape(-1, 3)
    found = []
    for spline in curve_data(holder).splines:
        found += [point.co[:3] for point in spline.points]
        for point in spline.bezier_points:
            found += [point.co[:], point.handle_left[:], point.handle_right[:]]
    return np.array(found).reshape(-1, 3)


def in_world(points: Array, matrix_world: Matrix) -> Array:
    matrix = np.array(matrix_world)
    return np.asarray(points @ matrix[:3, :3].T + matrix[:3, 3])


def _bake(scene: Scene, boxes: dict[Body, tuple[Array, Array]]) -> list[str]:
    """Waterfalls come last, because they land on the ponds and streams."""
    unit_m, notes = meters_per_unit(scene), []
    bodies = _bodies(scene)
    water = {body.holder for body in bodies}
    falls = {body.holder for body in bodies if body.kind is WATERFALL}
    pools = {body.holder for body in bodies if body.kind in (POND, STREAM)}
    for chosen, ignored in ((water - falls, water), (falls, water - pools)):
        if not any(body.holder in chosen for body in boxes):
            continue
        with at_the_start(scene) as survey:
            triangles, _ = solid_triangles(survey, ignored, np.zeros(3), unit_m)
        lows, highs = triangles.min(axis=1).T, triangles.max(axis=1).T
        for body in (body for body in boxes if body.holder in chosen):
            low, high = boxes[body]
            near = triangles[:, :, ((highs >= low) & (lows <= high)).all(axis=1)].T
            if len(near) > MOST_TRIANGLES:
                notes.append(
                    f"{body.holder.name!r} sees the largest {MOST_TRIANGLES:,} of the "
                    f"{len(near):,} triangles round it."
                )
                near = near[np.argsort(-np.ptp(near, axis=1).sum(axis=1))[:MOST_TRIANGLES]]
            set_inputs(
                body.modifier, {"Surroundings": _copy(body, near), "Meters Per Unit": unit_m}
            )
    return notes


def _boxes_m(scene: Scene, bodies: list[Body]) -> dict[Body, tuple[Array, Array]]:
    """All that each body can touch, wherever the shot takes it."""
    shot, unit_m = shot_frames(scene), meters_per_unit(scene)
    shapes = {body: points for body in bodies if len(points := own_points(body.holder))}
    corners: dict[Body, list[Array]] = {body: [] for body in shapes}
    for body, points in shapes.items():
        frames = [*shot[:: len(shot) // _PATH_SAMPLES + 1], shot[-1]]
        for matrix in object_track(scene, body.holder, frames if moves(body.holder) else shot[:1]):
            placed = in_world(points, matrix) * unit_m
            beside, below, above = _margins_m(body, float(np.ptp(placed, axis=0).max()))
            corners[body].append(placed.min(axis=0) - (beside, beside, below))
            corners[body].append(placed.max(axis=0) + (beside, beside, above))
    return {body: (np.min(found, 0), np.max(found, 0)) for body, found in corners.items()}


def _margins_m(body: Body, size_m: float) -> tuple[float, float, float]:
    """Beside, below and above. They leave room to nudge the water without a Refresh."""
    if body.kind is BLOB:
        return (4 * size_m,) * 3
    if body.kind is STREAM:
        return 1 + 2 * read_inputs(body.modifier)["Width M"], GROUND_WITHIN_M, GROUND_WITHIN_M
    if body.kind is WATERFALL:
        drop_m = read_inputs(body.modifier)["Longest Drop M"]
        return 3 + LEAN * drop_m, drop_m + 1, 1.0
    return 0.5 + 0.1 * size_m, FAR_M, 1.0


def _copy(body: Body, triangles_m: Array) -> Object:
    """In no scene, and new at each change: a duplicate of the water may still use the last one."""
    digest, name = str(zlib.crc32(triangles_m.tobytes())), f"{_NAME} {body.holder.name}"
    last: Object | None = read_inputs(body.modifier)["Surroundings"]
    if last and last.get(_SOURCES) == digest:
        return last
    mesh = stamp(bpy.data.meshes.new(name), _NAME, name)
    corners = np.arange(len(triangles_m) * 3, dtype=np.int32)
    mesh.vertices.add(len(corners))
    mesh.loops.add(len(corners))
    mesh.polygons.add(len(triangles_m))
    mesh.vertices.foreach_set("co", triangles_m.ravel())
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.foreach_set("loop_start", corners[::3].copy())
    mesh.update(calc_edges=True)
    copy = stamp(bpy.data.objects.new(name, mesh), _NAME, name)
    copy[_SOURCES] = digest
    return copy


FEATURE = Feature(fit=_fit, needs_rig=False)
