"""A pond's surface: a grid that is fine only along the shore."""

from typing import NamedTuple

from ..builder import DOWN, UP, Float, Geometry, Node, maximum, node_group, sqrt, vector
from ..builder.geometry import capture, joined, keep, only_if, placed, statistic
from ..wind.sway.space import position
from .field import (
    CELL_REACH,
    Material,
    Surroundings,
    UnitM,
    cast,
    distance_to,
    finished,
    in_meters,
    land_of,
    with_shore,
)
from .marks import SHEET, marked

_COARSE_CELLS = 48
_LONGEST_ASPECT = 8  # a narrower pond gets no finer cells
_MARGIN_CELLS = 1.5  # kept outside the outline
_HALVINGS = 6
_FINEST_M = 0.03
_MOST_SPLIT = 8000  # faces in one halving


class Halving(NamedTuple):
    split: Geometry
    whole: Geometry


@node_group("Halve Near Shore")
def _halved(mesh: Geometry, land: Geometry, cell_m: Float) -> Halving:
    """Splits the faces that a surface may pass through, unless they are small or too many."""
    is_near = distance_to(land) < CELL_REACH * cell_m
    near = Node("GeometryNodeSeparateGeometry", mesh, is_near, domain="FACE")
    count = Node("GeometryNodeAttributeDomainSize", near.geometry()).float("Face Count")
    worthwhile = (count < _MOST_SPLIT) * (cell_m > 2 * _FINEST_M)
    split = only_if(worthwhile, Node("GeometryNodeSubdivideMesh", near.geometry()).geometry())
    return Halving(split, only_if(worthwhile, near.geometry(1), mesh))


def _rim_m(outline: Geometry) -> Float:
    """Inward from the outline's open edges."""
    face_count = Node("GeometryNodeInputMeshEdgeNeighbors").float()
    is_open = face_count < 1.5  # one face, not two
    edges = Node("GeometryNodeSeparateGeometry", outline, is_open, domain="EDGE").geometry()
    inside = cast(outline, position() + UP, DOWN, reach_m=2.0).found
    return distance_to(edges, "EDGES") * (2 * inside - 1)


@node_group("Pond")
def pond(
    geometry: Geometry, material: Material, surroundings: Surroundings, meters_per_unit: UnitM
) -> Geometry:
    """Level water over this mesh, as high as its top."""
    outline, land = in_meters(geometry, meters_per_unit), land_of(surroundings)
    bounds = statistic(outline, position())
    span, top = bounds.vector("Range"), bounds.vector("Max")
    outline = placed(outline, vector(position().x, position().y, top.z))
    breadth_m = maximum(sqrt(span.x * span.y), maximum(span.x, span.y) / _LONGEST_ASPECT)
    cell_m = breadth_m / _COARSE_CELLS
    sizes = [side + 2 * cell_m for side in (span.x, span.y)]
    grid = Node("GeometryNodeMeshGrid", *sizes, *(size / cell_m + 1 for size in sizes)).geometry()
    middle = top + span * (-0.5, -0.5, 0.0)
    grid = placed(grid, position() + middle)
    grid = keep(grid, _rim_m(outline) > -_MARGIN_CELLS * cell_m)
    settled = []
    for halving in range(_HALVINGS):
        grid, whole = _halved(grid, land, cell_m / 2**halving)
        settled.append(whole)
    grid, (own_cell_m,) = capture(
        joined(grid, *settled), [sqrt(Node("GeometryNodeInputMeshFaceArea").float())]
    )
    grid = with_shore(grid, land, own_cell_m)
    grid = marked(grid, SHEET, _rim_m(outline), meters_per_unit, 0)
    return finished(grid, meters_per_unit, material)
