"""Operators on the camera, its grade and its lens."""

from pathlib import Path

import bpy
from bpy import props
from bpy.types import Context, Event

from ..core.camera.controls import LUT_FILES
from ..core.errors import InputError
from ..rig.camera.compositor import fit_camera
from ..rig.camera.plate import match_plate
from ..rig.lifecycle.renewal import delete_unused_parts
from ..rig.lifecycle.status import is_live
from .base import Outcome, SceneOperator


class ReloadLuts(SceneOperator):
    """Read the LUT files again, in place of the copies packed in this file"""

    bl_idname = "weather_cycle.reload_luts"
    bl_label = "Reload LUTs"

    def run(self, context: Context) -> None:
        scene = context.scene
        if not (is_live(scene) and scene.weather_cycle.camera_effects):
            raise InputError("LUTs need the weather set up and not baked, and Camera Effects on.")
        fit_camera(scene, reread=LUT_FILES)
        delete_unused_parts()


class MatchPlate(SceneOperator):
    """Take the place, time, heading and lens from a photograph, and show it behind the camera"""

    bl_idname = "weather_cycle.match_plate"
    bl_label = "Match Plate Photo"

    filepath: props.StringProperty(
        name="File",
        description="A photograph with its EXIF",
        subtype="FILE_PATH",
        options={"HIDDEN", "PATH_SUPPORTS_BLEND_RELATIVE"},
    )

    def invoke(self, context: Context, event: Event) -> Outcome:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> list[str]:
        return match_plate(context.scene, Path(bpy.path.abspath(self.filepath)).absolute())


OPERATORS = (ReloadLuts, MatchPlate)
