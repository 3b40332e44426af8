"""The Rain and Snow panel."""

from typing import Any

from ..blender.layout import Details, draw_controls


class RainPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_rain"
    bl_label = "Rain and Snow"

    def fill(self, layout: Any, controls: Any) -> None:
        draw_controls(layout, controls, "rain_gain", "splashes", "drop_count", "viewport_density")
        layout.operator("weather_cycle.refresh", text="Refresh Shelter", icon="FILE_REFRESH")
        for name in ("moving_shelters", "splashing_objects", "not_shelters"):
            column = layout.column(align=True)
            column.label(text=controls.bl_rna.properties[name].name)
            column.prop(controls, name, text="")
