"""The menu of presets."""

from typing import Any

import bpy

from ..core.presets import bundled_presets


class PresetMenu(bpy.types.Menu):
    bl_idname = "WEATHERCYCLE_MT_presets"
    bl_label = "Presets"
    bl_description = "Looks set the controls. Stories key them over the frame range"

    def draw(self, _context: Any) -> None:
        layout: Any = self.layout
        for preset in sorted(bundled_presets(), key=lambda each: each.is_story):
            icon = "ANIM" if preset.is_story else "IMAGE_DATA"
            layout.operator(
                "weather_cycle.apply_preset", text=preset.title, icon=icon
            ).name = preset.name
