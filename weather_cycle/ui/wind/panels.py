"""The panels of the wind, and of what it moves."""

from bpy.types import UILayout

from ...rig.blender.typed import ControlGroup
from ...rig.wind.force_field import force_field
from ..blender import headings
from ..blender.layout import Details, draw_controls


class WindPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_wind", "Wind"
    bl_parent_id, page = headings.WEATHER, "weather"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        draw_controls(layout, controls, "gustiness")
        column = draw_controls(layout, controls, "blown_leaves")
        if controls.blown_leaves:
            column.prop(controls, "leaf_color")


class FoliagePanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_foliage", "Plants and Cloth"
    bl_parent_id, page = headings.GROUND, "ground"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        row = layout.row(align=True)
        row.operator("weather_cycle.sway_foliage")
        row.operator("weather_cycle.still_foliage")
        draw_controls(layout, controls, "sway", "sway_detail")
        has_field = force_field(controls.id_data) is not None
        text = "Remove Force Field" if has_field else "Add Force Field"
        layout.operator(
            "weather_cycle.wind_force", text=text, icon="FORCE_WIND"
        ).enable = not has_field
        if has_field:
            draw_controls(layout, controls, "wind_force")
