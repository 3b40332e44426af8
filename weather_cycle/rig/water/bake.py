"""Copying the surfaces round each body of water, from which its modifier bakes the shore."""

from typing import Any

import bpy
import numpy as np

from ...core.arrays import Array
from ...core.version import OWNER_TAG
from ...nodes.water.marks import FAR_M
from ...nodes.water.stream import GROUND_WITHIN_M
from ...nodes.water.waterfall import LEAN
from ..motion import each_frame, moves, shot_frames
from ..parts import tagged
from ..solids import solid_triangles
from ..stage import meters_per_unit
from ..sway.modifier import read_inputs
from .bodies import BLOB, POND, STREAM, WATERFALL, Body, body_of, set_inputs

MOST_TRIANGLES = 250_000
_NAME = "WC Surroundings"
_PATH_SAMPLES = 24


def bake_water(scene: Any) -> list[str]:
    """Survey the scene as it stands at the start of its history. Returns notes for the user."""
    everything = [body for each in scene.objects if (body := body_of(each))]
    bodies = [body for body in everything if body.holder.is_editable]
    notes = _bake(scene, bodies, {body.holder for body in everything}) if bodies else []
    for kind in (bpy.data.objects, bpy.data.meshes):
        bpy.data.batch_remove([b for b in kind if not b.users and b.get(OWNER_TAG) == _NAME])
    return notes


def own_points(holder: Any) -> Array:
    """The vertices or control points, before modifiers, in the object's space."""
    if holder.type == "MESH":
        points = np.empty(len(holder.data.vertices) * 3, np.float32)
        holder.data.vertices.foreach_get("co", points)
        return points.reshape(-1, 3)
    found = []
    for spline in holder.data.splines:
        found += [point.co[:3] for point in spline.points]
        for point in spline.bezier_points:
            found += [point.co[:], point.handle_left[:], point.handle_right[:]]
    return np.array(found).reshape(-1, 3)


def in_world(points: Array, matrix_world: Any) -> Array:
    matrix = np.array(matrix_world)
    return np.asarray(points @ matrix[:3, :3].T + matrix[:3, 3])


def _bake(scene: Any, bodies: list[Body], water: set[Any]) -> list[str]:
    """Waterfalls come last, because they land on the ponds and streams."""
    unit_m, notes = meters_per_unit(scene), []
    boxes = _boxes_m(scene, bodies, unit_m)
    falls = {body.holder for body in bodies if body.kind is WATERFALL}
    pools = {body.holder for body in bodies if body.kind in (POND, STREAM)}
    for chosen, ignored in ((water - falls, water), (falls, water - pools)):
        if not chosen:
            continue
        for depsgraph in each_frame(scene, [scene.weather_cycle.start_frame]):
            triangles, _ = solid_triangles(depsgraph, ignored, np.zeros(3), unit_m)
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
            set_inputs(body, {"Surroundings": _as_object(near), "Meters Per Unit": unit_m})
    return notes


def _boxes_m(scene: Any, bodies: list[Body], unit_m: float) -> dict[Body, tuple[Array, Array]]:
    """All that each body can touch, wherever the shot takes it."""
    frames = [scene.frame_current]
    if any(moves(body.holder) for body in bodies):
        shot = shot_frames(scene)
        frames = [*shot[:: len(shot) // _PATH_SAMPLES + 1], shot[-1]]
    shapes = {body: points for body in bodies if len(points := own_points(body.holder))}
    corners: dict[Body, list[Array]] = {body: [] for body in shapes}
    for _ in each_frame(scene, frames):
        for body, points in shapes.items():
            placed = in_world(points, body.holder.matrix_world) * unit_m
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


def _as_object(triangles_m: Array) -> Any:
    """In no scene, and new each time: a copy of the water may still use the last one."""
    mesh = tagged(bpy.data.meshes.new(_NAME), _NAME)
    corners = np.arange(len(triangles_m) * 3, dtype=np.int32)
    mesh.vertices.add(len(corners))
    mesh.loops.add(len(corners))
    mesh.polygons.add(len(triangles_m))
    mesh.vertices.foreach_set("co", triangles_m.ravel())
    mesh.loops.foreach_set("vertex_index", corners)
    mesh.polygons.foreach_set("loop_start", corners[::3].copy())
    mesh.update(calc_edges=True)
    return tagged(bpy.data.objects.new(_NAME, mesh), _NAME)
