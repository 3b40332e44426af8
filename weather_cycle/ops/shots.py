"""Operators on the looks that cameras own."""

from bpy import props
from bpy.types import Context, Scene

from ..core.errors import InputError
from ..rig.lifecycle.reconcile import at_work, check_scene, reconcile
from ..rig.lifecycle.status import is_live
from ..rig.scene.helpers import MARK, SHOT
from ..rig.shots.looks import drop_own_look, give_own_look, number_of
from .base import SceneOperator


def _check(scene: Scene) -> None:
    if not is_live(scene):
        raise InputError("Shots need weather that is set up, and not baked.")
    check_scene(scene)


class OwnLook(SceneOperator):
    """Choose whether the active camera has its own time, weather and exposure, or the scene's"""

    bl_idname = "weather_cycle.own_look"
    bl_label = "Own Look"

    enable: props.BoolProperty(
        name="Own", description="Off discards it", default=True, options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> list[str]:
        _check(context.scene)
        with at_work:
            (give_own_look if self.enable else drop_own_look)(context.scene)
        return reconcile(context.scene)


class KeepToShot(SceneOperator):
    """Choose whether the selected clouds, clearings and storms are in this shot only, or in all"""

    bl_idname = "weather_cycle.keep_to_shot"
    bl_label = "Keep to This Shot"

    enable: props.BoolProperty(
        name="Only Here", description="Off shares them", default=True, options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> list[str]:
        scene, chosen = context.scene, [each for each in context.selected_objects if MARK in each]
        _check(scene)
        if not chosen:
            raise InputError("Select placed clouds, clearings or storm cells.")
        if self.enable and not number_of(scene, scene.camera):
            raise InputError("The active camera has no look of its own.")
        for thing in chosen:
            thing[SHOT] = number_of(scene, scene.camera) * self.enable
        return reconcile(scene)


OPERATORS = (OwnLook, KeepToShot)
