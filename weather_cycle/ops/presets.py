"""Operators that apply, open and save presets."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Event, Scene
from bpy_extras.io_utils import ExportHelper, ImportHelper

from ..core.controls import labels_of
from ..core.errors import InputError
from ..core.presets.reader import Preset
from ..core.presets.time_of_day import in_time_mode
from ..core.presets.writer import save_preset
from ..rig.presets.apply import capture_preset, show_preset
from ..rig.presets.files import find_preset, user_folder
from ..rig.presets.own_keys import overruled_by, sparing_keys
from ..rig.timeline.live import look_of
from .base import Outcome, SceneOperator

_KEEP_KEYS: dict[str, Any] = {
    "name": "Keep My Keys",
    "description": "Leave alone whatever you have keyed or driven",
    "options": {"SKIP_SAVE"},
}
_KEEP_TIME_MODE: dict[str, Any] = {
    "name": "Keep Time Mode",
    "description": "Give its time of day in the control that the scene uses, Hour or Cycle",
    "options": {"SKIP_SAVE"},
}


def _fitted(scene: Scene, name: str, options: Any) -> Preset:
    preset = find_preset(name)
    return in_time_mode(preset, look_of(scene)) if options.keep_time_mode else preset


def _show(scene: Scene, name: str, options: Any) -> list[str]:
    preset = _fitted(scene, name, options)
    return show_preset(scene, sparing_keys(scene, preset) if options.keep_keys else preset)


class ApplyPreset(SceneOperator):
    """Set the controls from a preset. A story is keyed over the frame range"""

    bl_idname = "weather_cycle.apply_preset"
    bl_label = "Apply Preset"

    name: props.StringProperty(name="Name", description="A preset's name, or a TOML file")
    keep_keys: props.BoolProperty(**_KEEP_KEYS)
    keep_time_mode: props.BoolProperty(**_KEEP_TIME_MODE)

    def invoke(self, context: Context, _event: Event) -> Outcome:
        with suppress(InputError):  # `execute` reports it
            preset = _fitted(context.scene, self.name, self)
            if keyed := overruled_by(context.scene, preset):
                self.keep_keys, self._keyed = True, labels_of(keyed)
                return context.window_manager.invoke_props_dialog(self, title=preset.title)
        return self.execute(context)

    def draw(self, _context: Context) -> None:
        if keyed := getattr(self, "_keyed", ""):
            self.layout.label(text=f"You have keyed {keyed}.", icon="KEY_HLT")
        self.layout.prop(self, "keep_keys")

    def run(self, context: Context) -> list[str]:
        return _show(context.scene, self.name, self)


class OpenPreset(SceneOperator, ImportHelper):
    """Apply a preset from a TOML file"""

    bl_idname = "weather_cycle.open_preset"
    bl_label = "Open Preset"

    filter_glob: props.StringProperty(default="*.toml", options={"HIDDEN"})
    keep_keys: props.BoolProperty(**_KEEP_KEYS)
    keep_time_mode: props.BoolProperty(**_KEEP_TIME_MODE)

    def invoke(self, context: Context, event: Event) -> Any:
        self.keep_keys = self.keep_time_mode = True
        return super().invoke(context, event)

    def run(self, context: Context) -> list[str]:
        return _show(context.scene, self.properties.filepath, self)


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
