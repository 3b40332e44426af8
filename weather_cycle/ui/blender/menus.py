"""Our part of the node editor's Add menu."""

from bpy.types import Context, Menu

from ...nodes.library import SECTIONS, offered


class NodeMenu(Menu):
    bl_idname = "WEATHERCYCLE_MT_nodes"
    bl_label = "Weather Cycle"

    def draw(self, context: Context) -> None:
        layout = self.layout
        layout.operator_context = "INVOKE_REGION_WIN"
        headings = {groups[0].name: heading for heading, groups in SECTIONS.items()}
        for name in offered(context.space_data.tree_type):
            if name in headings:
                layout.separator()
                layout.label(text=headings[name])
            layout.operator("weather_cycle.add_node", text=name).name = name


def draw_node_menu(add_menu: Menu, context: Context) -> None:
    if offered(context.space_data.tree_type):
        add_menu.layout.menu(NodeMenu.bl_idname)
