"""The Presets panel."""

from bpy.types import UILayout

from ...rig.blender.typed import ControlGroup
from ..blender.layout import Details
from ..scene.status import draw_notice
from .gallery import broken_presets


class PresetsPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_presets"
    bl_label = "Presets"
    bl_options = set()

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        layout.template_icon_view(controls, "preset", show_labels=True, scale=5, scale_popup=5)
        row = layout.row(align=True)
        row.operator("weather_cycle.open_preset", text="Open", icon="FILEBROWSER")
        row.operator("weather_cycle.save_preset", text="Save", icon="FILE_TICK")
        for problem in broken_presets():
            draw_notice(layout, problem)
