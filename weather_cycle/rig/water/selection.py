"""Whether an object can become water."""

import numpy as np
from bpy.types import Curve, Object

from ...core.errors import InputError
from ..blender.typed import curve_data, mesh_data
from .bake import in_world, own_points
from .bodies import POND, Kind

_MOST_RISE = 0.02  # of a pond's width


def check_source(thing: Object, object_type: str, purpose: str) -> None:
    if thing.type != object_type:
        raise InputError(
            f"{purpose} needs a {object_type.lower()}, and {thing.name!r} is not one. "
            "Select one, or select nothing to add at the 3D cursor."
        )
    if not (thing.is_editable and thing.data.is_editable) or thing.override_library:
        raise InputError(f"{thing.name!r} is linked from a library. Make it local first.")
    if object_type == "MESH" and not mesh_data(thing).polygons:
        raise InputError(f"{thing.name!r} has no faces. Fill it first.")


def check_shape(thing: Object, kind: Kind) -> None:
    check_source(thing, kind.object_type, f"A {kind.shape.name.lower()}")
    points = in_world(own_points(thing), thing.matrix_world)
    *across, rise = np.ptp(points, axis=0) if len(points) else np.zeros(3)
    if kind is POND and rise > _MOST_RISE * max(across):
        raise InputError(
            f"{thing.name!r} is not level. Select a flat mesh at the water's height, "
            "or select nothing to fill the hollow at the 3D cursor."
        )
    if max(across) <= 1e-6 * rise:
        raise InputError(f"{thing.name!r} covers no ground: seen from above, it is a point.")
    if thing.type == "CURVE" and _is_solid(curve_data(thing)):
        raise InputError(f"{thing.name!r} is filled or has thickness. Make it a plain 3D curve.")


def _is_solid(curve: Curve) -> bool:
    closed = any(spline.use_cyclic_u for spline in curve.splines)
    fill: str = curve.fill_mode  # the stubs list only the modes of 3D curves
    filled = curve.dimensions == "2D" and fill != "NONE" and closed
    return bool(filled or curve.bevel_depth or curve.extrude or curve.bevel_object)
