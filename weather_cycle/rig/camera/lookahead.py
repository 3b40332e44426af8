"""Keeping the compositor on the frame that is being rendered.

A render evaluates the compositor's drivers before any handler has heard of the new frame, so the
channels still hold the last one. Each driver therefore adds a read-only property, worked out on
demand: the step from the channel to its value at this frame. It is 0 once the channels are right,
as baked ones always are.
"""

import threading
from collections.abc import Callable
from typing import TypeAlias

import bpy
from bpy.types import Scene

from ...core.camera.lens import LENS_CHANNELS
from ...core.channels import SLOTS
from ...nodes.camera.inputs import LOOKAHEAD_SUFFIX

Values: TypeAlias = dict[str, list[float]]
Forecast: TypeAlias = Callable[[Scene, float], Values | None]

_STAMP = SLOTS["lens.frame"]
_NO_STEP = [0.0] * 4
_lock = threading.Lock()  # drivers run on several threads
_latest: dict[tuple[int, float], Values | None] = {}


def add_lookahead(forecast: Forecast) -> None:
    """`forecast` gives an original scene's channels at a frame."""
    for channel in LENS_CHANNELS:
        getter = _getter(forecast, channel)
        step = bpy.props.FloatVectorProperty(size=4, get=getter, options={"HIDDEN"})
        setattr(Scene, channel + LOOKAHEAD_SUFFIX, step)


def remove_lookahead() -> None:
    for channel in LENS_CHANNELS:
        delattr(Scene, channel + LOOKAHEAD_SUFFIX)
    forget_forecast()


def forget_forecast() -> None:
    _latest.clear()


def _getter(forecast: Forecast, channel: str) -> Callable[[Scene], list[float]]:
    return lambda scene: _step(forecast, channel, scene)  # Blender refuses a partial


def _step(forecast: Forecast, channel: str, scene: Scene) -> list[float]:
    stamps, frame = scene.get(_STAMP.channel), scene.frame_current_final
    if stamps is None or stamps[_STAMP.start] == frame or not scene.weather_cycle.camera_effects:
        return _NO_STEP
    with _lock:
        key = (scene.original.session_uid, frame)
        if key in _latest:
            values = _latest[key]
        else:
            _latest.clear()
            values = _latest[key] = forecast(scene.original, frame)
    if values is None:
        return _NO_STEP
    return [new - old for new, old in zip(values[channel], scene[channel], strict=True)]
