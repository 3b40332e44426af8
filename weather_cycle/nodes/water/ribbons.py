"""Sweeping a curve into a sheet, for streams and waterfalls."""

from ..builder import UP, Float, Geometry, Node, Scalar, Vector, cross, normalize
from ..builder.geometry import capture
from .field import in_meters

_TRACED_POINTS = 1000


def resampled(curves: Geometry, count: Scalar) -> Geometry:
    return Node("GeometryNodeResampleCurve", named={"Curve": curves, "Count": count}).geometry()


def traced(curves: Geometry, unit_m: Float) -> Geometry:
    """Any kind of spline as plain points, in world metres."""
    return in_meters(resampled(curves, _TRACED_POINTS), unit_m)


def spline_length() -> Float:
    return Node("GeometryNodeSplineLength").float("Length")


def along(measure: str = "Length") -> Float:
    """From the spline's start: its "Length", "Factor" or "Index"."""
    return Node("GeometryNodeSplineParameter").float(measure)


def tangent() -> Vector:
    return Node("GeometryNodeInputTangent").vector()


def sideways() -> Vector:
    """Level, and to the right of the curve."""
    return normalize(cross(tangent(), UP))


def summed(value: Float) -> Node:
    """Along each spline."""
    spline = Node("GeometryNodeCurveOfPoint").float("Curve Index")
    return Node("GeometryNodeAccumulateField", value, spline)


def swept(curves: Geometry, rows: int) -> tuple[Geometry, Float]:
    """A sheet that is still to be placed, and a share that runs from 0 to 1 across it."""
    line = resampled(Node("GeometryNodeCurvePrimitiveLine").geometry(), rows)
    line, (share,) = capture(line, [along("Factor")])
    return Node("GeometryNodeCurveToMesh", curves, line).geometry(), share
