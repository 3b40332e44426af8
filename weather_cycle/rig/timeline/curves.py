"""An F-curve as a track for the timeline, with a fingerprint that changes when it does."""

import zlib
from collections.abc import Hashable

import numpy as np
from bpy.types import FCurve
from numpy.typing import DTypeLike

from ...core.arrays import Array
from ...core.timeline.tracks import BEZIER, Keys, Track
from ..blender.typed import BlenderCollection, BlenderStruct


def _column(
    points: BlenderCollection, name: str, width: int, dtype: DTypeLike = np.float32
) -> Array:
    values = np.empty(len(points) * width, dtype)
    points.foreach_get(name, values)
    return values


def settings_of(struct: BlenderStruct) -> tuple[Hashable, ...]:
    """The numbers and choices that an RNA struct holds, down through its collections."""
    values: list[Hashable] = []
    for declared in struct.bl_rna.properties:
        value = getattr(struct, declared.identifier)
        if declared.type == "COLLECTION":
            values += map(settings_of, value)
        elif declared.type != "POINTER" and not declared.identifier.startswith(
            ("select", "active", "show")
        ):
            values.append(tuple(value) if getattr(declared, "is_array", False) else str(value))
    return tuple(values)


def lasting_fingerprint(curve: FCurve) -> int:
    """The same in every process that opens the file."""
    points = curve.keyframe_points
    columns = [_column(points, name, 2) for name in ("co", "handle_left", "handle_right")]
    columns += [_column(points, name, 1, np.int32) for name in ("interpolation", "easing")]
    rest = (curve.extrapolation, len(curve.modifiers), curve.driver and curve.driver.expression)
    return zlib.crc32(b"".join(column.tobytes() for column in columns) + repr(rest).encode())


def read_curve(curve: FCurve) -> tuple[Hashable, Track]:
    points = curve.keyframe_points
    places = [_column(points, name, 2) for name in ("co", "handle_left", "handle_right")]
    interpolation = _column(points, "interpolation", 1, np.int32)
    extrapolate = curve.extrapolation == "LINEAR"
    fingerprint = (extrapolate, interpolation.tobytes(), *(column.tobytes() for column in places))
    if len(points) and not curve.modifiers and interpolation.max() <= BEZIER:
        co, left, right = np.array(places, float).reshape(3, -1, 2)
        return fingerprint, Keys(co, left, right, interpolation, extrapolate)

    # Easings and modifiers are left to Blender. The track holds the curve, so the fingerprint
    # holds its address: a track is never used once its curve is gone.
    easings = [_column(points, name, 1).tobytes() for name in ("back", "amplitude", "period")]
    easings.append(_column(points, "easing", 1, np.int32).tobytes())
    modifiers = tuple(map(settings_of, curve.modifiers))
    return (
        (curve.as_pointer(), fingerprint, *easings, modifiers),
        lambda frames: np.array([curve.evaluate(frame) for frame in frames.tolist()]),
    )
