"""Choosing the shot's camera. A scene with none gets a level one, so half of the frame is sky."""

import math
from typing import TypeAlias

import bpy
import numpy as np
from bpy.types import Object, Scene
from numpy.typing import NDArray

from ..core.errors import InputError
from ..rig.blender.typed import mesh_data

Points: TypeAlias = NDArray[np.float64]

LENS_MM = 28.0
# Looking north-north-west: a model's front (-Y) is in view, with the sunset to the left.
HEADING_RAD = math.radians(-30)
EYE_HEIGHT_M = 1.7
_FRAME_FILL = 0.9
_GROUND_SLOPE = 0.02  # anything flatter, height over width, is ground
_SAMPLES_PER_OBJECT = 256
_MAX_OBJECTS = 2000
_SOLID_TYPES = {"MESH", "CURVE", "CURVES", "SURFACE", "FONT", "META", "POINTCLOUD"}


def cameras_of(scene: Scene) -> dict[str, Object]:
    return dict(sorted((each.name, each) for each in scene.objects if each.type == "CAMERA"))


def use_camera(scene: Scene, name: str) -> None:
    """For the whole shot, so markers no longer cut."""
    cameras = cameras_of(scene)
    if name not in cameras:
        known = ", ".join(map(repr, cameras)) or "none"
        raise InputError(f"The scene has no camera named {name!r}. It has: {known}.")
    for marker in scene.timeline_markers:
        marker.camera = None
    scene.camera = cameras[name]


def ensure_camera(scene: Scene, size_px: tuple[int, int] | None = None) -> list[str]:
    """Make sure that the scene has an active camera, and return a note if it had none."""
    scene.frame_set(scene.frame_start)  # lets markers pick their camera
    if scene.camera:
        return []
    cameras = [candidate for candidate in scene.objects if candidate.type == "CAMERA"]
    if cameras:
        scene.camera = min(cameras, key=lambda camera: camera.name)
        return [f"The scene has no active camera, so {scene.camera.name!r} is used."]
    width, height = size_px or (scene.render.resolution_x, scene.render.resolution_y)
    scene.camera = _new_camera(scene, aspect=width / height)
    return ["The scene has no camera, so one was placed to frame it."]


def _new_camera(scene: Scene, aspect: float) -> Object:
    lens = bpy.data.cameras.new("Time-lapse Camera")
    lens.lens = LENS_MM
    half_long_side = lens.sensor_width / 2 / LENS_MM * _FRAME_FILL
    half_view = (half_long_side * min(aspect, 1), half_long_side / max(aspect, 1))
    subject = _subject_points()
    if len(subject):
        location, distance = _viewpoint(subject, half_view)
    else:
        distance = EYE_HEIGHT_M / scene.unit_settings.scale_length
        location = np.array([0, 0, distance])
    lens.clip_start = distance / 500
    lens.clip_end = max(distance * 200, 10_000)  # ground runs on far past the subject
    camera = bpy.data.objects.new(lens.name, lens)
    camera.location = location.tolist()
    camera.rotation_euler = (math.pi / 2, 0, -HEADING_RAD)
    scene.collection.objects.link(camera)
    return camera


def _viewpoint(subject: Points, half_view: tuple[float, float]) -> tuple[Points, float]:
    """The nearest place that sees the subject. `half_view` is tangents, across and up."""
    sine, cosine = math.sin(HEADING_RAD), math.cos(HEADING_RAD)
    axes = np.array([[cosine, -sine, 0], [sine, cosine, 0], [0, 0, 1]])  # right, ahead, up
    points = subject @ axes.T
    low, high = points.min(axis=0), points.max(axis=0)
    width, depth, height = high - low
    eye = (low + high) / 2
    # Low beside a tall subject, so that it stands against the sky; above a sprawling one.
    eye[2] = low[2] + max(0.35 * height, 0.15 * max(width, depth))
    right, ahead, up = (points - eye).T
    needed = np.maximum(abs(right) / half_view[0], abs(up) / half_view[1]) - ahead
    # The outskirts of a sprawling subject may leave the frame.
    share_in_view = 0.97 if height < 0.3 * max(width, depth) else 1.0
    distance = float(np.quantile(needed, share_in_view))
    eye[1] -= distance
    return eye @ axes, distance


def _subject_points() -> Points:
    """Points on what the picture is of: not the ground, and not strays far from the rest."""
    shapes = [shape for shape in _sample_objects() if np.ptp(shape, axis=0).any()]
    if not shapes:
        return np.empty((0, 3))
    standing = [
        shape
        for shape in shapes
        if np.ptp(shape[:, 2]) > _GROUND_SLOPE * np.ptp(shape, axis=0).max()
    ]
    shapes = standing or shapes
    points = np.concatenate(shapes)
    # A house counts for more than each cup in it.
    heights = [np.ptp(shape[:, 2]) + 1e-9 for shape in shapes]
    weights = np.repeat(heights, _SAMPLES_PER_OBJECT)
    middle = [_weighted_quantile(points[:, axis], weights, 0.5) for axis in range(3)]
    distances = np.linalg.norm(points - middle, axis=1)
    near: Points = points[distances <= 4 * _weighted_quantile(distances, weights, 0.85)]
    return near if np.ptp(near, axis=0).any() else points


def _sample_objects() -> list[Points]:
    """The same number of world-space points on each object and instance that renders."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    stride = sum(1 for _ in depsgraph.object_instances) // _MAX_OBJECTS + 1
    shapes = []
    for index, instance in enumerate(depsgraph.object_instances):
        solid = instance.object
        if instance.is_instance and index % stride:
            continue
        if solid.type not in _SOLID_TYPES or solid.hide_render or not solid.visible_camera:
            continue
        if solid.type == "MESH" and len(mesh_data(solid).vertices):
            vertices = mesh_data(solid).vertices
            indices = np.linspace(0, len(vertices) - 1, _SAMPLES_PER_OBJECT).round().astype(int)
            local = np.array([vertices[index].co for index in indices.tolist()])
        else:
            local = np.resize(np.array(solid.bound_box), (_SAMPLES_PER_OBJECT, 3))
        matrix = np.array(instance.matrix_world)
        shapes.append(local @ matrix[:3, :3].T + matrix[:3, 3])
    return shapes


def _weighted_quantile(values: Points, weights: Points, share: float) -> float:
    order = np.argsort(values)
    cumulative = np.cumsum(weights[order])
    return float(values[order[np.searchsorted(cumulative, share * cumulative[-1])]])
