"""Keeping the channels in step with the controls."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from bpy.types import Depsgraph, FCurve, Scene

from ...core.channels import CHANNELS, SLOTS, by_channel, channel_numbers
from ...core.controls import COLORS, CONTROLS, check_finite
from ...core.errors import InputError
from ...core.scene.stage import Look, Stage
from ...core.shots.edit import Shot, shot_at
from ...core.state import State
from ...core.styles import uniforms
from ...core.timeline.cues import Cue, cued_look
from ...core.timeline.timeline import Timeline
from ..blender.typed import ControlGroup
from ..camera.lens import with_lens_rain
from ..camera.lookahead import Values, forget_forecast
from ..clouds.cells import overruling_cells
from ..lifecycle.feature import Feature, Update
from ..lifecycle.status import is_live
from ..scene.stage import stage_of
from ..shots.looks import edit_on_screen
from .cache import overrule_samples, timeline_of
from .cues import cues_of
from .keys import action_curves, control_curves
from .samples import overruling_values
from .takeover import frame_on_screen, note_screen

_NUMBERS = [name for name, control in CONTROLS.items() if isinstance(control.default, float)]
_BEHIND = SLOTS["stage.is_behind"]
_read_controls = attrgetter(*CONTROLS)


class Direction(NamedTuple):
    """All that has a say over the sliders."""

    timeline: Timeline
    cues: Sequence[Cue]
    edit: Sequence[Shot]

    def over(self, look: Look, stage: Stage, frame: float) -> tuple[Look, Stage]:
        shot = shot_at(self.edit, frame)
        look = cued_look({**look, **shot.values}, self.cues, frame)
        return look, stage.in_shot(shot.number, look["north"])


def direction_on_screen(scene: Scene, controls: ControlGroup) -> Direction:
    edit, cues = edit_on_screen(scene), cues_of(scene)
    return Direction(timeline_of(scene, controls, edit, cues), cues, edit)


def current_state(scene: Scene) -> State:
    timeline = timeline_of(scene, scene.weather_cycle, edit_on_screen(scene))
    return timeline.state(scene.frame_current_final)


def write_channels(scene: Scene, depsgraph: Depsgraph | None = None) -> None:
    """In a render only the depsgraph's copy of the scene has this frame's values."""
    shown = scene.evaluated_get(depsgraph) if depsgraph else scene
    forget_forecast()
    if depsgraph:
        overrule_samples(scene, overruling_values(scene, shown), overruling_cells(scene, depsgraph))
    look, frame, changed = look_of(shown), shown.frame_current_final, False
    direction = direction_on_screen(scene, shown.weather_cycle)
    values_now = _values(scene, direction, look, stage_of(shown, depsgraph), frame)
    note_screen(scene, {**look, **shot_at(direction.edit, frame).values}, direction.timeline, frame)
    for name, values in values_now.items():
        channel = scene.get(name)
        if channel is None:
            scene[name] = values
            scene.update_tag()
        elif channel.to_list() != values:
            channel[:] = values  # in place: drivers hold pointers to it
        else:
            continue
        changed = True
    if changed:
        _have_read_again(scene)


def mark_behind(scene: Scene, is_behind: bool) -> None:
    """Blender evaluates a new frame before and after its handlers. This makes the first brief."""
    channel = scene.get(_BEHIND.channel)
    if channel is not None and channel[_BEHIND.start] != is_behind:
        channel[_BEHIND.start] = float(is_behind)
        _have_read_again(scene)


def is_written(scene: Scene) -> bool:
    """Whether the channels are already those of its frame, as when a still is rendered."""
    return frame_on_screen(scene) == scene.frame_current_final


def _have_read_again(scene: Scene) -> None:
    """Setting any property does it. `update_tag` would also outdate the rigid body cache."""
    scene.render.use_lock_interface = scene.render.use_lock_interface


def look_of(scene: Scene) -> dict[str, Any]:
    return dict(zip(CONTROLS, _read_controls(scene.weather_cycle), strict=True))


def check_controls(scene: Scene) -> None:
    """Refuse what no frame could be worked out from."""
    _check_look(look_of(scene))
    stage_of(scene)
    current_state(scene)


def channels_at(
    scene: Scene, direction: Direction, look: Look, stage: Stage, frame: float
) -> list[float]:
    timeline, (look, stage) = direction.timeline, direction.over(look, stage, frame)
    _check_look(look)
    if look["camera_effects"] and look["lens_drops"]:
        stage = with_lens_rain(stage, scene, timeline, frame)
    return channel_numbers(uniforms(timeline.state(frame), look, stage))


def keyed_look(scene: Scene) -> Callable[[float], Look]:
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


def _values(scene: Scene, direction: Direction, look: Look, stage: Stage, frame: float) -> Values:
    return by_channel(channels_at(scene, direction, look, stage, frame))


def forecast(scene: Scene, frame: float) -> Values | None:
    """The channels at a frame that Blender has not yet evaluated the scene for."""
    if is_live(scene):
        with suppress(InputError):
            direction = direction_on_screen(scene, scene.weather_cycle)
            return _values(scene, direction, keyed_look(scene)(frame), stage_of(scene), frame)
    return None


def _keyed_value(name: str, value: Any, curve: FCurve, frame: float) -> Any:
    control = CONTROLS[name]
    if curve.is_empty or isinstance(control.default, str):
        return value
    keyed = min(max(curve.evaluate(frame), control.limits[0]), control.limits[1])
    if isinstance(control.default, tuple):
        return [keyed if n == curve.array_index else part for n, part in enumerate(value)]
    return type(value)(keyed)


def _check_look(look: Look) -> None:
    if math.isnan(sum(look[name] for name in _NUMBERS) + sum(sum(look[name]) for name in COLORS)):
        for name in (*_NUMBERS, *COLORS):
            check_finite(name, *np.ravel(look[name]))


def _fit(update: Update) -> None:
    overrule_samples(update.scene, {}, None)
    write_channels(update.scene)


def _delete_channels(scene: Scene) -> None:
    for name in CHANNELS:
        scene.pop(name, None)


FEATURE = Feature(
    check=lambda update: check_controls(update.scene), fit=_fit, remove=_delete_channels
)
