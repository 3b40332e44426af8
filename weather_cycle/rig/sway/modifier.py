"""Our modifier on an object, and its inputs."""

from typing import Any

from ...core.version import OWNER_TAG
from ...nodes.builder import Geometry, Group

NAME = "WC Sway"
_TAG_START = "GeometryNodeTree Sway "


def sway_modifiers(holder: Any) -> list[Any]:
    """Found by their group's tag, so users may rename them."""
    return [
        modifier
        for modifier in holder.modifiers
        if modifier.type == "NODES"
        and modifier.node_group
        and modifier.node_group.get(OWNER_TAG, "").startswith(_TAG_START)
    ]


def add_modifier(holder: Any, group: Group[Geometry], inputs: dict[str, Any]) -> None:
    """`inputs` go by their labels. Those that the group lacks are passed over."""
    active = holder.modifiers.active
    modifier = holder.modifiers.new(NAME, "NODES")
    modifier.node_group = group.tree("GeometryNodeTree")
    modifier.show_in_editmode = False
    if active:
        holder.modifiers.active = active
    for label, key in _input_keys(modifier).items():
        if label in inputs and hasattr(modifier, "properties"):  # from Blender 5.2
            getattr(modifier.properties.inputs, key).value = inputs[label]
        elif label in inputs:
            modifier[key] = inputs[label]
    holder.update_tag()


def read_inputs(modifier: Any) -> dict[str, Any]:
    keys = _input_keys(modifier).items()
    if hasattr(modifier, "properties"):
        return {label: getattr(modifier.properties.inputs, key).value for label, key in keys}
    return {label: modifier[key] for label, key in keys}


def _input_keys(modifier: Any) -> dict[str, str]:
    return {
        item.name: item.identifier
        for item in modifier.node_group.interface.items_tree
        if getattr(item, "in_out", "") == "INPUT" and item.socket_type != "NodeSocketGeometry"
    }
