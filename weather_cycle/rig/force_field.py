"""A force field that follows the wind, for cloth and hair."""

import math
from typing import Any

import bpy

from ..nodes.channels import catch_up
from .lifecycle.feature import Feature, RigObject
from .objects import add_object, rig_objects
from .parts import drive_unless_animated

NAME = "WC Wind Force"


def force_field(scene: Any) -> Any:
    return rig_objects(scene).get(NAME)


def add_force_field(scene: Any) -> None:
    if not force_field(scene):
        add_object(scene, _FIELD).location = scene.weather_cycle.site


def remove_force_field(scene: Any) -> None:
    if found := force_field(scene):
        bpy.data.objects.remove(found)


def _build(made: Any) -> None:
    if not made.field or made.field.type == "NONE":
        # Only an operator can give an object its field settings.
        with bpy.context.temp_override(object=made, active_object=made):
            bpy.ops.object.forcefield_toggle()
        made.field.type, made.field.flow = "WIND", 0.0
        made.empty_display_type = "SINGLE_ARROW"
        made.rotation_euler.y = math.pi / 2  # a wind field blows along its own Z
    # Simulations step before the channels are written, and would get the last frame's wind.
    if turn := drive_unless_animated(made, "rotation_euler", "foliage.force_turn", 2):
        catch_up(turn.driver, "foliage.force_turn", on_every_frame=True)
    if push := drive_unless_animated(made, "field.strength", "foliage.force"):
        catch_up(push.driver, "foliage.force", on_every_frame=True)


_FIELD = RigObject(NAME, lambda _: None, _build, is_wanted=lambda scene: bool(force_field(scene)))
FEATURE = Feature(objects=[_FIELD])
