"""The buttons that render, and the Render and Scene heading."""

from bpy.types import Scene, UILayout

from ...ops.output import timelapse_folder
from ...rig.blender.typed import ControlGroup
from ...rig.lifecycle.status import is_baked
from ...rig.output.background import COPY, jobs
from ...rig.output.passes import has_passes
from ..blender import headings
from ..blender.layout import Details
from ..scene.status import draw_notice


class RenderHeading(Details):
    bl_idname, bl_label, page = headings.RENDER, "Render and Scene", "rendering"

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        scene = controls.id_data
        layout.prop(scene.render, "engine")
        row = layout.row(align=True)
        row.prop(scene, "frame_start", text="Start")
        row.prop(scene, "frame_end", text="End")
        column = layout.column(align=True)
        column.label(text="Time-lapse Folder")
        column.prop(controls, "timelapse_folder", text="")
        if (folder := timelapse_folder(scene)) and (folder / COPY).is_file():
            resume = column.operator("weather_cycle.render_timelapse", text="Resume", icon="PLAY")
            resume.resume = True
        column = layout.column(align=True)
        if is_baked(scene):
            column.operator("weather_cycle.unbake", icon="KEY_DEHLT")
        else:
            column.operator("weather_cycle.bake", icon="KEY_HLT")
        if not has_passes(scene):
            column.operator("weather_cycle.add_passes", icon="RENDERLAYERS")
        if not controls.keep_world:
            column.operator("weather_cycle.export_sky", icon="WORLD")


def draw_render_buttons(layout: UILayout, scene: Scene) -> None:
    job, row = jobs.get(scene.session_uid), layout.row(align=True)
    row.scale_y = 1.3
    if job and job.is_running:
        share, words = job.progress()
        row.progress(factor=share, text=words)
        row.operator("weather_cycle.cancel_timelapse", text="", icon="X")
        return
    row.operator("render.render", text="Render", icon="RENDER_STILL")
    row.operator("weather_cycle.render_timelapse", text="Time-lapse", icon="RENDER_ANIMATION")
    if job:
        notice = draw_notice(layout, job.outcome(), "INFO")
        notice.operator("wm.path_open", text="Open Folder").filepath = str(job.folder)
