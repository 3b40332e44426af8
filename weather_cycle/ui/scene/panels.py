"""The Scene panel."""

from bpy.types import UILayout

from ...rig.blender.typed import ControlGroup
from ..blender import headings
from ..blender.layout import Details, draw_controls


class ScenePanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_scene", "Scene"
    bl_parent_id, page = headings.RENDER, "your-scene"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        draw_controls(layout, controls, "meters_per_unit")
        layout.column(align=True).prop(controls, "site")
        column = layout.column(align=True)
        column.operator("weather_cycle.refresh", icon="FILE_REFRESH")
        column.operator("weather_cycle.remove", icon="X")
