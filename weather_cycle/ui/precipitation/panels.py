"""The Rain and Snow panel."""

from bpy.types import UILayout

from ...core.needs import Need
from ...rig.blender.typed import ControlGroup
from ..blender import headings
from ..blender.layout import (
    Details,
    draw_choice,
    draw_controls,
    ever_has,
)


class RainPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_rain", "Rain and Snow"
    bl_parent_id, page = headings.WEATHER, "weather"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        if controls.climate == "NONE":
            column = layout.column(align=True)
            draw_choice(column, controls, "precipitation")
            draw_controls(column, controls, "temperature")
        if ever_has(controls, Need.RAIN):
            draw_controls(layout, controls, "rain_gain", "rain_murk", "splashes", "rainbow_gain")
            column = layout.column(align=True)
            column.prop(controls, "drop_count" if controls.drop_count else "drop_count_in_use")
            draw_controls(column, controls, "viewport_density")
        if ever_has(controls, Need.GROUND):
            _draw_shelters(layout, controls)


def _draw_shelters(layout: UILayout, controls: ControlGroup) -> None:
    for name in ("moving_shelters", "splashing_objects", "not_shelters"):
        column = layout.column(align=True)
        column.label(text=controls.bl_rna.properties[name].name)
        column.prop(controls, name, text="")
    layout.operator("weather_cycle.refresh", text="Refresh Shelter", icon="FILE_REFRESH")
