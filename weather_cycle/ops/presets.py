"""Operators that apply, open and save presets."""

from pathlib import Path
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Event
from bpy_extras.io_utils import ExportHelper, ImportHelper

from ..core.presets.writer import save_preset
from ..rig.presets.apply import capture_preset, show_preset
from ..rig.presets.files import find_preset, user_folder
from .base import SceneOperator


class ApplyPreset(SceneOperator):
    """Set the controls from a preset. A story is keyed over the frame range"""

    bl_idname = "weather_cycle.apply_preset"
    bl_label = "Apply Preset"

    name: props.StringProperty(name="Preset", description="A preset's name, or a TOML file")

    def run(self, context: Context) -> None:
        show_preset(context.scene, find_preset(self.name))


class OpenPreset(SceneOperator, ImportHelper):  # type: ignore[misc]
    """Apply a preset from a TOML file"""

    bl_idname = "weather_cycle.open_preset"
    bl_label = "Open Preset"

    filter_glob: props.StringProperty(default="*.toml", options={"HIDDEN"})

    def run(self, context: Context) -> None:
        show_preset(context.scene, find_preset(self.properties.filepath))


class SavePreset(SceneOperator, ExportHelper):
    """Save this look as a TOML file. Those in the folder that opens join the list"""

    bl_idname = "weather_cycle.save_preset"
    bl_label = "Save Preset"
    bl_options = {"REGISTER"}
    edits_the_file = False

    filename_ext = ".toml"
    filter_glob: props.StringProperty(default="*.toml", options={"HIDDEN"})
    with_keys: props.BoolProperty(
        name="As a Story",
        description="Save the keys over the frame range too. Off saves this frame's look",
    )
    with_place: props.BoolProperty(name="Date and Place", description="Save those as well")

    def invoke(self, context: Context, event: Event) -> Any:
        user_folder().mkdir(parents=True, exist_ok=True)
        self.filepath = str(user_folder() / "My Look.toml")
        return super().invoke(context, event)

    def run(self, context: Context) -> list[str]:
        path = Path(bpy.path.ensure_ext(bpy.path.abspath(self.filepath), ".toml"))
        preset = capture_preset(context.scene, path.stem, self.with_keys, self.with_place)
        save_preset(preset, path)
        return [f"Saved {path}."]


OPERATORS = (ApplyPreset, OpenPreset, SavePreset)
