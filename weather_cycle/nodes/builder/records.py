"""A record of numbers for each point, in one attribute, so that they are worked out together."""

from collections.abc import Iterable
from typing import Generic, TypeVar, get_type_hints

from .functions import vector
from .sockets import Float, Geometry, Node, Scalar, Vector

Fields = TypeVar("Fields", bound=Iterable[Float | Vector])

_MATRIX = "FLOAT4X4"  # the widest attribute, with room for 16


class Record(Generic[Fields]):
    def __init__(self, name: str, fields: type[Fields]) -> None:
        self._name, self._fields = name, fields

    def read(self) -> Fields:
        held = Node("GeometryNodeInputNamedAttribute", self._name, data_type=_MATRIX).socket()
        numbers = map(Float, Node("FunctionNodeSeparateMatrix", held).node.outputs)
        return self._fields(
            *(
                vector(next(numbers), next(numbers), next(numbers))
                if kind is Vector
                else next(numbers)
                for kind in get_type_hints(self._fields).values()
            )
        )

    def cleared(self, points: Geometry) -> Geometry:
        return self._stored(points, [0.0] * 16, 1.0)

    def written(self, points: Geometry, values: Fields, where: Float) -> Geometry:
        """Elsewhere the old values stay, and the new ones cost nothing."""
        parts = [
            (each.x, each.y, each.z) if isinstance(each, Vector) else (each,) for each in values
        ]
        return self._stored(points, [number for part in parts for number in part], where)

    def removed(self, points: Geometry) -> Geometry:
        return Node("GeometryNodeRemoveAttribute", points, named={"Name": self._name}).geometry()

    def _stored(self, points: Geometry, numbers: Iterable[Scalar], where: Scalar) -> Geometry:
        matrix = Node("FunctionNodeCombineMatrix", *numbers).socket()
        inputs = (points, where if isinstance(where, Float) else None, self._name, matrix)
        return Node("GeometryNodeStoreNamedAttribute", *inputs, data_type=_MATRIX).geometry()
