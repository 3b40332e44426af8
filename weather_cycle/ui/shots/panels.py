"""The Camera Looks panel."""

from bpy.types import UILayout

from ...core.controls import CONTROLS
from ...core.shots.edit import OF_A_SHOT
from ...rig.blender.typed import ControlGroup
from ...rig.shots.looks import number_of
from ...rig.timeline.keys import is_animated
from ..blender import headings
from ..blender.layout import Details
from ..scene.status import draw_notice


class LooksPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_looks", "Camera Looks"
    bl_parent_id, page = headings.SHOTS, "shots"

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
        if controls.shots and (keyed := [n for n in OF_A_SHOT if is_animated(scene, n)]):
            labels = ", ".join(CONTROLS[name].label for name in keyed)
            draw_notice(layout, f"Animated in every shot: {labels}.", "INFO")
