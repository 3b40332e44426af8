"""Records of numbers and vectors, kept on points."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar, get_type_hints

from .functions import vector
from .sockets import Float, Geometry, Node, Scalar, Vector

Record = TypeVar("Record", bound=Iterable[Float | Vector])

_MATRIX = "FLOAT4X4"  # the widest attribute, with room for 16 numbers
_WIDTHS: dict[type, int] = {Float: 1, Vector: 3}


def numbers_in(value: Any) -> list[Float]:
    """Of a number, a vector, or a record of them."""
    if isinstance(value, Vector):
        return [value.x, value.y, value.z]
    return [n for each in value for n in numbers_in(each)] if isinstance(value, tuple) else [value]


def width_of(kind: type) -> int:
    return _WIDTHS.get(kind) or sum(map(width_of, get_type_hints(kind).values()))


def rebuilt(kind: type, numbers: Iterator[Float]) -> Any:
    if kind is Float:
        return next(numbers)
    if kind is Vector:
        return vector(next(numbers), next(numbers), next(numbers))
    return kind(*(rebuilt(each, numbers) for each in get_type_hints(kind).values()))


class PointRecords(Generic[Record]):
    """One for each point, in a single attribute, so that its fields are worked out together."""

    def __init__(self, name: str, kind: type[Record]) -> None:
        self._name, self._kind = name, kind

    def read(self) -> Record:
        held = Node("GeometryNodeInputNamedAttribute", self._name, data_type=_MATRIX).socket()
        numbers = map(Float, Node("FunctionNodeSeparateMatrix", held).node.outputs)
        record: Record = rebuilt(self._kind, numbers)
        return record

    def cleared(self, points: Geometry) -> Geometry:
        return self._stored(points, [0.0] * 16, None)

    def written(self, points: Geometry, record: Record, where: Float | None = None) -> Geometry:
        """Elsewhere the old values stay, and the new ones cost nothing."""
        return self._stored(points, numbers_in(record), where)

    def removed(self, points: Geometry) -> Geometry:
        return Node("GeometryNodeRemoveAttribute", points, named={"Name": self._name}).geometry()

    def _stored(self, points: Geometry, numbers: Iterable[Scalar], where: Float | None) -> Geometry:
        inputs = (points, where, self._name, Node("FunctionNodeCombineMatrix", *numbers).socket())
        return Node("GeometryNodeStoreNamedAttribute", *inputs, data_type=_MATRIX).geometry()
