"""Operators on lightning."""

from bpy import props
from bpy.types import Context

from ..core.errors import InputError
from ..rig.blender.frames import keyed_frame
from ..rig.lifecycle.reconcile import control_changed
from .base import SceneOperator


class AddStrike(SceneOperator):
    """Make lightning strike the 3D cursor on this frame"""

    bl_idname = "weather_cycle.add_strike"
    bl_label = "Add Strike at Cursor"

    def run(self, context: Context) -> None:
        scene = context.scene
        strike = scene.weather_cycle.strikes.add()
        strike.frame, strike.location = keyed_frame(scene), scene.cursor.location


class RemoveStrike(SceneOperator):
    """Take this strike away"""

    bl_idname = "weather_cycle.remove_strike"
    bl_label = "Remove Strike"

    index: props.IntProperty(name="Strike", description="Its place in the list, from 0", min=0)

    def run(self, context: Context) -> None:
        strikes = context.scene.weather_cycle.strikes
        if self.index >= len(strikes):
            raise InputError(f"There is no strike {self.index}: the scene has {len(strikes)}.")
        strikes.remove(self.index)
        control_changed(context.scene, "strikes")
