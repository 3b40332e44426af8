"""Operators on the grade and the lens."""

from bpy.types import Context

from ..core.camera.controls import LUT_FILES
from ..core.errors import InputError
from ..rig.camera.compositor import fit_camera
from ..rig.lifecycle.renewal import delete_unused_parts
from ..rig.lifecycle.status import is_live
from .base import SceneOperator


class ReloadLuts(SceneOperator):
    """Read the LUT files again, in place of the copies packed in this file"""

    bl_idname = "weather_cycle.reload_luts"
    bl_label = "Reload LUTs"

    def run(self, context: Context) -> None:
        scene = context.scene
        if not (is_live(scene) and scene.weather_cycle.camera_effects):
            raise InputError("LUTs need the weather set up and not baked, and Camera and Grade on.")
        fit_camera(scene, reread=LUT_FILES)
        delete_unused_parts()


OPERATORS = (ReloadLuts,)
