"""The Sound panel."""

from bpy.types import UILayout

from ...core.sound.controls import LAYERS
from ...rig.blender.typed import ControlGroup
from ...rig.sound.track import sound_strips
from ..blender import headings
from ..blender.layout import Details, draw_controls


class SoundPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_sound", "Sound"
    bl_parent_id, page = headings.SHOTS, "shots"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        row = layout.row(align=True)
        if sound_strips(controls.id_data):
            row.operator("weather_cycle.add_sound", text="Update Sound", icon="FILE_REFRESH")
            row.operator("weather_cycle.remove_sound", text="", icon="X")
        else:
            row.operator("weather_cycle.add_sound", icon="SOUND")
        draw_controls(layout, controls, "sound", "sound_gain")
        draw_controls(layout, controls, *(f"sound_{layer}_gain" for layer in LAYERS))
        header, body = layout.panel("weather_cycle_recordings", default_closed=True)
        header.label(text="Your Recordings")
        if body:
            draw_controls(body, controls, *(f"sound_{layer}_file" for layer in LAYERS))
