"""Putting a preset on a scene, and taking one from it."""

from collections.abc import Mapping

import numpy as np
from bpy.types import FCurve, Scene

from ...core.control import Value
from ...core.controls import CONTROLS, OF_THE_SCENE, labels_of
from ...core.presets.modes import idle_controls
from ...core.presets.reader import Keys, Preset, check_calendar
from ...core.timeline.clock import nearest_date
from ..blender.frames import keyed_range
from ..timeline.cues import OF_TIME
from ..timeline.keys import action_curves, clear_animation, control_curves, set_keys
from ..timeline.takeover import as_given
from .own_keys import note_story_keys, overruled_by
from .sun_side import values_for

_DATE_AND_PLACE = {"year", "month", "day", "latitude", "longitude", "north", "time_zone"}


def apply_preset(scene: Scene, preset: Preset) -> list[str]:
    """Replace the values and animation of the controls that the preset names, and no others.

    A Preset is checked as it loads, so nothing is refused half way. Returns notes.
    """
    overruled = overruled_by(scene, preset)
    story_defaults = {"lag": 0.0, "start_frame": keyed_range(scene)[0]} if preset.is_story else {}
    hold_controls(scene, {**story_defaults, **values_for(scene, preset, scene.camera)})
    for control, keys in preset.keys.items():
        stretch_keys(scene, control, keys)
    note_story_keys(scene, preset)
    return [f"{preset.title} overrules your keys on {labels_of(overruled)}."] if overruled else []


def show_preset(scene: Scene, preset: Preset) -> list[str]:
    notes = apply_preset(scene, preset)
    scene.weather_cycle.last_preset = preset.name
    scene.frame_set(scene.frame_current)
    return notes


def capture_preset(scene: Scene, title: str, with_keys: bool, with_place: bool) -> Preset:
    """Every control that shapes the look, so that the preset does not depend on what it follows."""
    values = {name: getattr(scene.weather_cycle, name) for name in CONTROLS}
    values["day"] = nearest_date(values["year"], values["month"], values["day"]).day
    left_out = (
        OF_THE_SCENE | set(idle_controls(values)) | (set() if with_place else _DATE_AND_PLACE)
    )
    controls = {
        name: tuple(value) if isinstance(CONTROLS[name].default, tuple) else value
        for name, value in values.items()
        if name not in left_out and not CONTROLS[name].is_path
    }
    check_calendar(controls)
    curves = control_curves(action_curves(scene.animation_data)) if with_keys else {}
    keys = {
        name: _capture_keys(scene, name, curve)
        for name, curve in curves.items()
        if type(controls.get(name)) in (int, float) and scene.frame_end > scene.frame_start
    }
    return Preset(title, title, "", {n: v for n, v in controls.items() if n not in keys}, keys)


def _capture_keys(scene: Scene, name: str, curve: FCurve) -> Keys:
    (first, last), control = keyed_range(scene), CONTROLS[name]
    frames: set[float] = {first, last}
    held = False
    for key in curve.keyframe_points:
        frames |= {key.co.x - 1, key.co.x} if held else {key.co.x}  # a step stays a step
        held = key.interpolation == "CONSTANT"
    return tuple(
        (
            (frame - first) / (last - first),
            type(control.default)(np.clip(curve.evaluate(frame), *control.limits)),  # type: ignore[misc]
        )
        for frame in sorted(frames)
        if first <= frame <= last
    )


def hold_controls(scene: Scene, values: Mapping[str, Value]) -> None:
    """Give each control one value for the whole shot."""
    with as_given:
        for control, value in values.items():
            clear_animation(scene, control)
            setattr(scene.weather_cycle, control, value)


def stretch_keys(scene: Scene, control: str, keys: Keys) -> None:
    """Key the control so that position 0 is the scene's first frame and 1 its last."""
    first, last = keyed_range(scene)
    if scene.frame_start == scene.frame_end:  # a shot of one frame shows the opening
        keys = keys[:1]
    set_keys(
        scene,
        control,
        [(first + position * (last - first), value) for position, value in keys],
        interpolation="LINEAR" if control in OF_TIME else "BEZIER",
    )
