"""The Shots panel."""

from bpy.types import UILayout

from ...rig.blender.typed import ControlGroup
from ...rig.shots.looks import number_of
from ..blender.layout import Details


class ShotsPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_shots"
    bl_label = "Shots"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        scene = controls.id_data
        layout.prop(scene, "camera", text="")
        if number_of(scene, scene.camera):
            layout.operator("weather_cycle.own_look", text="Use the Scene's Look").enable = False
            row = layout.row(align=True)
            row.operator("weather_cycle.keep_to_shot")
            row.operator("weather_cycle.keep_to_shot", text="All Shots").enable = False
        else:
            layout.operator("weather_cycle.own_look", text="Give It Its Own Look", icon="ADD")
        layout.prop(scene.view_settings, "exposure")
