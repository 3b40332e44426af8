"""The decorator that turns an annotated function into a node group."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeAlias, TypeVar, get_args, get_type_hints

import bpy

from ...core.version import OWNER_TAG, VERSION
from .sockets import Bundle, Float, Geometry, Node, Shader, Vector
from .tree import building, current_engine, current_tree, feed, note_engine_dependence

Result = TypeVar("Result")
Color: TypeAlias = Annotated[Vector, "NodeSocketColor"]

_ENGINE = "weather_cycle_engine"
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
    default: Any = None


class Group(Generic[Result]):
    """A node group, built on first use. Calling it adds an instance to the open tree."""

    def __init__(self, name: str, formula: Callable[..., Result]) -> None:
        self.name = name
        self._formula = formula
        self._inputs = get_type_hints(formula, include_extras=True)
        self._result = self._inputs.pop("return")
        self._is_record = hasattr(self._result, "_fields")
        self._outputs = (
            get_type_hints(self._result, include_extras=True)
            if self._is_record
            else {name: self._result}
        )

    def __call__(self, *args: Any, **kwargs: Any) -> Result:
        given = inspect.signature(self._formula).bind_partial(*args, **kwargs).arguments
        tree_type = current_tree().bl_idname
        instance = Node(
            tree_type.replace("Tree", "Group"),
            *(given.get(name) for name in self._inputs),
            node_tree=self.tree(tree_type, current_engine()),
        ).node
        outputs = _wrap(self._outputs, instance.outputs)
        result: Result = self._result(*outputs) if self._is_record else outputs[0]
        return result

    def tree(self, tree_type: str = "ShaderNodeTree", engine: str = "ALL") -> Any:
        """This release's group. It is found by its tag, so users may rename it."""
        tag = f"{tree_type} {self.name} {VERSION}"
        for tree in bpy.data.node_groups:
            ours = tree.get(OWNER_TAG) == tag and not tree.library
            if ours and tree.get(_ENGINE, engine) == engine:
                if tree.get(_ENGINE):
                    note_engine_dependence()
                return tree
        return self._build(tree_type, engine, tag)

    def _build(self, tree_type: str, engine: str, tag: str) -> Any:
        groups: Any = bpy.data.node_groups
        tree = groups.new(f"WC {self.name}", tree_type)
        tree.description = (inspect.getdoc(self._formula) or "").split("\n")[0]
        for side, ports in (("INPUT", self._inputs), ("OUTPUT", self._outputs)):
            for name, hint in ports.items():
                _declare(tree, side, name, hint)
        with building(tree, engine) as built:
            result: Any = self._formula(*_wrap(self._inputs, Node("NodeGroupInput").node.outputs))
            targets = Node("NodeGroupOutput").node.inputs
            for target, value in zip(
                targets, result if self._is_record else [result], strict=False
            ):
                feed(target, value)
        tree[OWNER_TAG] = tag
        if built.depends_on_engine:
            tree[_ENGINE] = engine
            tree.name = f"WC {self.name}" + f" ({engine})" * (engine != "ALL")
        return tree


def node_group(name: str) -> Callable[[Callable[..., Result]], Group[Result]]:
    """Parameters become inputs; the result, or each field of a NamedTuple, an output.

    The group is built for whichever kind of tree calls it, shader or Geometry Nodes.
    """
    return lambda formula: Group(name, formula)


def _wrap(hints: dict[str, Any], outputs: Any) -> list[Any]:
    classes = [(get_args(hint) or [hint])[0] for hint in hints.values()]
    return [wrapper(output) for wrapper, output in zip(classes, outputs, strict=False)]


def _declare(tree: Any, side: str, name: str, hint: Any) -> None:
    wrapper, *notes = get_args(hint) or [hint]
    kind = next((note for note in notes if isinstance(note, str)), None) or _SOCKET_TYPES[wrapper]
    label = name.replace("_", " ").title()
    socket = tree.interface.new_socket(label, in_out=side, socket_type=kind)
    for port in (note for note in notes if isinstance(note, Port)):
        socket.description = port.tooltip
        fields = {"min_value": port.low, "max_value": port.high, "default_value": port.default}
        for field, value in fields.items():
            if value is not None:
                setattr(socket, field, value)
