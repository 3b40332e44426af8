"""The tree under construction: adding nodes and feeding their inputs."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, cast

import bpy
from bpy.types import NodeSocket, NodeTree, NodeTreeInterfaceSocket

from .layout import lay_out

Side: TypeAlias = Literal["INPUT", "OUTPUT"]


@dataclass
class OpenTree:
    tree: NodeTree
    engine: str
    depends_on_engine: bool = False
    nodes: dict[Hashable, bpy.types.Node] = field(
        default_factory=dict
    )  # by their inputs and settings


_open_trees: list[OpenTree] = []


class Socket:
    """An output socket, standing for the value that flows from it."""

    def __init__(self, source: Any) -> None:
        """`source` is Blender's socket, or arithmetic that has no node yet."""
        self.source = source

    @property
    def output(self) -> NodeSocket:
        output: NodeSocket = self.source
        return output

    def __bool__(self) -> bool:
        raise TypeError("A socket has no value while the tree is built: use mix() or switch().")


@contextmanager
def building(tree: NodeTree, engine: str = "ALL") -> Iterator[OpenTree]:
    """Formulas inside the block add their nodes to `tree`, which is laid out at the end."""
    _open_trees.append(OpenTree(tree, engine))
    try:
        yield _open_trees[-1]
        lay_out(tree)
    finally:
        _open_trees.pop()


def current_tree() -> NodeTree:
    return _open_trees[-1].tree


def current_engine() -> str:
    return _open_trees[-1].engine


def target_engine() -> str:
    """ "CYCLES", "EEVEE" or "ALL". A group that asks is built once for each, as are its callers."""
    note_engine_dependence()
    return current_engine()


def note_engine_dependence() -> None:
    for each in _open_trees:
        each.depends_on_engine = True


def feed(target: NodeSocket, value: Any) -> None:
    """Link a socket to the input `target`, or store a constant in it."""
    if isinstance(value, Socket):
        cast(NodeTree, target.id_data).links.new(value.output, target)
    elif target.type in {"VECTOR", "RGBA"}:
        parts = (value,) * 3 if isinstance(value, int | float) else tuple(value)
        target.default_value = (*parts, 1.0)[: len(target.default_value)]
    elif target.default_value != value:
        target.default_value = value


def new_socket(tree: NodeTree, label: str, side: Side, kind: str) -> NodeTreeInterfaceSocket:
    """An input or output of the tree itself."""
    return tree.interface.new_socket(label, in_out=side, socket_type=kind)  # type: ignore[arg-type]


def find_socket(sockets: Iterable[NodeSocket], key: str | int) -> NodeSocket:
    """An enabled socket by position, identifier or name; identifiers are never translated."""
    enabled = [socket for socket in sockets if socket.enabled]
    if isinstance(key, int):
        return enabled[key]
    for naming in ("identifier", "name"):
        for socket in enabled:
            if getattr(socket, naming) == key:
                return socket
    raise KeyError(f"No socket {key!r} among {[socket.identifier for socket in enabled]}")


def add_node(
    kind: str, inputs: dict[str | int, object], settings: dict[str, object]
) -> bpy.types.Node:
    """Add a node, or return the identical one that this tree already has."""
    tree, known = current_tree(), _open_trees[-1].nodes
    fed = {key: value for key, value in inputs.items() if value is not None}
    signature = (kind, tuple(settings.items()), tuple((k, _identity(v)) for k, v in fed.items()))
    if signature not in known:
        known[signature] = added = tree.nodes.new(kind)
        for name, setting in settings.items():
            if getattr(added, name) != setting:  # every assignment updates the whole tree
                setattr(added, name, setting)
        for key, value in fed.items():
            feed(find_socket(added.inputs, key), value)
    return known[signature]


def _identity(value: object) -> object:
    return ("socket", value.output.as_pointer()) if isinstance(value, Socket) else value
