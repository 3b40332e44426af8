"""A force field that follows the wind, for cloth and hair."""

import math
from typing import Any

import bpy

from ..core.version import OWNER_TAG
from ..nodes.channels import drive
from .parts import own_collection, tagged

NAME = "WC Wind Force"


def force_field(scene: Any) -> Any:
    return next((each for each in scene.objects if each.get(OWNER_TAG) == NAME), None)


def add_force_field(scene: Any) -> None:
    if force_field(scene):
        return
    made = tagged(bpy.data.objects.new(NAME, None), NAME)
    own_collection(scene).objects.link(made)
    # Only an operator can give an object its field settings.
    with bpy.context.temp_override(scene=scene, object=made, active_object=made):
        bpy.ops.object.forcefield_toggle()
    made.field.type = "WIND"
    made.field.flow = 0.0
    made.empty_display_type = "SINGLE_ARROW"
    made.location = scene.weather_cycle.site
    made.rotation_euler.y = math.pi / 2  # a wind field blows along its own Z
    drive(made, "rotation_euler", "foliage.force_turn", index=2)
    drive(made, "field.strength", "foliage.force")


def remove_force_field(scene: Any) -> None:
    if found := force_field(scene):
        bpy.data.objects.remove(found)
