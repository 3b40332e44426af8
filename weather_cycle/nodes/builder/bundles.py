"""Carrying a whole record along one link."""

from collections.abc import Iterable
from typing import TypeVar, get_type_hints

import bpy

from .sockets import Bundle, Vector
from .tree import Socket, current_tree, feed

Record = TypeVar("Record")


def bundled(record: Iterable[Socket | float]) -> Bundle:
    node = _with_items("NodeCombineBundle", type(record))
    for target, value in zip(node.inputs, record, strict=False):
        feed(target, value)
    return Bundle(node.outputs[0])


def unbundled(kind: type[Record], bundle: Bundle) -> Record:
    """With nothing linked, every field is 0."""
    node = _with_items("NodeSeparateBundle", kind)
    feed(node.inputs[0], bundle)
    fields = zip(get_type_hints(kind).values(), node.outputs, strict=False)
    return kind(*(wrapper(output) for wrapper, output in fields))


def _with_items(node_type: str, kind: type) -> bpy.types.Node:
    node = current_tree().nodes.new(node_type)
    for name, wrapper in get_type_hints(kind).items():
        node.bundle_items.new("VECTOR" if wrapper is Vector else "FLOAT", name)
    return node
