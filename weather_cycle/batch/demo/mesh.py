"""Gathers coloured triangles in arrays, and turns them into one Blender mesh."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import bpy
import numpy as np
from bpy.types import Material, Mesh
from numpy.typing import ArrayLike

from .fields import Array, unit
from .materials import ALBEDO_ATTRIBUTE, GRAIN_ATTRIBUTE, Surface

if TYPE_CHECKING:
    from bpy.stub_internal.rna_enums import AttributeDomainItems, AttributeTypeItems

GRAIN_STRETCH = 16.0
_BOX_CORNERS = np.array([(a, b, c) for a in (-1, 1) for b in (-1, 1) for c in (-1, 1)]) / 2
_BOX_FACES = np.array(
    [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
)


class _Piece(NamedTuple):
    points: Array
    triangles: Array
    albedo: Array
    grain: Array
    surface: Surface
    smooth: bool


class MeshBuilder:
    """Every `albedo` is linear RGB, and is broadcast against the points that it colours."""

    def __init__(self) -> None:
        self._pieces: list[_Piece] = []

    def add(
        self,
        shapes: Array,
        faces: ArrayLike,
        albedo: ArrayLike,
        surface: Surface,
        smooth: bool = False,
        grain_axis: Array | None = None,
    ) -> None:
        """Add `shapes` (shape, point, xyz), which share one list of triangles or of quads."""
        count, size, _ = shapes.shape
        corners = np.asarray(faces)
        if corners.shape[1] == 4:
            corners = corners[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
        triangles = (corners + size * np.arange(count)[:, None, None]).reshape(-1, 3)
        points = grain = shapes.reshape(-1, 3)
        if grain_axis is not None:
            grain = points - np.outer(points @ grain_axis, grain_axis) * (1 - 1 / GRAIN_STRETCH)
        colors = np.broadcast_to(np.asarray(albedo), shapes.shape).reshape(-1, 3)
        self._pieces.append(_Piece(points, triangles, colors, grain, surface, smooth))

    def cards(self, corners: Array, albedo: ArrayLike, surface: Surface = Surface.FOLIAGE) -> None:
        """Loose triangles or quads, as (card, corner, xyz)."""
        self.add(corners, [list(range(corners.shape[1]))], albedo, surface)

    def tubes(
        self, paths: Array, radii_m: ArrayLike, sides: int, albedo: ArrayLike, surface: Surface
    ) -> Array:
        """Open tubes round `paths` (path, point, xyz). Returns their rings of points."""
        count, length, _ = paths.shape
        chord = unit(paths[:, -1:] - paths[:, :1])
        tangent = unit(np.gradient(paths, axis=1))
        across = unit(np.cross(chord, (0.61, 0.73, 0.31)))  # any direction that no path takes
        turn = np.linspace(0, 2 * np.pi, sides, endpoint=False)[:, None]
        circle = across[:, :, None] * np.cos(turn)
        circle = circle + unit(np.cross(tangent, across))[:, :, None] * np.sin(turn)
        rings: Array = paths[:, :, None] + circle * np.asarray(radii_m)[..., None, None]
        colors = np.broadcast_to(np.asarray(albedo), paths.shape).repeat(sides, axis=1)
        axis = chord[0, 0] if surface is Surface.WOOD else None
        shapes = rings.reshape(count, length * sides, 3)
        self.add(shapes, ring_faces(length, sides), colors, surface, True, axis)
        return rings

    def beam(
        self,
        start: ArrayLike,
        end: ArrayLike,
        width_m: float,
        depth_m: float,
        albedo: ArrayLike,
        surface: Surface = Surface.WOOD,
    ) -> None:
        """A box from `start` to `end`. Its width is level, and along x if it stands upright."""
        span = np.asarray(end, float) - np.asarray(start, float)
        axis = unit(span)
        level = np.array([-axis[1], axis[0], 0]) if abs(axis[2]) < 0.99 else np.array([1.0, 0, 0])
        across = unit(level)
        edges = np.array([span, across * width_m, np.cross(axis, across) * depth_m])
        corners = np.asarray(start, float) + span / 2 + _BOX_CORNERS @ edges
        self.add(corners[None], _BOX_FACES, albedo, surface, grain_axis=axis)

    def scatter(self, model: MeshBuilder, places: Array, scales: Array, turns_rad: Array) -> None:
        """Merge copies of `model` into this mesh, each turned about z."""
        cos, sin = np.cos(turns_rad)[:, None], np.sin(turns_rad)[:, None]
        for piece in model._pieces:
            x, y, z = piece.points.T
            turned = np.stack([x * cos - y * sin, x * sin + y * cos, z + 0 * cos], axis=-1)
            shapes = turned * scales[:, None, None] + places[:, None]
            self.add(shapes, piece.triangles, piece.albedo, piece.surface, piece.smooth)

    def to_mesh(self, name: str, materials: Mapping[Surface, Material]) -> Mesh:
        pieces = self._pieces
        firsts = np.cumsum([0] + [len(piece.points) for piece in pieces])
        triangles = np.concatenate([p.triangles + i for p, i in zip(pieces, firsts, strict=False)])
        counts = [len(piece.triangles) for piece in pieces]
        surfaces = list(dict.fromkeys(piece.surface for piece in pieces))

        mesh = bpy.data.meshes.new(name)
        mesh.vertices.add(int(firsts[-1]))
        mesh.loops.add(triangles.size)
        mesh.polygons.add(len(triangles))
        mesh.polygons.foreach_set("loop_start", np.arange(0, triangles.size, 3, dtype=np.int32))

        def store(
            key: str,
            kind: AttributeTypeItems,
            domain: AttributeDomainItems,
            field: str,
            values: Array,
        ) -> None:
            attribute = mesh.attributes.get(key) or mesh.attributes.new(key, kind, domain)
            attribute.data.foreach_set(field, values.ravel())

        points = np.concatenate([piece.points for piece in pieces], dtype=np.float32)
        store("position", "FLOAT_VECTOR", "POINT", "vector", points)
        store(".corner_vert", "INT", "CORNER", "value", triangles.astype(np.int32))
        slots = np.array([surfaces.index(piece.surface) for piece in pieces], np.int32)
        store("material_index", "INT", "FACE", "value", slots.repeat(counts))
        sharp = np.repeat([not piece.smooth for piece in pieces], counts)
        store("sharp_face", "BOOLEAN", "FACE", "value", sharp)
        rgba = np.ones((len(points), 4), np.float32)
        rgba[:, :3] = np.concatenate([piece.albedo for piece in pieces])
        store(ALBEDO_ATTRIBUTE, "FLOAT_COLOR", "POINT", "color", rgba)
        if Surface.WOOD in surfaces:
            grain = np.concatenate([piece.grain for piece in pieces], dtype=np.float32)
            store(GRAIN_ATTRIBUTE, "FLOAT_VECTOR", "POINT", "vector", grain)
        for surface in surfaces:
            mesh.materials.append(materials[surface])
        mesh.update(calc_edges=True)
        return mesh


def ring_faces(rings: int, sides: int) -> Array:
    """The quads that join successive rings of `sides` points."""
    index = np.arange(rings * sides).reshape(rings, sides)
    beside = np.roll(index, -1, axis=1)
    return np.stack([index[:-1], beside[:-1], beside[1:], index[1:]], axis=-1).reshape(-1, 4)
