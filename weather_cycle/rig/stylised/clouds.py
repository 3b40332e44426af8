"""The shapes of mesh clouds, with their occlusion and translucency baked in."""

from collections.abc import Sequence

import bmesh
import bpy
import numpy as np
from bpy.types import Depsgraph, Mesh, Object
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ...core.arrays import Array
from ...core.errors import InputError
from ...core.stylised.puffs import puffed
from ...nodes.blender.stamps import find_part, stamp
from ...nodes.stylised.clouds import OCCLUSION, TRANSLUCENCY
from ..blender.progress import with_progress
from ..blender.typed import BlenderCollection, mesh_data

MOST_VERTICES = 100_000

_PUFFS, _PUFF_COUNT = "WC Puffs", 6
_RAYS = np.random.default_rng(0).normal(size=(12, 3))
_THIN = 0.35  # of half a cloud's length: light gets through this much
_SMOOTHINGS = 3


def puffs() -> bpy.types.Collection:
    """The generated shapes. Their collection is in no scene."""
    found = find_part(_PUFFS, bpy.data.collections)
    return found or _collected(_PUFFS, [_puff(seed) for seed in range(_PUFF_COUNT)])


def shapes_of(objects: Sequence[Object], depsgraph: Depsgraph) -> bpy.types.Collection:
    """Copies of the user's meshes, which stay as they are."""
    shown = [each.evaluated_get(depsgraph) for each in objects]
    if empty := [each.name for each in shown if not mesh_data(each).polygons]:
        raise InputError(f"{empty[0]!r} has no faces, so it cannot be a cloud.")
    if (count := sum(len(mesh_data(each).vertices) for each in shown)) > MOST_VERTICES:
        raise InputError(f"Clouds have at most {MOST_VERTICES:,} vertices in all, not {count:,}.")
    meshes = [bpy.data.meshes.new_from_object(each) for each in shown]
    for mesh, source in zip(meshes, shown, strict=True):
        mesh.transform(source.matrix_world)
        mesh.materials.clear()
        places = _column(mesh.vertices, "co")
        low, high = places.min(axis=0), places.max(axis=0)
        places = (places - (low + high) / 2) / max((high - low).max() / 2, 1e-9)
        mesh.vertices.foreach_set("co", places.ravel())
    return _collected("WC Own Clouds", meshes)


def _puff(seed: int) -> Mesh:
    mesh, ball = bpy.data.meshes.new(_PUFFS), bmesh.new()
    bmesh.ops.create_icosphere(ball, subdivisions=5, radius=1)
    ball.to_mesh(mesh)
    ball.free()
    places = puffed(_column(mesh.vertices, "co"), seed)
    mesh.vertices.foreach_set("co", _smoothed(mesh, places).ravel())
    mesh.shade_smooth()
    return mesh


def _collected(name: str, meshes: Sequence[Mesh]) -> bpy.types.Collection:
    collection = stamp(bpy.data.collections.new(name), name, name)
    for number, mesh in enumerate(with_progress(meshes), 1):
        mesh.update()
        _bake_shading(mesh)
        mesh.name = called = f"{name} {number}"
        shape = bpy.data.objects.new(called, stamp(mesh, name, called))
        collection.objects.link(stamp(shape, name, called))
    return collection


def _bake_shading(mesh: Mesh) -> None:
    """Occlusion: rays outward that hit. Translucency: rays inward that soon get out."""
    places, normals = _column(mesh.vertices, "co"), _column(mesh.vertex_normals, "vector")
    tree = BVHTree.FromPolygons(places.tolist(), [face.vertices[:] for face in mesh.polygons])
    rays = normals[:, None] + _RAYS / np.linalg.norm(_RAYS, axis=1, keepdims=True) * 0.95

    def distances(side: int) -> Array:
        starts = places + normals * (side * 0.004)
        hits = (
            tree.ray_cast(Vector(start), ray)[3]
            for start, fan in zip(starts.tolist(), (rays * side).tolist(), strict=True)
            for ray in fan
        )
        return np.array(list(hits), float).reshape(rays.shape[:2])

    occlusion = np.isfinite(distances(1)).mean(axis=1)
    translucency = np.exp(-np.nan_to_num(distances(-1)).mean(axis=1) / _THIN)
    for name, shares in ((OCCLUSION, occlusion), (TRANSLUCENCY, translucency)):
        colors = np.ones((len(places), 4), np.float32)
        colors[:, :3] = _smoothed(mesh, shares[:, None])
        layer = mesh.color_attributes.new(name, "FLOAT_COLOR", "POINT")
        layer.data.foreach_set("color", colors.ravel())


def _smoothed(mesh: Mesh, values: Array) -> Array:
    ends = np.empty(len(mesh.edges) * 2, np.int32)
    mesh.edges.foreach_get("vertices", ends)
    others = ends.reshape(-1, 2)[:, ::-1].ravel()
    counts = np.bincount(ends, minlength=len(values))[:, None] + 1
    for _ in range(_SMOOTHINGS):
        sums = values.copy()
        np.add.at(sums, ends, values[others])
        values = sums / counts
    return values


def _column(items: BlenderCollection, name: str) -> Array:
    values = np.empty(len(items) * 3, np.float32)
    items.foreach_get(name, values)
    return values.reshape(-1, 3)
