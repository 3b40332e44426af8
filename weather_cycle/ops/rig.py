"""Operators on the rig and its controls."""

from typing import Any

from bpy import props

from ..core.presets import load_preset
from ..rig.presets import apply_preset
from ..rig.refresh import refresh
from ..rig.setup import is_set_up, remove_rig, set_up
from ..rig.sky_pin import pin_sky, unpin_sky
from .base import SceneOperator


class SetUp(SceneOperator):
    """Add the sky, lamps and rain, and weather the scene's materials. Repairs a damaged rig"""

    bl_idname = "weather_cycle.setup"
    bl_label = "Set Up Weather"

    def run(self, context: Any) -> list[str]:
        return set_up(context.scene)


class Remove(SceneOperator):
    """Take the rig out, and put back the world, lamps, materials and settings"""

    bl_idname = "weather_cycle.remove"
    bl_label = "Remove Weather"

    def run(self, context: Any) -> None:
        if is_set_up(context.scene):
            remove_rig(context.scene)


class Refresh(SceneOperator):
    """Map the shelter again, weather new materials, and read controls that drivers or NLA move"""

    bl_idname = "weather_cycle.refresh"
    bl_label = "Refresh"

    def run(self, context: Any) -> list[str]:
        return refresh(context.scene)


class ApplyPreset(SceneOperator):
    """Set the controls from a preset. A story is keyed over the frame range"""

    bl_idname = "weather_cycle.apply_preset"
    bl_label = "Apply Preset"

    name: props.StringProperty(name="Preset", description="A preset's name, or a TOML file")

    def run(self, context: Any) -> None:
        scene = context.scene
        apply_preset(scene, load_preset(self.name))
        scene.frame_set(scene.frame_current)


class PinSky(SceneOperator):
    """Hold the clouds of this frame, whatever later happens to the keys before it"""

    bl_idname = "weather_cycle.pin_sky"
    bl_label = "Pin Sky"

    pin: props.BoolProperty(
        name="Pin", description="Off lets the clouds go", default=True, options={"SKIP_SAVE"}
    )

    def run(self, context: Any) -> None:
        (pin_sky if self.pin else unpin_sky)(context.scene)
