"""The Scene panel."""

from bpy.types import UILayout

from ...rig.blender.typed import ControlGroup
from ..blender.layout import Details, draw_controls


class ScenePanel(Details):
    bl_idname = "WEATHERCYCLE_PT_scene"
    bl_label = "Scene"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        layout.prop(controls, "quality")
        draw_controls(layout, controls, "meters_per_unit")
        layout.column(align=True).prop(controls, "site")
        column = layout.column(align=True)
        column.operator("weather_cycle.refresh", icon="FILE_REFRESH")
        column.operator("weather_cycle.remove", icon="X")
