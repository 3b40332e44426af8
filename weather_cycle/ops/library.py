"""The operator behind the node editor's Add menu."""

import bpy
from bpy import props
from bpy.types import Context, Event

from ..core.errors import InputError
from ..nodes.library import add_offered
from .base import Outcome, SceneOperator


class AddNode(SceneOperator):
    """Add a node group that follows the scene's weather"""

    bl_idname = "weather_cycle.add_node"
    bl_label = "Add Weather Node"

    name: props.StringProperty(name="Group", description="As the Add menu names it")

    def run(self, context: Context) -> None:
        tree = getattr(context.space_data, "edit_tree", None)
        if tree is None:
            raise InputError("Open a shader or Geometry Nodes tree in the node editor.")
        added = add_offered(tree, self.name)
        for node in tree.nodes:
            node.select = node == added
        tree.nodes.active = added
        added.location = context.space_data.cursor_location

    def invoke(self, context: Context, event: Event) -> Outcome:
        """As Blender's own entries do, leave the new node on the pointer."""
        if context.area and context.area.type == "NODE_EDITOR" and context.region.type == "WINDOW":
            pointer = (event.mouse_region_x, event.mouse_region_y)
            context.space_data.cursor_location_from_region(*pointer)
        outcome = self.execute(context)
        if "FINISHED" in outcome:
            bpy.ops.node.translate_attach_remove_on_cancel("INVOKE_DEFAULT")
        return outcome
