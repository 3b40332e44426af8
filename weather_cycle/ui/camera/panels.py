"""The Camera Effects panel."""

from bpy.types import Context, UILayout

from ...core.camera.controls import LUT_FILES
from ...rig.blender.typed import ControlGroup
from ...rig.camera.compositor import camera_problem
from ...rig.camera.lens import lens_is_stale
from ..blender import headings
from ..blender.layout import Details, draw_controls
from ..scene.status import draw_notice


class CameraPanel(Details):
    bl_idname, bl_label = "WEATHERCYCLE_PT_camera", "Camera Effects"
    bl_parent_id, page = headings.SHOTS, "shots"

    def draw_header(self, context: Context) -> None:
        layout = self.layout
        layout.prop(context.scene.weather_cycle, "camera_effects", text="")

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        if problem := camera_problem(controls.id_data):
            draw_notice(layout, problem).operator("weather_cycle.refresh", text="Try Again")
        elif lens_is_stale(controls.id_data):
            notice = draw_notice(layout, "The camera's path has changed.")
            notice.operator("weather_cycle.refresh", text="Follow It")
        if not controls.camera_effects:
            layout.label(text="Tick it for a grade, glare and lens drops", icon="INFO")
            return
        draw_controls(layout, controls, "grade", "glare")
        draw_controls(layout, controls, "lens_drops", "lens_drop_size")
        header, body = layout.panel("weather_cycle_luts", default_closed=True)
        header.label(text="Your LUTs")
        if body:
            draw_controls(body, controls, *LUT_FILES)
            draw_controls(body, controls, "lut_strength")
            body.operator("weather_cycle.reload_luts", icon="FILE_REFRESH")
