"""The Lightning panel."""

from bpy.types import UILayout

from ...rig.blender.typed import ControlGroup
from ..blender.layout import Details, draw_controls


class LightningPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_lightning"
    bl_label = "Lightning"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        layout.prop(controls, "flashes")
        rate = "lightning_rate" if controls.weather_mode == "SIMPLE" else "thunder"
        draw_controls(layout, controls, rate, "flash_gain", "lightning_azimuth", "lightning_spread")
        layout.operator("weather_cycle.add_strike", icon="CURSOR")
        for index, strike in enumerate(controls.strikes):
            column = layout.column(align=True)
            row = column.row(align=True)
            row.prop(strike, "frame")
            row.operator("weather_cycle.remove_strike", text="", icon="X").index = index
            column.row(align=True).prop(strike, "location", text="")
