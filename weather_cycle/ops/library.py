"""The operator behind the node editor's Add menu."""

from typing import Any

import bpy
from bpy import props

from ..core.errors import InputError
from ..nodes.library import add_offered
from .base import SceneOperator


class AddNode(SceneOperator):
    """Add a node group that follows the scene's weather"""

    bl_idname = "weather_cycle.add_node"
    bl_label = "Add Weather Node"

    name: props.StringProperty(name="Group", description="As the Add menu names it")

    def run(self, context: Any) -> None:
        tree = getattr(context.space_data, "edit_tree", None)
        if tree is None:
            raise InputError("Open a shader or Geometry Nodes tree in the node editor.")
        added = add_offered(tree, self.name)
        for node in tree.nodes:
            node.select = node == added
        tree.nodes.active = added
        added.location = context.space_data.cursor_location

    def invoke(self, context: Any, event: Any) -> Any:
        """As Blender's own entries do, leave the new node on the pointer."""
        if context.area and context.area.type == "NODE_EDITOR" and context.region.type == "WINDOW":
            pointer = (event.mouse_region_x, event.mouse_region_y)
            context.space_data.cursor_location_from_region(*pointer)
        outcome = self.execute(context)
        if "FINISHED" in outcome:
            bpy.ops.node.translate_attach_remove_on_cancel("INVOKE_DEFAULT")
        return outcome
