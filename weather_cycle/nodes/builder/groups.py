"""The decorator that turns an annotated function into a node group."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Generic, TypeAlias, TypeVar, get_args, get_type_hints

import bpy
from bpy.types import NodeSocket, NodeTree

from ..blender.stamps import ENGINE, copies_of, identity, is_current, stamp
from .sockets import Bundle, Float, Geometry, Node, Shader, Vector
from .tree import (
    Side,
    building,
    current_engine,
    current_tree,
    feed,
    new_socket,
    note_engine_dependence,
)

Result = TypeVar("Result")
Color: TypeAlias = Annotated[Vector, "NodeSocketColor"]

GROUPS: dict[str, Group[Any]] = {}  # by name, for bringing old files up to date

_SOCKET_TYPES = {
    Float: "NodeSocketFloat",
    Vector: "NodeSocketVector",
    Shader: "NodeSocketShader",
    Geometry: "NodeSocketGeometry",
    Bundle: "NodeSocketBundle",
}


@dataclass(frozen=True)
class Port:
    """A group socket's tooltip and range: `wetness: Annotated[Float, Port("…", 0, 1)]`."""

    tooltip: str
    low: float | None = None
    high: float | None = None
    default: object = None


class Group(Generic[Result]):
    """A node group, built on first use. Calling it adds an instance to the open tree."""

    def __init__(self, name: str, formula: Callable[..., Result]) -> None:
        self.name = name
        self._formula = formula
        self._parameters = get_type_hints(formula, include_extras=True)
        self._result = self._parameters.pop("return")

    def __call__(self, *args: object, **kwargs: object) -> Result:
        given = inspect.signature(self._formula).bind_partial(*args, **kwargs).arguments
        tree_type = current_tree().bl_idname
        instance = Node(
            tree_type.replace("Tree", "Group"),
            *(v for name, hint in self._parameters.items() for v in _spread(hint, given.get(name))),
            node_tree=self.tree(tree_type, current_engine()),
        ).node
        result: Result = _gathered(self._result, iter(instance.outputs))
        return result

    def tree(self, tree_type: str = "ShaderNodeTree", engine: str = "ALL") -> NodeTree:
        """Today's build of it."""
        part = f"{tree_type} {self.name}"
        for tree in filter(is_current, copies_of(part, bpy.data.node_groups)):
            if tree.get(ENGINE, engine) == engine:
                if ENGINE in tree:
                    note_engine_dependence()
                return tree
        tree = self._build(tree_type, engine)
        name = _name_for(tree, self.name)
        tree.name = name
        return stamp(tree, part, name)

    def _build(self, tree_type: str, engine: str) -> NodeTree:
        tree = bpy.data.node_groups.new(f"WC {self.name}", tree_type)  # type: ignore[arg-type]
        tree.description = (inspect.getdoc(self._formula) or "").split("\n")[0]
        _declare(tree, "INPUT", self._parameters)
        _declare(tree, "OUTPUT", _fields(self._result) or {self.name: self._result})
        with building(tree, engine) as built:
            inputs = iter(Node("NodeGroupInput").node.outputs)
            result = self._formula(*(_gathered(hint, inputs) for hint in self._parameters.values()))
            targets = Node("NodeGroupOutput").node.inputs
            for target, value in zip(targets, _spread(self._result, result), strict=False):
                feed(target, value)
        if built.depends_on_engine:
            tree[ENGINE] = engine
        return tree


def node_group(name: str) -> Callable[[Callable[..., Result]], Group[Result]]:
    """Parameters become inputs, and the result an output. A NamedTuple is one for each field.

    The group is built for whichever kind of tree calls it, shader or Geometry Nodes.
    """
    return lambda formula: registered(Group(name, formula))


def registered(group: Group[Result]) -> Group[Result]:
    """Files know a group by its name, so renaming one takes a migration."""
    GROUPS[group.name] = group
    return group


def _name_for(tree: NodeTree, name: str) -> str:
    """A formula may be built for each engine, and for both shaders and Geometry Nodes."""
    engine: str = tree.get(ENGINE, "ALL")
    name = f"WC {name}" + f" ({engine})" * (engine != "ALL")
    namesake: NodeTree | None = bpy.data.node_groups.get((name, None))
    if namesake and identity(namesake) and namesake.bl_idname != tree.bl_idname:
        return f"{name} ({tree.bl_idname.removesuffix('NodeTree')})"
    return name


@cache
def _hints_of(record: type) -> dict[str, Any]:
    return get_type_hints(record, include_extras=True)


def _fields(hint: Any) -> dict[str, Any]:
    """Those of a NamedTuple. A socket has none."""
    return _hints_of(hint) if hasattr(hint, "_fields") else {}


def _spread(hint: Any, value: Any) -> Iterator[Any]:
    if fields := _fields(hint):
        for field, part in zip(fields.values(), value, strict=True):
            yield from _spread(field, part)
    else:
        yield value


def _gathered(hint: Any, sockets: Iterator[NodeSocket]) -> Any:
    if fields := _fields(hint):
        return hint(*(_gathered(field, sockets) for field in fields.values()))
    return (get_args(hint) or [hint])[0](next(sockets))


def _declare(tree: NodeTree, side: Side, hints: dict[str, Any], prefix: str = "") -> None:
    for name, hint in hints.items():
        if fields := _fields(hint):
            _declare(tree, side, fields, f"{prefix}{name} ")
        else:
            _declare_socket(tree, side, prefix + name, hint)


def _declare_socket(tree: NodeTree, side: Side, name: str, hint: Any) -> None:
    wrapper, *notes = get_args(hint) or [hint]
    kind = next((note for note in notes if isinstance(note, str)), None) or _SOCKET_TYPES[wrapper]
    label = name.replace("_", " ").title()
    socket = new_socket(tree, label, side, kind)
    for port in (note for note in notes if isinstance(note, Port)):
        socket.description = port.tooltip
        fields = {"min_value": port.low, "max_value": port.high, "default_value": port.default}
        for field, value in fields.items():
            if value is not None:
                setattr(socket, field, value)
