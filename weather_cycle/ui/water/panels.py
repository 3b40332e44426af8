"""The Water panel."""

import bpy
from bpy.types import Object, UILayout

from ...rig.blender.shaders import is_finished
from ...rig.blender.typed import ControlGroup, Icon
from ...rig.water.bodies import body_of
from ..blender import headings
from ..blender.layout import Details

_BUTTONS: dict[str, Icon] = {
    "pond": "MOD_OCEAN",
    "stream": "CURVE_BEZCURVE",
    "waterfall": "MOD_FLUIDSIM",
    "blob": "MATFLUID",
    "glass": "MESH_PLANE",
}


class WaterPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_water", "Water"
    bl_parent_id, page = headings.GROUND, "ground"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        column = layout.column(align=True)
        for name, icon in _BUTTONS.items():
            row, operator = column.row(align=True), f"weather_cycle.add_{name}"
            row.operator(operator, icon=icon)
            row.operator(operator, text="", icon="CURSOR").at_cursor = True
        layout.operator("weather_cycle.refresh", text="Refresh Shores", icon="FILE_REFRESH")
        active = bpy.context.object
        if active and body_of(active):
            _draw_look(layout, active)


def _draw_look(layout: UILayout, water: Object) -> None:
    tree = getattr(water.active_material, "node_tree", None)
    column = layout.column(align=True)
    column.label(text=water.name)
    for node in filter(is_finished, tree.nodes if tree else ()):
        for socket in node.inputs:
            if not socket.is_linked and hasattr(socket, "default_value"):
                column.prop(socket, "default_value", text=socket.name)
    layout.label(text="Its shape is set on its modifier", icon="MODIFIER")
