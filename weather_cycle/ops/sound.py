"""Operators on sound."""

from bpy.types import Context

from ..rig.lifecycle.reconcile import reconcile
from ..rig.sound.track import add_sound, remove_sound
from .base import SceneOperator


class AddSound(SceneOperator):
    """Make the sound of the frame range, and put it in the sequencer. Edits to its strips stay"""

    bl_idname = "weather_cycle.add_sound"
    bl_label = "Add Sound to Sequencer"

    def run(self, context: Context) -> list[str]:
        notes = reconcile(context.scene)
        add_sound(context.scene)
        return notes


class RemoveSound(SceneOperator):
    """Take the weather's sound out of the sequencer"""

    bl_idname = "weather_cycle.remove_sound"
    bl_label = "Remove Sound"

    def run(self, context: Context) -> None:
        remove_sound(context.scene)


OPERATORS = (AddSound, RemoveSound)
