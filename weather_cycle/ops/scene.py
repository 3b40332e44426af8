"""Operators on the rig and its controls."""

from bpy import props
from bpy.types import Context

from ..rig.clouds.pin import pin_sky, unpin_sky
from ..rig.lifecycle.reconcile import reconcile
from ..rig.lifecycle.setup import remove_rig, set_up
from .base import SceneOperator


class SetUp(SceneOperator):
    """Add the sky, lamps and rain, and weather the scene's materials. Repairs a damaged rig"""

    bl_idname = "weather_cycle.setup"
    bl_label = "Set Up Weather"

    def run(self, context: Context) -> list[str]:
        return set_up(context.scene)


class Remove(SceneOperator):
    """Take the rig out, and put back the world, lamps, materials and settings"""

    bl_idname = "weather_cycle.remove"
    bl_label = "Remove Weather"

    def run(self, context: Context) -> list[str]:
        return remove_rig(context.scene)


class Refresh(SceneOperator):
    """Bring the viewport up to date with your edits. A render or a save does so by itself"""

    bl_idname = "weather_cycle.refresh"
    bl_label = "Refresh"

    def run(self, context: Context) -> list[str]:
        return reconcile(context.scene, is_asked=True)


class ShowSky(SceneOperator):
    """Switch this view to Rendered shading, with the scene's own sky and lamps"""

    bl_idname = "weather_cycle.show_sky"
    bl_label = "Show the Sky"
    bl_options = set()
    edits_the_file = False

    @classmethod
    def poll(cls, context: Context) -> bool:
        return bool(context.area and context.area.type == "VIEW_3D")

    def run(self, context: Context) -> None:
        shading = context.space_data.shading
        shading.type = "RENDERED"
        shading.use_scene_world_render = shading.use_scene_lights_render = True


class PinSky(SceneOperator):
    """Hold the clouds of this frame, whatever later happens to the keys before it"""

    bl_idname = "weather_cycle.pin_sky"
    bl_label = "Pin Sky"

    pin: props.BoolProperty(
        name="Pin", description="Off lets the clouds go", default=True, options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> None:
        (pin_sky if self.pin else unpin_sky)(context.scene)
