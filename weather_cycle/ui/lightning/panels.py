"""The Lightning panel."""

from bpy.types import UILayout

from ...core.needs import Need
from ...rig.blender.typed import ControlGroup
from ..blender import headings
from ..blender.layout import Details, draw_controls, ever_has


class LightningPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_lightning", "Lightning"
    bl_parent_id, page = headings.WEATHER, "weather"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        rate = "lightning_rate" if controls.weather_mode == "SIMPLE" else "thunder"
        if ever_has(controls, Need.LIGHTNING):
            layout.prop(controls, "flashes")
            draw_controls(layout, controls, rate, "flash_gain")
            draw_controls(layout, controls, "lightning_azimuth", "lightning_spread")
        elif rate == "thunder":
            draw_controls(layout, controls, rate)
        else:
            layout.label(text="It strikes past a Weather of 1.75", icon="INFO")
        layout.operator("weather_cycle.add_strike", icon="CURSOR")
        for index, strike in enumerate(controls.strikes):
            column = layout.column(align=True)
            row = column.row(align=True)
            row.prop(strike, "frame")
            row.operator("weather_cycle.remove_strike", text="", icon="X").index = index
            column.row(align=True).prop(strike, "location", text="")
