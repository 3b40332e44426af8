"""The Sound panel."""

from .layout import Details


class SoundPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_sound"
    bl_label = "Sound"
