"""Operators on cues."""

from bpy import props
from bpy.types import Context, OperatorProperties

from ..core.errors import InputError
from ..rig.blender.frames import keyed_frame
from ..rig.lifecycle.reconcile import control_changed
from ..rig.timeline.cues import look_for_cue
from ..rig.timeline.zones import add_zone
from .base import SceneOperator


class AddCue(SceneOperator):
    """Add a cue on this frame, or on the marker that stands here"""

    bl_idname = "weather_cycle.add_cue"
    bl_label = "Add Cue"

    preset: props.StringProperty(
        name="Look", description="A look's name, or a TOML file", options={"SKIP_SAVE"}
    )
    zone: props.BoolProperty(
        name="Zone",
        description="Fire it from a new box at the 3D cursor",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def description(cls, _context: Context, given: OperatorProperties) -> str:
        zone = "Add a box at the 3D cursor, and a cue that fires when the camera enters it"
        return zone if given.zone else cls.__doc__ or ""

    def run(self, context: Context) -> None:
        scene, controls = context.scene, context.scene.weather_cycle
        if self.preset:
            look_for_cue(self.preset)  # refuses before anything is added
        cue = controls.cues.add()
        controls.active_cue = len(controls.cues) - 1
        cue.frame, cue.hour, cue.weather = keyed_frame(scene), controls.hour, controls.weather
        cue.preset = self.preset
        here = [marker for marker in scene.timeline_markers if marker.frame == cue.frame]
        if self.zone:
            cue.trigger, cue.zone = "ZONE", add_zone(scene)
        elif here:
            cue.trigger, cue.marker = "MARKER", here[0].name
            if here[0].camera:  # a new shot has its own light from its first frame
                cue.seconds = 0


class RemoveCue(SceneOperator):
    """Take the chosen cue away. A zone's box stays"""

    bl_idname = "weather_cycle.remove_cue"
    bl_label = "Remove Cue"

    def run(self, context: Context) -> None:
        controls = context.scene.weather_cycle
        if not 0 <= controls.active_cue < len(controls.cues):
            raise InputError("Choose a cue in the list first.")
        controls.cues.remove(controls.active_cue)
        controls.active_cue = min(controls.active_cue, len(controls.cues) - 1)
        control_changed(context.scene, "cues")


OPERATORS = (AddCue, RemoveCue)
