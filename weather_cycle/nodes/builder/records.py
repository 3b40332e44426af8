"""Records of numbers and vectors, kept on points."""

from collections.abc import Iterable
from typing import Generic, TypeVar, get_type_hints

from .functions import vector
from .sockets import Float, Geometry, Node, Scalar, Vector

Record = TypeVar("Record", bound=Iterable[Float | Vector])

_MATRIX = "FLOAT4X4"  # the widest attribute, with room for 16 numbers


def _numbers(record: Iterable[Float | Vector]) -> list[Float]:
    parts = ((each.x, each.y, each.z) if isinstance(each, Vector) else (each,) for each in record)
    return [number for part in parts for number in part]


def _record(kind: type[Record], numbers: Iterable[Float]) -> Record:
    take = iter(numbers).__next__
    fields = get_type_hints(kind).values()
    return kind(*(vector(take(), take(), take()) if each is Vector else take() for each in fields))


class PointRecords(Generic[Record]):
    """One for each point, in a single attribute, so that its fields are worked out together."""

    def __init__(self, name: str, kind: type[Record]) -> None:
        self._name, self._kind = name, kind

    def read(self) -> Record:
        held = Node("GeometryNodeInputNamedAttribute", self._name, data_type=_MATRIX).socket()
        return _record(
            self._kind, map(Float, Node("FunctionNodeSeparateMatrix", held).node.outputs)
        )

    def cleared(self, points: Geometry) -> Geometry:
        return self._stored(points, [0.0] * 16, None)

    def written(self, points: Geometry, record: Record, where: Float | None = None) -> Geometry:
        """Elsewhere the old values stay, and the new ones cost nothing."""
        return self._stored(points, _numbers(record), where)

    def removed(self, points: Geometry) -> Geometry:
        return Node("GeometryNodeRemoveAttribute", points, named={"Name": self._name}).geometry()

    def _stored(self, points: Geometry, numbers: Iterable[Scalar], where: Float | None) -> Geometry:
        inputs = (points, where, self._name, Node("FunctionNodeCombineMatrix", *numbers).socket())
        return Node("GeometryNodeStoreNamedAttribute", *inputs, data_type=_MATRIX).geometry()
