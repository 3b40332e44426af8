"""The Wind and Air panel."""

from bpy.types import UILayout

from ...rig.blender.typed import ControlGroup
from ..blender.layout import Details, draw_choice, draw_controls


class AirPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_weather"
    bl_label = "Wind and Air"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        column = layout.column(align=True)
        column.label(text="Automatic Weather")
        column.prop(controls, "climate", text="")
        draw_choice(layout, controls, "weather_mode")
        simple = controls.weather_mode == "SIMPLE"
        wind, fog = ("wind", "fog") if simple else ("wind_m_s", "visibility_m")
        by_hand = draw_controls(layout, controls, wind, "wind_direction", fog, "temperature")
        by_hand.active = controls.climate == "NONE"
        draw_controls(layout, controls, "gustiness", "lag")
        draw_controls(layout, controls, "valley_fog_m", "valley_fog_burn_off")
        draw_controls(layout, controls, "clarity", "dust", "smoke")
        draw_controls(layout, controls, "sun_shafts", "rainbow_gain", "halo")
