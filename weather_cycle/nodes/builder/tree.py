"""The tree under construction: adding nodes and feeding their inputs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from .layout import lay_out


@dataclass
class OpenTree:
    tree: Any
    engine: str
    depends_on_engine: bool = False
    nodes: dict[Any, Any] = field(default_factory=dict)  # by their inputs and settings


_open_trees: list[OpenTree] = []


class Socket:
    """An output socket, standing for the value that flows from it."""

    def __init__(self, source: Any) -> None:
        self.source = source

    @property
    def output(self) -> Any:
        return self.source

    def __bool__(self) -> bool:
        raise TypeError("A socket has no value while the tree is built: use mix() or switch().")


@contextmanager
def building(tree: Any, engine: str = "ALL") -> Iterator[OpenTree]:
    """Formulas inside the block add their nodes to `tree`, which is laid out at the end."""
    _open_trees.append(OpenTree(tree, engine))
    try:
        yield _open_trees[-1]
        lay_out(tree)
    finally:
        _open_trees.pop()


def current_tree() -> Any:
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


def feed(target: Any, value: Any) -> None:
    """Link a socket to the input `target`, or store a constant in it."""
    if isinstance(value, Socket):
        target.id_data.links.new(value.output, target)
    elif target.type in {"VECTOR", "RGBA"}:
        parts = (value,) * 3 if isinstance(value, int | float) else tuple(value)
        target.default_value = (*parts, 1.0)[: len(target.default_value)]
    elif target.default_value != value:
        target.default_value = value


def find_socket(sockets: Any, key: str | int) -> Any:
    """An enabled socket by position, identifier or name; identifiers are never translated."""
    enabled = [socket for socket in sockets if socket.enabled]
    if isinstance(key, int):
        return enabled[key]
    for naming in ("identifier", "name"):
        for socket in enabled:
            if getattr(socket, naming) == key:
                return socket
    raise KeyError(f"No socket {key!r} among {[socket.identifier for socket in enabled]}")


def add_node(kind: str, inputs: dict[Any, Any], settings: dict[str, Any]) -> Any:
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


def _identity(value: Any) -> Any:
    return ("socket", value.output.as_pointer()) if isinstance(value, Socket) else value
