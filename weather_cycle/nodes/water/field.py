"""Measuring the surroundings in Geometry Nodes. Shapes are worked out in world metres."""

from typing import Annotated, NamedTuple, TypeAlias

from ..builder import (
    DOWN,
    UP,
    Float,
    Geometry,
    Node,
    Port,
    Scalar,
    Socket,
    Vector,
    dot,
    length,
    maximum,
    mix,
    node_group,
    sign,
)
from ..builder.functions import Blended
from ..builder.geometry import placed
from ..builder.sockets import Triple
from ..wind.sway.space import inverse, object_info, own_transform, point_by, position
from .marks import FAR_M, SHORE, marked

Surroundings: TypeAlias = Annotated[
    Socket, "NodeSocketObject", Port("A copy of the surfaces nearby. Refresh renews it")
]
UnitM: TypeAlias = Annotated[Float, Port("The scene's scale. Refresh sets it", 1e-9, None, 1)]
Material: TypeAlias = Annotated[Socket, "NodeSocketMaterial", Port("The water's look")]

CELL_REACH = 0.7  # from a square face's middle to its corners, in widths
_TIE_BREAK_M = 1e-9
_LEAST_UPWARD = 1e-6  # of the normal of a face that can be a bed


class Nearest(NamedTuple):
    distance_m: Float
    offset_m: Annotated[Vector, Port("From the surface to the place")]
    normal: Vector


class Hit(NamedTuple):
    found: Float
    distance_m: Annotated[Float, Port("The ray's whole length if it finds nothing")]
    normal: Vector


def land_of(surroundings: Socket) -> Geometry:
    return object_info(surroundings).geometry("Geometry")


def in_meters(geometry: Geometry, unit_m: Float) -> Geometry:
    return placed(geometry, point_by(own_transform(), position()) * unit_m)


def finished(geometry: Geometry, unit_m: Float, material: Socket) -> Geometry:
    """Back in the object's own space, and with its material."""
    local = placed(geometry, point_by(inverse(own_transform()), position() / unit_m))
    return Node("GeometryNodeSetMaterial", local, None, material).geometry()


def smooth(mesh: Geometry) -> Geometry:
    return Node("GeometryNodeSetShadeSmooth", mesh).geometry()


def face_normal() -> Vector:
    return Node("GeometryNodeInputNormal").vector()


def blurred(value: Blended, passes: int) -> Blended:
    kind = "FLOAT_VECTOR" if isinstance(value, Vector) else "FLOAT"
    blur = Node("GeometryNodeBlurAttribute", value, passes, data_type=kind)
    return type(value)(blur.socket().output)


def side_of(offset_m: Vector, normal: Vector) -> Float:
    """1 before a surface or on it, and -1 behind it."""
    return sign(dot(offset_m, normal) + _TIE_BREAK_M)


def distance_to(target: Geometry, element: str = "FACES") -> Float:
    near = Node("GeometryNodeProximity", target, target_element=element)
    return mix(FAR_M, near.float("Distance"), near.float("Is Valid"))


def cast(land: Geometry, start: Vector, direction: Vector | Triple, reach_m: Scalar) -> Hit:
    inputs = {0: land, "Source Position": start, "Ray Direction": direction, "Ray Length": reach_m}
    ray = Node("GeometryNodeRaycast", named=inputs)
    found = ray.float("Is Hit")
    return Hit(found, mix(reach_m, ray.float("Hit Distance"), found), ray.vector("Hit Normal"))


@node_group("Nearest Surface")
def nearest(land: Geometry, place: Vector) -> Nearest:
    """The distance field of the surroundings."""
    spot, normal = (
        Node(
            "GeometryNodeSampleNearestSurface",
            named={"Mesh": land, "Value": value, "Sample Position": place},
            data_type="FLOAT_VECTOR",
        )
        for value in (position(), face_normal())
    )
    offset = place - spot.vector()
    return Nearest(mix(FAR_M, length(offset), spot.float("Is Valid")), offset, normal.vector())


@node_group("Bake Shore")
def with_shore(
    mesh: Geometry, land: Geometry, cell_m: Annotated[Float, Port("The size of the mesh's faces")]
) -> Geometry:
    """Stores on each vertex its distance to the nearest surface, and the depth under it."""
    distance_m, offset, normal = nearest(land, position())
    side = side_of(offset, normal)
    below, above = (cast(land, position(), way, FAR_M) for way in (DOWN, UP))
    buried = above.found * maximum(side < 0, below.normal.z < _LEAST_UPWARD)
    depth_m = mix(below.distance_m, -distance_m, buried)
    return marked(mesh, SHORE, distance_m * side, distance_m - CELL_REACH * cell_m, depth_m)
