"""Each scene's Timeline, rebuilt only when the fingerprint of its controls changes."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, fields

import numpy as np
from bpy.types import FCurve, Scene
from idprop.types import IDPropertyGroup

from ...core.clouds.cells import Cell
from ...core.controls import CONTROLS, check_finite
from ...core.lightning.strikes import PlacedStrike
from ...core.scene.stage import to_compass
from ...core.shots.edit import EditedTimeline, Shot
from ...core.timeline.cues import Cue
from ...core.timeline.direction import directed_timeline
from ...core.timeline.history import TRACKED, Settings, SkyPin
from ...core.timeline.timeline import Timeline
from ...core.timeline.tracks import Keys, Steady, Track, sampled, value_at
from ..blender.typed import ControlGroup, StrikeGroup
from ..clouds.cells import stored_cells
from ..scene.stage import fps_of, meters_per_unit
from ..shots.looks import edit_of
from .cues import cues_of
from .curves import read_curve
from .keys import action_curves, control_curves
from .samples import STORE, indirect_controls

_PLAIN_SETTINGS = [each.name for each in fields(Settings) if each.name in CONTROLS]


@dataclass
class _Memory:
    timelines: dict[int, tuple[Hashable, Timeline]] = field(default_factory=dict)  # by shot
    # Keyed sliders that were dragged and not keyed, each with the fingerprint of its keys then.
    dragged: dict[str, Hashable] = field(default_factory=dict)
    # Driven controls whose samples are out of date, each with its value now.
    overruling: dict[str, float] = field(default_factory=dict)
    cells: tuple[Cell, ...] | None = None  # storm cells that are not where they were followed to
    is_new: bool = False  # a Timeline has been made since `has_new_timeline` last asked


_memories: dict[int, _Memory] = {}


def forget_timelines() -> None:
    _memories.clear()


def has_new_timeline(scene: Scene) -> bool:
    memory = _memory(scene)
    is_new, memory.is_new = memory.is_new, False
    return is_new


def note_drag(scene: Scene, control: str) -> None:
    """Like Blender, show a dragged value in place of the keyed one until the frame changes."""
    curve = control_curves(action_curves(scene.animation_data)).get(control)
    if curve:
        _memory(scene).dragged[control] = read_curve(curve)[0]


def forget_drags(scene: Scene) -> None:
    _memory(scene).dragged.clear()


def overrule_samples(
    scene: Scene, values: dict[str, float], cells: tuple[Cell, ...] | None
) -> None:
    """These hold for the whole history, until it is sampled again."""
    _memory(scene).overruling, _memory(scene).cells = values, cells


def keyed_timeline(scene: Scene) -> Timeline:
    """As a render has it: with no slider dragged off its keys."""
    memory = _memory(scene)
    dragged, memory.dragged = memory.dragged, {}
    try:
        return timeline_of(scene, scene.weather_cycle)
    finally:
        memory.dragged = dragged


def timeline_of(
    scene: Scene, controls: ControlGroup, edit: Sequence[Shot] = (), cues: Sequence[Cue] = ()
) -> Timeline:
    """`controls` is the scene's property group, evaluated if a depsgraph is at hand."""
    edit, cues = edit or edit_of(scene), cues or cues_of(scene)
    parts = [(shot.frame, _timeline_of(scene, controls, shot, cues)) for shot in edit]
    return EditedTimeline(parts) if len(parts) > 1 else parts[0][1]


class _InShot:
    """The controls, as one shot has them."""

    def __init__(self, controls: ControlGroup, shot: Shot) -> None:
        vars(self).update(shot.values, _controls=controls)

    def __getattr__(self, name: str) -> object:
        return getattr(vars(self)["_controls"], name)


def _timeline_of(scene: Scene, controls: ControlGroup, shot: Shot, cues: Sequence[Cue]) -> Timeline:
    memory, controls = _memory(scene), _InShot(controls, shot) if shot.values else controls
    curves = control_curves(action_curves(scene.animation_data))
    indirect = indirect_controls(scene)
    store = scene.get(STORE)
    marks: list[Hashable] = []
    moving: dict[str, Track] = {}
    for name in TRACKED:
        mark: Hashable = getattr(controls, name)
        if name in indirect:
            if name in memory.overruling:
                mark, moving[name] = memory.overruling[name], Steady(memory.overruling[name])
            elif store and name in store["values"]:
                mark, moving[name] = store["checksum"], _stored_track(store, name)
        elif name in curves and not curves[name].is_empty:
            mark, moving[name] = _keyed_track(scene, memory, name, curves[name])
        marks.append(mark)

    pin = None
    if "sky_pin" in curves and curves["sky_pin"].keyframe_points:
        pin = SkyPin(curves["sky_pin"].keyframe_points[0].co.x, *controls.pinned_sky)
    cells = stored_cells(scene) if memory.cells is None else memory.cells
    own_cells = (each for each in cells if each.shot in (0, shot.number))
    settings = Settings(
        fps=fps_of(scene),
        sky_pin=pin,
        storm_cells=tuple(each._replace(north=controls.north) for each in own_cells),
        placed_strikes=tuple(_placed(scene, controls, each) for each in controls.strikes),
        **{name: getattr(controls, name) for name in _PLAIN_SETTINGS},
    )
    direction = (controls.climate, cues)
    fingerprint = (settings, tuple(marks), store and store["start"], direction)
    known = memory.timelines.get(shot.number)
    if not known or known[0] != fingerprint:
        steady = {name: Steady(getattr(controls, name)) for name in TRACKED}
        _check_numbers(controls, steady | moving, direction[1])
        known = fingerprint, directed_timeline(settings, steady | moving, *direction)
        memory.timelines[shot.number], memory.is_new = known, True
    return known[1]


def _check_numbers(controls: ControlGroup, tracks: dict[str, Track], cues: Sequence[Cue]) -> None:
    for name, track in tracks.items():
        keys = track.points.ravel() if isinstance(track, Keys) else track(np.zeros(1))
        check_finite(name, keys.sum())
    for name in ("initial_wetness", "initial_puddles", "initial_snow", "meters_per_unit"):
        check_finite(name, getattr(controls, name))
    check_finite("site", *controls.site)
    for strike in controls.strikes:
        check_finite("A strike's location", *strike.location)
    for cue in cues:
        numbers = [value for _, value in cue.values if isinstance(value, float)]
        check_finite(f"A value of the cue at frame {cue.frame}", cue.length_frames, *numbers)


def _placed(scene: Scene, controls: ControlGroup, strike: StrikeGroup) -> PlacedStrike:
    from_site_m = (np.array(strike.location) - controls.site) * meters_per_unit(scene)
    return PlacedStrike(strike.frame, *to_compass(from_site_m, controls.north).tolist())


def _memory(scene: Scene) -> _Memory:
    return _memories.setdefault(scene.session_uid, _Memory())


def _stored_track(store: IDPropertyGroup, name: str) -> Track:
    return sampled(store["start"], np.array(store["values"][name]))


def _keyed_track(scene: Scene, memory: _Memory, name: str, curve: FCurve) -> tuple[Hashable, Track]:
    mark, track = read_curve(curve)
    if memory.dragged.get(name) != mark:
        return mark, track
    shift = getattr(scene.weather_cycle, name) - value_at(track, scene.frame_current_final)
    return (mark, shift), lambda frames: track(frames) + shift
