"""Geometry Nodes that formulas need again and again."""

from collections.abc import Callable, Sequence
from typing import Any

from bpy.types import Material

from .sockets import Float, Geometry, Node, Operand, Scalar, Vector
from .tree import Socket, current_tree, feed


def index() -> Float:
    return Node("GeometryNodeInputIndex").float()


def points(count: Scalar) -> Geometry:
    return Node("GeometryNodePoints", count).geometry()


def capture(geometry: Geometry, fields: Sequence[Float | Vector]) -> tuple[Geometry, list[Any]]:
    """Work the fields out now, together, so that what they share is computed once."""
    node = current_tree().nodes.new("GeometryNodeCaptureAttribute")
    names = [f"Field {number + 1}" for number in range(len(fields))]
    feed(node.inputs[0], geometry)
    for name, field in zip(names, fields, strict=True):
        node.capture_items.new("VECTOR" if isinstance(field, Vector) else "FLOAT", name)
        feed(node.inputs[name], field)
    captured = [type(field)(node.outputs[name]) for name, field in zip(names, fields, strict=True)]
    return Geometry(node.outputs[0]), captured


def keep(geometry: Geometry, where: Float, domain: str = "POINT") -> Geometry:
    return Node("GeometryNodeSeparateGeometry", geometry, where, domain=domain).geometry()


def only_if(condition: Float, geometry: Geometry, otherwise: Geometry | None = None) -> Geometry:
    """Nothing behind the other one is evaluated, but for a zone that an inner Switch has chosen."""
    sides = (otherwise, geometry)
    return Node("GeometryNodeSwitch", condition, *sides, input_type="GEOMETRY").geometry()


def repeat_on(
    geometry: Geometry, count: Scalar, step: Callable[[Float, Geometry], Geometry]
) -> Geometry:
    """A Repeat Zone over geometry: `step(iteration, geometry)` returns the next."""
    nodes = current_tree().nodes
    entry, end = nodes.new("GeometryNodeRepeatInput"), nodes.new("GeometryNodeRepeatOutput")
    entry.pair_with_output(end)
    feed(entry.inputs[0], count)
    feed(entry.inputs[1], geometry)
    feed(end.inputs[0], step(Float(entry.outputs[0]), Geometry(entry.outputs[1])))
    return Geometry(end.outputs[0])


def joined(*parts: Geometry) -> Geometry:
    join = Node("GeometryNodeJoinGeometry", parts[0])
    for part in parts[1:]:
        current_tree().links.new(part.output, join.node.inputs[0])
    return join.geometry()


def placed(geometry: Geometry, position: Vector) -> Geometry:
    inputs = {"Geometry": geometry, "Position": position}
    return Node("GeometryNodeSetPosition", named=inputs).geometry()


def instanced_at(geometry: Geometry, place: Vector) -> Geometry:
    instance = Node("GeometryNodeGeometryToInstance", geometry).geometry()
    return Node("GeometryNodeTranslateInstances", instance, None, place).geometry()


def with_material(geometry: Geometry, material: Socket | Material) -> Geometry:
    return Node("GeometryNodeSetMaterial", geometry, None, material).geometry()


def statistic(geometry: Geometry, value: Float | Vector, domain: str = "POINT") -> Node:
    kind = "FLOAT_VECTOR" if isinstance(value, Vector) else "FLOAT"
    inputs = (geometry, None, value)
    return Node("GeometryNodeAttributeStatistic", *inputs, data_type=kind, domain=domain)


def stored_in_shader(name: str) -> Vector:
    return Node("ShaderNodeAttribute", attribute_name=name).vector("Vector")


def store(geometry: Geometry, name: str, value: Operand, data_type: str = "FLOAT") -> Geometry:
    inputs = {"Geometry": geometry, "Name": name, "Value": value}
    return Node("GeometryNodeStoreNamedAttribute", named=inputs, data_type=data_type).geometry()


def stored(name: str, data_type: str = "FLOAT") -> Node:
    return Node("GeometryNodeInputNamedAttribute", name, data_type=data_type)
