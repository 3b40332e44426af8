"""The Camera and Grade panel."""

import textwrap
from typing import Any

from ..core.controls.camera import LUT_FILES
from ..rig.compositor import camera_problem
from ..rig.lens import lens_is_stale
from .layout import Details, draw_controls

_LETTERS_IN_LINE = 28  # at the sidebar's default width


class CameraPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_camera"
    bl_label = "Camera and Grade"

    def draw_header(self, context: Any) -> None:
        layout: Any = self.layout
        layout.prop(context.scene.weather_cycle, "camera_effects", text="")

    def fill(self, layout: Any, controls: Any) -> None:
        if problem := camera_problem(controls.id_data):
            _warn(layout, problem, "Try Again")
        elif lens_is_stale(controls.id_data):
            _warn(layout, "The camera's path has changed.", "Follow It")
        layout = layout.column()
        layout.active = controls.camera_effects
        draw_controls(layout, controls, "grade", "glare")
        draw_controls(layout, controls, "lens_drops", "lens_drop_size")
        header, body = layout.panel("weather_cycle_luts", default_closed=True)
        header.label(text="Your LUTs")
        if body:
            draw_controls(body, controls, *LUT_FILES)
            draw_controls(body, controls, "lut_strength")
            body.operator("weather_cycle.reload_luts", icon="FILE_REFRESH")


def _warn(layout: Any, text: str, button: str) -> None:
    column = layout.box().column(align=True)
    for number, line in enumerate(textwrap.wrap(text, _LETTERS_IN_LINE)):
        column.label(text=line, icon="BLANK1" if number else "ERROR")
    column.operator("weather_cycle.setup", text=button)
