"""Our modifier on a plant."""

from typing import Any

from ....nodes.blender.stamps import identity
from ....nodes.builder import Geometry, Group
from ...blender.modifiers import set_inputs

NAME = "WC Sway"
_TAG_START = "GeometryNodeTree Sway "


def sway_modifiers(holder: Any) -> list[Any]:
    """Found by their group's tag, so users may rename them."""
    return [
        modifier
        for modifier in holder.modifiers
        if modifier.type == "NODES"
        and modifier.node_group
        and identity(modifier.node_group).startswith(_TAG_START)
    ]


def add_modifier(holder: Any, group: Group[Geometry], inputs: dict[str, Any]) -> None:
    """`inputs` go by their labels. Those that the group lacks are passed over."""
    active = holder.modifiers.active
    modifier = holder.modifiers.new(NAME, "NODES")
    modifier.node_group = group.tree("GeometryNodeTree")
    modifier.show_in_editmode = False
    if active:
        holder.modifiers.active = active
    set_inputs(modifier, inputs)
