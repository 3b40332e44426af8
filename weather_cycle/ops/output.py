"""Operators that make something to hand on: a bake, passes, a sky or a time-lapse."""

from pathlib import Path

import bpy
from bpy import props
from bpy.types import Context, Event, Scene

from ..core.errors import InputError
from ..rig.lifecycle.reconcile import check_scene, reconcile
from ..rig.lifecycle.status import may_edit
from ..rig.output.background import BackgroundJob, jobs
from ..rig.output.pass_nodes import add_pass_nodes, check_compositor
from ..rig.output.passes import add_passes
from ..rig.output.sky_export import export_sky
from ..rig.timeline.bake import bake, unbake
from .base import Outcome, SceneOperator

_REDRAW_S = 1.0


class Bake(SceneOperator):
    """Key the weather over the frame range, so that the file renders without the add-on"""

    bl_idname = "weather_cycle.bake"
    bl_label = "Bake"

    def run(self, context: Context) -> list[str]:
        return bake(context.scene)


class Unbake(SceneOperator):
    """Delete the baked keys, so that the weather follows its controls again"""

    bl_idname = "weather_cycle.unbake"
    bl_label = "Unbake"

    def run(self, context: Context) -> list[str]:
        return unbake(context.scene)


class AddPasses(SceneOperator):
    """Split the picture into sky, lights, rain, haze and mattes, and add it up in the compositor"""

    bl_idname = "weather_cycle.add_passes"
    bl_label = "Add Render Passes"

    def run(self, context: Context) -> list[str]:
        check_scene(context.scene)
        check_compositor(context.scene)
        add_passes(context.scene)
        add_pass_nodes(context.scene)
        return reconcile(context.scene)


class ExportSky(SceneOperator):
    """Save this frame's sky as an HDR panorama, .exr or .hdr"""

    bl_idname = "weather_cycle.export_sky"
    bl_label = "Export Sky"
    bl_options = set()
    edits_the_file = False

    filepath: props.StringProperty(
        name="File",
        description="The panorama to write",
        subtype="FILE_PATH",
        options={"HIDDEN", "PATH_SUPPORTS_BLEND_RELATIVE"},
    )
    check_existing: props.BoolProperty(
        description="Warn before replacing a file", default=True, options={"HIDDEN"}
    )
    width: props.IntProperty(
        name="Width", description="In pixels; the height is half", default=2048, min=16, max=16_384
    )

    def invoke(self, context: Context, event: Event) -> Outcome:
        self.filepath = self.filepath or "sky.exr"
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> list[str]:
        path = Path(bpy.path.abspath(self.filepath)).absolute()
        notes = reconcile(context.scene) if may_edit(context.scene) else []
        export_sky(context.scene, path, self.width)
        return [*notes, f"Saved {path}."]


def timelapse_folder(scene: Scene) -> Path | None:
    """None while it counts from a .blend that has not been saved."""
    name = scene.weather_cycle.timelapse_folder
    if not name or (name.startswith("//") and not bpy.data.filepath):
        return None
    return Path(bpy.path.abspath(name)).absolute()


class RenderTimelapse(SceneOperator):
    """Render the frames, the video and a contact sheet in the background"""

    bl_idname = "weather_cycle.render_timelapse"
    bl_label = "Render Time-lapse"
    bl_options = set()
    edits_the_file = False

    resume: props.BoolProperty(
        name="Resume",
        description="Finish the folder's time-lapse, with the scene as it was then",
        options={"SKIP_SAVE"},
    )

    def invoke(self, context: Context, event: Event) -> Outcome:
        folder = timelapse_folder(context.scene)
        if self.resume or not (folder and (folder / "frames").is_dir()):
            return self.execute(context)
        question = "Replace the time-lapse that is in this folder?"
        return context.window_manager.invoke_confirm(self, event, message=question)

    def run(self, context: Context) -> None:
        scene = context.scene
        if (folder := timelapse_folder(scene)) is None:
            raise InputError("Save the file first, or choose a folder for the time-lapse.")
        mine = jobs.get(scene.session_uid)
        if any(job.is_running and (job is mine or job.folder == folder) for job in jobs.values()):
            raise InputError("That time-lapse is still rendering. Cancel it first.")
        jobs[scene.session_uid] = BackgroundJob(scene, folder, self.resume)
        if not bpy.app.timers.is_registered(_redraw):
            bpy.app.timers.register(_redraw, persistent=True)


class CancelTimelapse(SceneOperator):
    """Stop rendering. The finished frames are kept"""

    bl_idname = "weather_cycle.cancel_timelapse"
    bl_label = "Cancel Time-lapse"
    bl_options = set()
    edits_the_file = False

    def run(self, context: Context) -> None:
        if job := jobs.get(context.scene.session_uid):
            job.cancel()


def _redraw() -> float | None:
    for window in bpy.context.window_manager.windows:
        for area in (area for area in window.screen.areas if area.type == "VIEW_3D"):
            for region in (region for region in area.regions if region.type == "UI"):
                region.tag_redraw()
    return _REDRAW_S if any(job.is_running for job in jobs.values()) else None


OPERATORS = (Bake, Unbake, AddPasses, ExportSky, RenderTimelapse, CancelTimelapse)
