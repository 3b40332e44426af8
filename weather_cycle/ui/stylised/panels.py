"""The Stylised Looks panel."""

from bpy.types import UILayout

from ...core.stylised.controls import PALETTES, PARTS
from ...rig.blender.typed import ControlGroup
from ..blender import headings
from ..blender.layout import Details, draw_choice


class StylePanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_style", "Stylised Looks"
    bl_parent_id, page = headings.SKY, "sky"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        draw_choice(layout, controls, "style")
        if controls.style == "STYLISED":
            column = layout.column(align=True)
            for time in PALETTES:
                row = column.row(align=True)
                row.label(text=time.title())
                for part in PARTS:
                    row.prop(controls, f"{time}_{part}_color", text="")
            layout.prop(controls.id_data.view_settings, "view_transform", text="View")
            layout.operator("weather_cycle.use_clouds", icon="MESH_ICOSPHERE")
        column = layout.column(align=True)
        column.label(text="Surface Style")
        column.prop(controls, "surface_style", text="")
        layout.operator_menu_enum("weather_cycle.add_dressing", "kind", icon="ADD")
