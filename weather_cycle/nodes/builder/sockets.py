"""Typed sockets, with arithmetic that adds Math nodes."""

from __future__ import annotations

from functools import cached_property
from typing import Any, TypeAlias, overload

from bpy.types import NodeSocket

from .fusion import Operation, fused
from .tree import Socket, add_node, find_socket

Triple: TypeAlias = tuple[float, float, float]


class Node:
    """A node that has just been added. Its outputs are read by type and key."""

    def __init__(
        self,
        kind: str,
        *inputs: object,
        named: Any = None,
        **settings: object,
    ) -> None:
        """`inputs` go by position (None skips one), `named` by identifier."""
        self.node = add_node(kind, dict(enumerate(inputs)) | (named or {}), settings)

    def float(self, key: str | int = 0) -> Float:
        return Float(find_socket(self.node.outputs, key))

    def vector(self, key: str | int = 0) -> Vector:
        return Vector(find_socket(self.node.outputs, key))

    def shader(self, key: str | int = 0) -> Shader:
        return Shader(find_socket(self.node.outputs, key))

    def geometry(self, key: str | int = 0) -> Geometry:
        return Geometry(find_socket(self.node.outputs, key))

    def socket(self, key: str | int = 0) -> Socket:
        return Socket(find_socket(self.node.outputs, key))


def is_vector(*values: object) -> bool:
    return any(isinstance(value, Vector | tuple) for value in values)


def scalar_math(operation: str, *operands: Scalar) -> Float:
    return Float(Operation(operation, operands))


def vector_math(operation: str, *operands: Operand) -> Node:
    return Node("ShaderNodeVectorMath", *operands, operation=operation)


def either_math(operation: str, *operands: Operand) -> Any:
    """A vector if any operand is one, otherwise a number."""
    return (Vector if is_vector(*operands) else Float)(Operation(operation, operands))


class Float(Socket):
    """A number. Comparisons give 0 or 1."""

    @cached_property
    def output(self) -> NodeSocket:
        if not isinstance(self.source, Operation):
            return super().output
        math = fused(self.source)
        settings = {"operation": math.name, "use_clamp": math.is_clamped}
        return Node("ShaderNodeMath", *math.operands, **settings).node.outputs[0]

    @overload
    def __add__(self, other: Scalar) -> Float: ...
    @overload
    def __add__(self, other: Vector | Triple) -> Vector: ...
    def __add__(self, other: Operand) -> Any:
        return either_math("ADD", self, other)

    @overload
    def __mul__(self, other: Scalar) -> Float: ...
    @overload
    def __mul__(self, other: Vector | Triple) -> Vector: ...
    def __mul__(self, other: Operand) -> Any:
        return either_math("MULTIPLY", self, other)

    def __radd__(self, other: float) -> Float:
        return self + other

    @overload
    def __rmul__(self, other: float) -> Float: ...
    @overload
    def __rmul__(self, other: Triple) -> Vector: ...
    def __rmul__(self, other: float | Triple) -> Float | Vector:
        return self * other

    def __sub__(self, other: Scalar) -> Float:
        return scalar_math("SUBTRACT", self, other)

    def __rsub__(self, other: float) -> Float:
        return scalar_math("SUBTRACT", other, self)

    def __truediv__(self, other: Scalar) -> Float:
        return scalar_math("DIVIDE", self, other)

    def __rtruediv__(self, other: float) -> Float:
        return scalar_math("DIVIDE", other, self)

    def __pow__(self, other: Scalar) -> Float:
        return scalar_math("POWER", self, other)

    def __rpow__(self, other: float) -> Float:
        return scalar_math("POWER", other, self)

    def __lt__(self, other: Scalar) -> Float:
        return scalar_math("LESS_THAN", self, other)

    def __gt__(self, other: Scalar) -> Float:
        return scalar_math("GREATER_THAN", self, other)

    def __neg__(self) -> Float:
        return self * -1.0

    def __abs__(self) -> Float:
        return scalar_math("ABSOLUTE", self)


class Vector(Socket):
    """Three numbers: a position, a direction or a colour. Arithmetic is per component."""

    @cached_property
    def output(self) -> NodeSocket:
        if not isinstance(self.source, Operation):
            return super().output
        math = fused(self.source)
        scales = math.name == "MULTIPLY" and not is_vector(math.operands[1])
        name = "SCALE" if scales else math.name
        return Node("ShaderNodeVectorMath", *math.operands, operation=name).node.outputs[0]

    def __add__(self, other: Operand) -> Vector:
        return Vector(Operation("ADD", (self, other)))

    def __radd__(self, other: float | Triple) -> Vector:
        return self + other

    def __sub__(self, other: Operand) -> Vector:
        return Vector(Operation("SUBTRACT", (self, other)))

    def __rsub__(self, other: float | Triple) -> Vector:
        return Vector(Operation("SUBTRACT", (other, self)))

    def __mul__(self, other: Operand) -> Vector:
        return Vector(Operation("MULTIPLY", (self, other)))

    def __rmul__(self, other: float | Triple) -> Vector:
        return self * other

    def __truediv__(self, other: Operand) -> Vector:
        return Vector(Operation("DIVIDE", (self, other)))

    def __neg__(self) -> Vector:
        return self * -1.0

    @property
    def x(self) -> Float:
        return Node("ShaderNodeSeparateXYZ", self).float(0)

    @property
    def y(self) -> Float:
        return Node("ShaderNodeSeparateXYZ", self).float(1)

    @property
    def z(self) -> Float:
        return Node("ShaderNodeSeparateXYZ", self).float(2)


class Shader(Socket):
    """A closure."""

    def __add__(self, other: Shader) -> Shader:
        return Node("ShaderNodeAddShader", self, other).shader()


class Bundle(Socket):
    """Several values on one link."""


class Geometry(Socket):
    """Geometry in Geometry Nodes."""


Scalar: TypeAlias = Float | float
Operand: TypeAlias = Float | float | Vector | Triple
