"""Keeping the channels in step with the controls."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any

import bpy
from bpy.app.handlers import persistent

from ..core.channels import CHANNELS, by_channel, channel_numbers, picture
from ..core.controls import CONTROLS
from ..core.controls.camera import LUT_FILES
from ..core.cues import Cue, cued_look
from ..core.errors import InputError
from ..core.stage import Look, Stage
from ..core.state import State
from ..core.timeline import Timeline
from ..core.version import FORMAT_VERSION
from .catch_up import Values, add_catch_up, forget_forecast, remove_catch_up
from .compositor import fit_camera, view_has_changed
from .cues import cues_of
from .keys import action_curves, control_curves
from .lens import follow_lens, with_lens_rain
from .stage import stage_of
from .timelines import forget_drags, forget_timelines, note_drag, timeline_of

BAKE = "weather_cycle_bake"  # on a scene whose channels are keyed

_read_controls = attrgetter(*CONTROLS)


def current_state(scene: Any) -> State:
    return timeline_of(scene, scene.weather_cycle).state(scene.frame_current_final)


def is_baked(scene: Any) -> bool:
    return BAKE in scene


def write_channels(scene: Any, depsgraph: Any = None) -> None:
    """In a render only the depsgraph's copy of the scene has this frame's values."""
    if is_baked(scene):
        return
    shown = scene.evaluated_get(depsgraph) if depsgraph else scene
    forget_forecast()
    changed = False
    for name, values in _values(scene, shown, look_of(shown), shown.frame_current_final).items():
        channel = scene.get(name)
        if channel is None:
            scene[name] = values
        elif channel.to_list() != values:
            channel[:] = values  # in place: drivers hold pointers to it
        else:
            continue
        changed = True
    if changed:
        scene.update_tag()


def look_of(scene: Any) -> dict[str, Any]:
    return dict(zip(CONTROLS, _read_controls(scene.weather_cycle), strict=True))


def channels_at(
    scene: Any, timeline: Timeline, cues: Sequence[Cue], look: Look, stage: Stage, frame: float
) -> list[float]:
    look = cued_look(look, cues, frame)
    if look["camera_effects"] and look["lens_drops"]:
        stage = with_lens_rain(stage, scene, timeline, frame)
    return channel_numbers(picture(timeline.state(frame), look, stage))


def keyed_look(scene: Any) -> Callable[[float], Look]:
    """The controls at any frame, as far as plain keys move them."""
    held = look_of(scene)
    keyed = [
        (name, curve)
        for curve in action_curves(scene.animation_data)
        for name in control_curves([curve]).keys() & held.keys()
    ]

    def at(frame: float) -> Look:
        look = dict(held)
        for name, curve in keyed:
            look[name] = _keyed_value(name, look[name], curve, frame)
        return look

    return at


def _values(scene: Any, shown: Any, look: Look, frame: float) -> Values:
    timeline = timeline_of(scene, shown.weather_cycle)
    return by_channel(channels_at(scene, timeline, cues_of(scene), look, stage_of(shown), frame))


def _forecast(scene: Any, frame: float) -> Values | None:
    """The channels at a frame that Blender has not yet evaluated the scene for."""
    if _is_live(scene) and not is_baked(scene):
        with suppress(InputError):
            return _values(scene, scene, keyed_look(scene)(frame), frame)
    return None


def _keyed_value(name: str, value: Any, curve: Any, frame: float) -> Any:
    control = CONTROLS[name]
    if curve.is_empty or isinstance(control.default, str):
        return value
    keyed = min(max(curve.evaluate(frame), control.limits[0]), control.limits[1])
    if isinstance(control.default, tuple):
        return [keyed if n == curve.array_index else part for n, part in enumerate(value)]
    return type(value)(keyed)


def delete_channels(scene: Any) -> None:
    for name in CHANNELS:
        scene.pop(name, None)


def control_changed(scene: Any, control: str) -> None:
    note_drag(scene, control)
    if _is_live(scene) and (control == "camera_effects" or control in LUT_FILES):
        if control == "camera_effects":
            follow_lens(scene)
        with suppress(InputError):  # the panel shows it
            fit_camera(scene, reread=[control])
    _follow(scene)


def _is_live(scene: Any) -> bool:
    return bool(0 < scene.weather_cycle.format_version <= FORMAT_VERSION)


def _follow(scene: Any, depsgraph: Any = None) -> None:
    if _is_live(scene):
        with suppress(InputError):  # a mistyped time zone: the panel names it, the sky stays
            write_channels(scene, depsgraph)


@persistent  # type: ignore[untyped-decorator]
def _on_frame(scene: Any, depsgraph: Any) -> None:
    forget_drags(scene)
    _follow(scene, depsgraph)


@persistent  # type: ignore[untyped-decorator]
def _on_edit(scene: Any, depsgraph: Any) -> None:
    if _is_live(scene) and view_has_changed(scene):
        with suppress(InputError):
            fit_camera(scene)
    _follow(scene, depsgraph)


@persistent  # type: ignore[untyped-decorator]
def _on_data_replaced(*_: Any) -> None:
    forget_forecast()
    forget_timelines()


_HANDLERS = {
    "frame_change_post": _on_frame,
    "depsgraph_update_post": _on_edit,
    "load_pre": _on_data_replaced,
    "undo_pre": _on_data_replaced,
    "redo_pre": _on_data_replaced,
}


def add_handlers() -> None:
    add_catch_up(_forecast)
    for event, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, event).append(handler)


def remove_handlers() -> None:
    remove_catch_up()
    for event, handler in _HANDLERS.items():
        with suppress(ValueError):
            getattr(bpy.app.handlers, event).remove(handler)
    forget_timelines()
