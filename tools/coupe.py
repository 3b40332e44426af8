"""A small car of our own, for the manual's pictures. It faces along +X."""

import math

import bpy
import numpy as np
from bpy.types import Object

from tools.street import paint
from weather_cycle.rig.blender.typed import mesh_data

# Along the car: X, half its width, and the heights of its shoulder and of its top.
_SECTIONS = (
    (-2.1, 0.55, 0.62, 0.66), (-2.05, 0.8, 0.8, 0.86), (-1.55, 0.88, 0.88, 0.97),
    (-0.75, 0.89, 0.88, 1.36), (-0.62, 0.89, 0.88, 1.38), (0.12, 0.89, 0.87, 1.39),
    (0.24, 0.89, 0.87, 1.36), (0.92, 0.89, 0.85, 0.96), (1.02, 0.89, 0.84, 0.94),
    (1.8, 0.84, 0.72, 0.8), (2.1, 0.72, 0.6, 0.66), (2.16, 0.5, 0.5, 0.54),
)  # fmt: skip
_SILL_M, _WHEEL_M = 0.17, 0.33
_SCREENS, _SIDE_WINDOWS = (2, 6), (3, 4, 5, 6)  # the sections that glass starts at
_ACROSS_THE_TOP, _UP_THE_SIDES = (5, 6), (3, 8)  # places round a section


def coupe(at: tuple[float, float, float]) -> Object:
    rings = [_ring(*section) for section in _SECTIONS]
    count = len(rings[0])
    places = [(along, n) for along in range(len(rings) - 1) for n in range(count)]
    faces = [
        [
            a * count + n,
            (a + 1) * count + n,
            (a + 1) * count + (n + 1) % count,
            a * count + (n + 1) % count,
        ][::-1]
        for a, n in places
    ]
    ends = [range(count)[::-1], range(count * (len(rings) - 1), count * len(rings))]
    mesh = bpy.data.meshes.new("Coupe")
    mesh.from_pydata(np.vstack(rings).tolist(), [], [*faces, *map(list, ends)], shade_flat=False)
    mesh.materials.append(paint((0.12, 0.004, 0.006), 0.12))
    mesh.materials.append(paint((0.005, 0.007, 0.008), 0.03))
    for face, (along, n) in zip(mesh.polygons, places, strict=False):
        is_screen = along in _SCREENS and n in _ACROSS_THE_TOP
        face.material_index = int(is_screen or (along in _SIDE_WINDOWS and n in _UP_THE_SIDES))
    body = bpy.data.objects.new("Coupe", mesh)
    bpy.context.collection.objects.link(body)
    body.location = at
    smooth = body.modifiers.new("Smooth", "SUBSURF")
    smooth.levels = smooth.render_levels = 3  # type: ignore[attr-defined]
    for x, y in ((x, y) for x in (-1.3, 1.35) for y in (-0.77, 0.77)):
        _add_wheel(body, x, y)
    return body


def _ring(x: float, half: float, shoulder: float, top: float) -> list[tuple[float, float, float]]:
    roof = half * (0.86 - 0.3 * (top - shoulder))
    side = [(half * 0.9, _SILL_M), (half, _SILL_M + 0.08), (half * 1.02, shoulder - 0.1)]
    side += [(half * 0.97, shoulder), (roof, top - 0.03), (roof - 0.07, top - 0.005)]
    return [*((x, y, z) for y, z in side), (x, 0, top + 0.02), *((x, -y, z) for y, z in side[::-1])]


def _add_wheel(body: Object, x: float, y: float) -> None:
    tyre, hub = paint((0.015,) * 3, 0.7), paint((0.6,) * 3, 0.3, Metallic=1.0)
    for radius_m, width_m, surface in ((_WHEEL_M, 0.26, tyre), (0.2, 0.28, hub)):
        pose = {"location": (x, y, _WHEEL_M), "rotation": (math.pi / 2, 0, 0)}
        bpy.ops.mesh.primitive_cylinder_add(radius=radius_m, depth=width_m, vertices=48, **pose)  # type: ignore[arg-type]
        bpy.context.object.parent = body
        mesh_data(bpy.context.object).materials.append(surface)
