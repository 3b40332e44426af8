"""The Foliage and Cloth panel."""

from bpy.types import UILayout

from ...rig.blender.typed import ControlGroup
from ...rig.wind.force_field import force_field
from ..blender.layout import Details, draw_controls


class FoliagePanel(Details):
    bl_idname = "WEATHERCYCLE_PT_foliage"
    bl_label = "Foliage and Cloth"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        row = layout.row(align=True)
        row.operator("weather_cycle.sway_foliage", text="Sway Selected")
        row.operator("weather_cycle.still_foliage")
        draw_controls(layout, controls, "sway", "sway_detail")
        draw_controls(layout, controls, "blown_leaves", "leaf_color")
        has_field = force_field(controls.id_data) is not None
        text = "Remove Force Field" if has_field else "Add Force Field"
        layout.operator(
            "weather_cycle.wind_force", text=text, icon="FORCE_WIND"
        ).enable = not has_field
        if has_field:
            draw_controls(layout, controls, "wind_force")
