"""Transforms, and fields over the pieces of a mesh."""

from typing import Annotated, TypeAlias, TypeVar

from ...builder import Float, Geometry, Node, Socket, Vector
from ...builder.sockets import Triple

Matrix: TypeAlias = Annotated[Socket, "NodeSocketMatrix"]
Field = TypeVar("Field", Float, Vector)


def position() -> Vector:
    return Node("GeometryNodeInputPosition").vector()


def object_info(thing: Socket) -> Node:
    return Node("GeometryNodeObjectInfo", thing)


def own_transform() -> Socket:
    return object_info(Node("GeometryNodeSelfObject").socket()).socket("Transform")


def eye() -> Vector:
    return object_info(Node("GeometryNodeInputActiveCamera").socket()).vector("Location")


def point_by(transform: Socket, point: Vector | Triple) -> Vector:
    return Node("FunctionNodeTransformPoint", point, transform).vector()


def direction_by(transform: Socket, direction: Vector | Triple) -> Vector:
    return Node("FunctionNodeTransformDirection", direction, transform).vector()


def inverse(transform: Socket) -> Socket:
    return Node("FunctionNodeInvertMatrix", transform).socket()


def product(first: Socket, second: Socket) -> Socket:
    return Node("FunctionNodeMatrixMultiply", first, second).socket()


def moved(geometry: Geometry, offset: Vector, where: Float | None = None) -> Geometry:
    inputs = {"Geometry": geometry, "Selection": where, "Offset": offset}
    return Node("GeometryNodeSetPosition", named=inputs).geometry()


def as_instance(geometry: Geometry) -> Geometry:
    return Node("GeometryNodeGeometryToInstance", geometry).geometry()


def transformed(instances: Geometry, transform: Socket) -> Geometry:
    inputs = {"Instances": instances, "Transform": transform}
    return Node("GeometryNodeSetInstanceTransform", named=inputs).geometry()


def piece() -> Float:
    """Which leaf or blade a point is in: a mesh's island, or a hair."""
    hair = Node("GeometryNodeCurveOfPoint").float()
    return Node("GeometryNodeInputMeshIsland").float() + hair


def range_in(group: Float, value: Field) -> tuple[Field, Field]:
    kind = "FLOAT_VECTOR" if isinstance(value, Vector) else "FLOAT"
    ends = Node("GeometryNodeFieldMinAndMax", value, group, data_type=kind).node.outputs
    return type(value)(ends[0]), type(value)(ends[1])
