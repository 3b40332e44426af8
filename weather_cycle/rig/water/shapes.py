"""New meshes and curves for water, fitted to the ground at a place."""

import math
from typing import Any

import bmesh
import bpy
import numpy as np
from bpy.types import Curve, Mesh, Scene
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ...core.arrays import Array
from ..precipitation.solids import Survey, solid_triangles
from ..scene.stage import meters_per_unit
from .bodies import body_of

_TURNS = np.linspace(0, math.tau, 48, endpoint=False)
_COMPASS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS), np.zeros_like(_TURNS)])
_UP = np.array([0.0, 0.0, 1.0])
_STREAM_POINTS = 12
_FILM_M = 0.06


class Ground:
    """The dry land within reach of a place, in metres from it."""

    def __init__(self, scene: Scene, place: Vector, reach_m: float) -> None:
        water = {each for each in scene.objects if body_of(each)}
        layer = scene.view_layers[0]
        layer.update()
        found, _ = solid_triangles(
            Survey(layer.depsgraph, set(scene.objects)),
            water,
            np.array(place),
            meters_per_unit(scene),
        )
        near = ((found.max(axis=1) > -reach_m) & (found.min(axis=1) < reach_m)).all(axis=0)
        corners = found[:, :, near].T.reshape(-1, 3)
        triangles = np.arange(len(corners)).reshape(-1, 3)
        self._tree: Any = BVHTree.FromPolygons(corners.tolist(), triangles.tolist())

    def distance_m(self, start: Array, direction: Array, otherwise_m: float) -> float:
        distance_m = self._tree.ray_cast(start.tolist(), direction.tolist())[3]
        return otherwise_m if distance_m is None else float(distance_m)

    def heights_m(self, places: Array, headroom_m: float) -> Array:
        """Where there is no ground, a place keeps its height."""
        starts = places + headroom_m * _UP
        return np.array([at[2] - self.distance_m(at, -_UP, headroom_m) for at in starts])


def pond_outline(ground: Ground, depth_m: float, reach_m: float) -> Array:
    """Out to the banks, past rocks and posts. With no banks it is a shallow, rounded patch."""
    surface = depth_m * _UP
    banks_m = np.array([ground.distance_m(surface, way, math.inf) for way in _COMPASS])
    banks_m[banks_m > reach_m] = 0
    widest_m = np.max([np.roll(banks_m, turn) for turn in range(-4, 5)], axis=0)
    open_m = reach_m / 5 * (1 + 0.12 * np.sin(2 * _TURNS + 1) + 0.07 * np.sin(3 * _TURNS))
    radii_m = np.where(widest_m > 0, widest_m * 1.15, np.maximum(open_m, np.median(widest_m)))
    is_held = np.mean(widest_m > 0) > 0.5
    return np.asarray(
        _COMPASS * radii_m[:, None] + (surface if is_held else np.minimum(surface, _FILM_M))
    )


def stream_course(ground: Ground, length_m: float) -> Array:
    """Downhill, with some momentum, and winding where the ground is level."""
    step_m = length_m / (_STREAM_POINTS - 1)
    course, heading = [np.zeros(3)], np.zeros(3)
    for step in range(1, _STREAM_POINTS):
        ahead = course[-1] + _COMPASS * step_m
        ahead[:, 2] = ground.heights_m(ahead, step_m)
        wish = _COMPASS @ heading * 0.1 + np.cos(_TURNS - 1.2 * math.sin(step)) * 0.03
        score = np.where(_COMPASS @ heading < 0.6 * (step > 1) - (step == 1), -np.inf, wish)
        best = np.argmax(score - ahead[:, 2] / step_m)
        course.append(ahead[best])
        heading = _COMPASS[best]
    return np.array(course)


def waterfall_lip(ground: Ground, width_m: float) -> Array:
    """Square to the steepest drop."""
    falls_m = -ground.heights_m(_COMPASS * 1.5, 1.5)
    out = falls_m @ _COMPASS
    bearing = math.atan2(out[1], out[0]) if np.linalg.norm(out) > 1e-3 else -math.pi / 2
    along = np.array([-math.sin(bearing), math.cos(bearing), 0.0])
    return np.asarray(np.outer([-0.5, 0.0, 0.5], along) * width_m + 0.08 * _UP)


def polygon(name: str, corners: Array) -> Mesh:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(corners.tolist(), [], [list(range(len(corners)))])
    return mesh


def smooth_curve(name: str, points: Array) -> Curve:
    curve = bpy.data.curves.new(name, "CURVE")
    curve.dimensions = "3D"
    knots = curve.splines.new("BEZIER").bezier_points
    knots.add(len(points) - 1)
    for knot, point in zip(knots, points, strict=True):
        knot.co = point
        knot.handle_left_type = knot.handle_right_type = "AUTO"
    return curve


def ball(name: str, radius: float) -> Mesh:
    mesh, sphere = bpy.data.meshes.new(name), bmesh.new()
    bmesh.ops.create_icosphere(sphere, subdivisions=5, radius=radius)
    sphere.to_mesh(mesh)
    sphere.free()
    return mesh
