"""Operators on what the wind moves."""

from bpy import props
from bpy.types import Context, Scene

from ..core.errors import InputError
from ..rig.lifecycle.renewal import delete_unused_parts
from ..rig.lifecycle.status import is_set_up
from ..rig.wind.force_field import add_force_field, remove_force_field
from ..rig.wind.sway.plants import STIFFNESS, is_swaying, still_foliage, sway_foliage, with_parts
from ..rig.wind.sway.survey import MEADOW, PLANT, SCATTER
from .base import SceneOperator
from .library import AddNode


def _check_set_up(scene: Scene) -> None:
    if not is_set_up(scene):
        raise InputError("The scene has no wind yet. Press Set Up Weather first.")


class SwayFoliage(SceneOperator):
    """Make the selected trees and grass sway in the wind"""

    bl_idname = "weather_cycle.sway_foliage"
    bl_label = "Sway Foliage"

    kind: props.EnumProperty(
        name="Each Object Is",
        description="How each selected object is rooted",
        items=(
            ("AUTO", "Automatic", "Judged by its shape"),
            (PLANT, "One Plant", "A trunk with branches and leaves"),
            (MEADOW, "Meadow", "Many loose blades, each with its own root"),
            (SCATTER, "Scatter", "Instances, each of which is a plant"),
        ),
        options={"SKIP_SAVE"},
    )
    flexibility: props.FloatProperty(
        name="Flexibility",
        description="Multiplies how far these plants move",
        default=1.0,
        min=0.0,
        max=10.0,
        options={"SKIP_SAVE"},
    )
    stiffness: props.StringProperty(
        name="Stiffness",
        description="A vertex group or attribute: 1 is rigid, 0 free. Without it, height decides",
        default=STIFFNESS,
        options={"SKIP_SAVE"},
    )

    def run(self, context: Context) -> list[str]:
        _check_set_up(context.scene)
        if context.mode != "OBJECT":
            raise InputError("Plants can be measured only in Object Mode.")
        given = filter(self.properties.is_property_set, ("flexibility", "stiffness"))
        traits = {name: getattr(self, name) for name in given}
        kind = None if self.kind == "AUTO" else self.kind
        notes = sway_foliage(context.view_layer, context.selected_objects, kind, **traits)
        return notes + delete_unused_parts()


class StillFoliage(SceneOperator):
    """Take the sway off the selected trees and grass"""

    bl_idname = "weather_cycle.still_foliage"
    bl_label = "Still Foliage"

    def run(self, context: Context) -> list[str]:
        if not context.selected_objects:
            raise InputError("Select the plants that should stop swaying.")
        swaying = list(filter(is_swaying, with_parts(context.selected_objects)))
        still_foliage(swaying)
        delete_unused_parts()
        return [] if swaying else ["Nothing that is selected sways."]


class WindForce(SceneOperator):
    """Add or remove a force field that follows the wind and its gusts, for cloth and hair"""

    bl_idname = "weather_cycle.wind_force"
    bl_label = "Wind Force Field"

    enable: props.BoolProperty(
        name="Force Field", description="Off removes it", default=True, options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> None:
        _check_set_up(context.scene)
        (add_force_field if self.enable else remove_force_field)(context.scene)
        delete_unused_parts()


OPERATORS = (SwayFoliage, StillFoliage, WindForce, AddNode)
