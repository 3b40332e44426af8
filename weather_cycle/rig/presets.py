"""Putting a preset on a scene."""

from collections.abc import Mapping

import bpy

from ..core.controls import Value
from ..core.presets import Keys, Preset
from .keys import clear_animation, set_keys

_STEADY_CONTROLS = ("hour", "cycle")  # an easing sun looks wrong


def apply_preset(scene: bpy.types.Scene, preset: Preset) -> None:
    """Replace the values and animation of the controls that the preset names, and no others.

    A Preset is checked as it loads, so nothing is refused half way.
    """
    story_defaults = {"lag": 0.0, "start_frame": scene.frame_start} if preset.is_story else {}
    hold_controls(scene, {**story_defaults, **preset.controls})
    for control, keys in preset.keys.items():
        stretch_keys(scene, control, keys)


def hold_controls(scene: bpy.types.Scene, values: Mapping[str, Value]) -> None:
    """Give each control one value for the whole shot."""
    for control, value in values.items():
        clear_animation(scene, control)
        setattr(scene.weather_cycle, control, value)  # type: ignore[attr-defined]


def stretch_keys(scene: bpy.types.Scene, control: str, keys: Keys) -> None:
    """Key the control so that position 0 is the scene's first frame and 1 its last."""
    span_frames = scene.frame_end - scene.frame_start
    if span_frames == 0:  # a shot of one frame shows the opening
        keys = keys[:1]
    set_keys(
        scene,
        control,
        [(scene.frame_start + position * span_frames, value) for position, value in keys],
        interpolation="LINEAR" if control in _STEADY_CONTROLS else "BEZIER",
    )
