"""A blob that clings to what is near it."""

from typing import Annotated

from ..builder import (
    Float,
    Geometry,
    Node,
    Port,
    dot,
    length,
    mix,
    node_group,
    normalize,
    saturate,
    sign,
    smoothstep,
)
from ..builder.geometry import capture, placed, statistic
from ..wind.sway.space import direction_by, own_transform, position
from .field import (
    Material,
    Surroundings,
    UnitM,
    blurred,
    finished,
    in_meters,
    land_of,
    nearest,
    side_of,
    smooth,
)
from .marks import FAR_M, SHEET, SHORE, marked

_MIDDLE_MAY_SINK = 0.3  # radii under a surface, before its other side counts as outside
# In shares of the reach.
_SUNK = 0.02  # the underside hides inside the surface
_NORMAL_BIAS = 0.01  # gives a way out to a vertex that lies on the surface
_LETS_GO = (0.15, 1.0)
_NORMALS_MERGE = (0.3, 0.0)


@node_group("Blob")
def blob(
    geometry: Geometry,
    reach: Annotated[Float, Port("From how far it clings, in its own radii", 0.01, 2, 0.9)],
    spread: Annotated[Float, Port("How far its foot flares out", 0, 2, 1)],
    material: Material,
    surroundings: Surroundings,
    meters_per_unit: UnitM,
) -> Geometry:
    """Draws this mesh to the surfaces near it, and blends its normals into theirs."""
    mesh, land = in_meters(geometry, meters_per_unit), land_of(surroundings)
    middle = statistic(mesh, position()).vector("Mean")
    radius_m = statistic(mesh, length(position() - middle)).float("Mean")
    reach_m, outward = reach * radius_m, (position() - middle) / radius_m

    # Outside is the side that the blob's middle is on, whichever way the faces point.
    distance_m, offset, normal = nearest(land, position())
    normal *= sign(dot(normal, middle - position() + offset) + _MIDDLE_MAY_SINK * radius_m)
    side = side_of(offset, normal)
    away = normalize(offset * side + normal * (_NORMAL_BIAS * reach_m))
    mesh, (height_m, away, outward) = capture(mesh, [distance_m * side, away, outward])

    held = saturate(1 - height_m / reach_m)
    lifted_m = mix(-_SUNK * reach_m, height_m, smoothstep(*_LETS_GO, height_m / reach_m))
    along_surface = outward + away * -dot(outward, away)
    flare = along_surface * (held * held * spread * reach_m)
    # Blurred, because the nearest surface changes abruptly in a corner.
    mesh = placed(mesh, position() + blurred(away * (lifted_m - height_m) + flare, passes=2))

    gap_m, gap, _ = nearest(land, position())
    mesh = marked(mesh, SHORE, gap_m * side_of(gap, away), 0, radius_m)
    mesh = marked(mesh, SHEET, FAR_M, meters_per_unit, 0)
    mesh, (merged,) = capture(mesh, [smoothstep(*_NORMALS_MERGE, gap_m / reach_m)])
    mesh = finished(smooth(mesh), meters_per_unit, material)
    to_normals = Node("FunctionNodeTransposeMatrix", own_transform()).socket()
    theirs = normalize(direction_by(to_normals, away))
    blended = normalize(mix(Node("GeometryNodeInputNormal").vector(), theirs, merged))
    return Node("GeometryNodeSetMeshNormal", mesh, blended, mode="FREE").geometry()
