"""Our modifier on a plant."""

from bpy.types import NodesModifier, Object

from ....nodes.blender.stamps import identity
from ....nodes.builder import Geometry, Group
from ...blender.modifiers import set_inputs
from ...blender.typed import new_nodes_modifier

NAME = "WC Sway"
_TAG_START = "GeometryNodeTree Sway "


def sway_modifiers(holder: Object) -> list[NodesModifier]:
    """Found by their group's tag, so users may rename them."""
    return [
        modifier
        for modifier in holder.modifiers
        if isinstance(modifier, NodesModifier)
        and modifier.node_group
        and identity(modifier.node_group).startswith(_TAG_START)
    ]


def add_modifier(holder: Object, group: Group[Geometry], inputs: dict[str, object]) -> None:
    """`inputs` go by their labels. Those that the group lacks are passed over."""
    active = holder.modifiers.active
    modifier = new_nodes_modifier(holder, NAME)
    modifier.node_group = group.tree("GeometryNodeTree")
    modifier.show_in_editmode = False
    if active:
        holder.modifiers.active = active
    set_inputs(modifier, inputs)
