"""The Render and Bake panel."""

from bpy.types import Scene, UILayout

from ...ops.output import timelapse_folder
from ...rig.blender.typed import ControlGroup
from ...rig.lifecycle.status import is_baked
from ...rig.output.background import COPY, jobs
from ...rig.output.passes import has_passes
from ..blender.layout import Details
from ..scene.status import draw_notice


class ProductionPanel(Details):
    bl_idname = "WEATHERCYCLE_PT_production"
    bl_label = "Render and Bake"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        scene = controls.id_data
        _draw_timelapse(layout, scene)
        column = layout.column(align=True)
        if is_baked(scene):
            column.operator("weather_cycle.unbake", icon="KEY_DEHLT")
        else:
            column.operator("weather_cycle.bake", icon="KEY_HLT")
        if not has_passes(scene):
            column.operator("weather_cycle.add_passes", icon="RENDERLAYERS")
        column.operator("weather_cycle.export_sky", icon="WORLD")


def _draw_timelapse(layout: UILayout, scene: Scene) -> None:
    job = jobs.get(scene.session_uid)
    column = layout.column(align=True)
    column.prop(scene.weather_cycle, "timelapse_folder", text="")
    if job and job.is_running:
        share, words = job.progress()
        column.progress(factor=share, text=words)
        column.operator("weather_cycle.cancel_timelapse", icon="X")
        return
    column.operator("weather_cycle.render_timelapse", icon="RENDER_ANIMATION")
    if (folder := timelapse_folder(scene)) and (folder / COPY).is_file():
        column.operator("weather_cycle.render_timelapse", text="Resume", icon="PLAY").resume = True
    if job:
        draw_notice(layout, job.outcome(), "INFO")
