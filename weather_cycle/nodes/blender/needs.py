"""Switches that leave out of the shaders what no scene in the file needs.

Blender resolves a Menu Switch before either engine compiles, so the unused side costs nothing.
"""

from collections.abc import Collection, Iterator
from typing import Any, TypeVar

import bpy

from ...core.needs import Need
from ...core.version import OWNER_TAG
from ..builder import Bundle, Float, Group, Scalar, Vector, current_tree
from ..builder.groups import registered
from ..builder.tree import feed

Value = TypeVar("Value")

_NEEDED, _LEFT_OUT = "Needed", "Left Out"
_KINDS = {Float: "FLOAT", Vector: "VECTOR", Bundle: "BUNDLE"}


def _switch(need: Need, kind: Any) -> Group[Any]:
    def switch(needed: kind, left_out: kind) -> kind:
        """The add-on sets this from the weather that the file's scenes call for."""
        node: Any = current_tree().nodes.new("GeometryNodeMenuSwitch")
        node.data_type, node.label = _KINDS[kind], need
        for item, name in zip(node.enum_items, (_NEEDED, _LEFT_OUT), strict=True):
            item.name = name
        for target, value in zip(node.inputs, (_NEEDED, needed, left_out), strict=False):
            feed(target, value)
        return kind(node.outputs[0])

    return registered(Group(f"If {need}: {kind.__name__}", switch))


_SWITCHES: dict[tuple[Need, type], Group[Any]] = {
    (need, kind): _switch(need, kind) for need in Need for kind in _KINDS
}
_PARTS = {f"ShaderNodeTree {group.name}": need for (need, _), group in _SWITCHES.items()}


def if_needed(need: Need, value: Value, otherwise: Scalar | None = None) -> Value:
    """A socket or a record of them. Left out, it is all 0 unless told `otherwise`."""
    if isinstance(value, tuple):
        return type(value)(*(if_needed(need, each) for each in value))
    switched: Value = _SWITCHES[need, type(value)](value, otherwise)
    return switched


def set_switches(needs: Collection[Need]) -> None:
    for need, menu in _menus():
        if menu.default_value != (wanted := _NEEDED if need in needs else _LEFT_OUT):
            menu.default_value = wanted


def _menus() -> Iterator[tuple[Need, Any]]:
    for group in bpy.data.node_groups:
        if (need := _PARTS.get(group.get(OWNER_TAG))) and group.is_editable:
            yield from ((need, n.inputs[0]) for n in group.nodes if n.type == "MENU_SWITCH")
