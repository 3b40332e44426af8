"""How the weather is set, and the Fog and Haze panel."""

from bpy.types import UILayout

from ...rig.blender.typed import ControlGroup
from ..blender import headings
from ..blender.layout import (
    Details,
    draw_choice,
    draw_controls,
    has_real_sky,
)


class WeatherHeading(Details):
    bl_idname, bl_label, page = headings.WEATHER, "Rain, Fog and Wind", "weather"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        layout.prop(controls, "climate")
        if controls.climate == "NONE":
            draw_choice(layout, controls, "weather_mode")
        draw_controls(layout, controls, "lag")
        layout.operator(
            "weather_cycle.import_weather", text="Import Weather Records", icon="IMPORT"
        )


class FogPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_fog", "Fog and Haze"
    bl_parent_id, page = headings.WEATHER, "weather"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        column = draw_controls(layout, controls, "valley_fog_m")
        if controls.valley_fog_m:
            draw_controls(column, controls, "valley_fog_burn_off")
        draw_controls(layout, controls, "clarity", "dust", "smoke")
        if has_real_sky(controls) and controls.quality != "DRAFT":
            draw_controls(layout, controls, "sun_shafts")
