"""The Rain and Snow panel."""

from bpy.types import UILayout

from ...rig.blender.typed import ControlGroup
from ..blender.layout import Details, draw_controls


class RainPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_rain"
    bl_label = "Rain and Snow"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        draw_controls(layout, controls, "rain_gain", "rain_murk", "splashes")
        draw_controls(layout, controls, "drop_count", "viewport_density")
        layout.operator("weather_cycle.refresh", text="Refresh Shelter", icon="FILE_REFRESH")
        for name in ("moving_shelters", "splashing_objects", "not_shelters"):
            column = layout.column(align=True)
            column.label(text=controls.bl_rna.properties[name].name)
            column.prop(controls, name, text="")
