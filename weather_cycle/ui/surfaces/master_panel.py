"""The Master Shader panel. It shows without the rig too: assets are made before their scenes."""

from bpy.types import Context

from ...rig.surfaces.master import switch_of
from ..blender import headings
from ..blender.layout import InSidebar


class MasterPanel(InSidebar):
    bl_idname, bl_label = "WEATHERCYCLE_PT_master", "Master Shader"
    bl_parent_id, page = headings.GROUND, "materials"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        layout = self.layout
        column = layout.column(align=True)
        column.operator_menu_enum("weather_cycle.new_material", "kind", icon="MATERIAL")
        column.operator_menu_enum("weather_cycle.paint_mask", "mask", icon="VPAINT_HLT")
        material = context.object and context.object.active_material
        if not (material and material.node_tree):
            return
        column = layout.column(align=True)
        for node in sorted(material.node_tree.nodes, key=lambda each: each.location.x):
            if switch := switch_of(node):
                name = node.label or node.node_tree.name.removeprefix("WC ")
                column.prop(switch, "default_value", text=name)
