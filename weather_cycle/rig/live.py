"""Keeping the channels in step with the controls."""

from contextlib import suppress
from operator import attrgetter
from typing import Any

import bpy
from bpy.app.handlers import persistent

from ..core.channels import CHANNELS, channel_values, picture
from ..core.controls import CONTROLS
from ..core.errors import InputError
from ..core.state import State
from ..core.version import FORMAT_VERSION
from .stage import stage_of
from .timelines import forget_drags, forget_timelines, note_drag, timeline_of

_read_controls = attrgetter(*CONTROLS)


def current_state(scene: Any) -> State:
    return timeline_of(scene, scene.weather_cycle).state(scene.frame_current_final)


def write_channels(scene: Any, depsgraph: Any = None) -> None:
    """In a render only the depsgraph's copy of the scene has this frame's values."""
    shown = scene.evaluated_get(depsgraph) if depsgraph else scene
    controls = shown.weather_cycle
    state = timeline_of(scene, controls).state(shown.frame_current_final)
    look = dict(zip(CONTROLS, _read_controls(controls), strict=True))
    changed = False
    for name, values in channel_values(picture(state, look, stage_of(shown))).items():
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


def delete_channels(scene: Any) -> None:
    for name in CHANNELS:
        scene.pop(name, None)


def control_changed(scene: Any, control: str) -> None:
    note_drag(scene, control)
    _follow(scene)


def _follow(scene: Any, depsgraph: Any = None) -> None:
    if 0 < scene.weather_cycle.format_version <= FORMAT_VERSION:
        with suppress(InputError):  # a mistyped time zone: the panel names it, the sky stays
            write_channels(scene, depsgraph)


@persistent  # type: ignore[untyped-decorator]
def _on_frame(scene: Any, depsgraph: Any) -> None:
    forget_drags(scene)
    _follow(scene, depsgraph)


@persistent  # type: ignore[untyped-decorator]
def _on_edit(scene: Any, depsgraph: Any) -> None:
    _follow(scene, depsgraph)


@persistent  # type: ignore[untyped-decorator]
def _on_data_replaced(*_: Any) -> None:
    forget_timelines()


_HANDLERS = {
    "frame_change_post": _on_frame,
    "depsgraph_update_post": _on_edit,
    "load_pre": _on_data_replaced,
    "undo_pre": _on_data_replaced,
    "redo_pre": _on_data_replaced,
}


def add_handlers() -> None:
    for event, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, event).append(handler)


def remove_handlers() -> None:
    for event, handler in _HANDLERS.items():
        with suppress(ValueError):
            getattr(bpy.app.handlers, event).remove(handler)
    forget_timelines()
