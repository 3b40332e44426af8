"""A scene's cues, as the timeline reads them."""

from typing import Any

from bpy.types import Scene

from ...core.controls import COLORS
from ...core.errors import InputError
from ...core.presets.reader import Preset
from ...core.timeline.cues import Cue, is_cued
from ..blender.frames import keyed_frame
from ..blender.typed import CueGroup
from ..presets.files import find_preset
from ..presets.sun_side import values_for
from ..scene.stage import fps_of

_LOOK = "look"  # a copy of the preset's values, so that the .blend needs no preset file
_IDLE = "idle"  # those of its values that no cue can change
_BY_CONVERSION = ("time_mode", "weather_mode", "climate")
OF_TIME = frozenset({"hour", "cycle"})
OF_WEATHER = frozenset({"weather", "cloud_cover", "precipitation_mm_h"})


def cues_of(scene: Scene) -> tuple[Cue, ...]:
    fps = fps_of(scene)
    found = [
        Cue(frame, cue.seconds * fps, values)
        for cue in scene.weather_cycle.cues
        if cue.enabled and (bool(values := _values(cue)) or cue.releases)
        for frame in firing_frames(scene, cue)
    ]
    return tuple(sorted(found, key=lambda cue: cue.frame))


def cue_in_charge(scene: Scene, names: frozenset[str]) -> CueGroup | None:
    """The one that last set any of these controls, unless they have been handed back."""
    fired = [
        (frame, place)
        for place, cue in enumerate(scene.weather_cycle.cues)
        if cue.enabled and (cue.releases or not names.isdisjoint(dict(_values(cue))))
        for frame in firing_frames(scene, cue)
        if frame <= keyed_frame(scene)
    ]
    last = scene.weather_cycle.cues[max(fired)[1]] if fired else None
    return None if last is None or last.releases else last


def firing_frames(scene: Scene, cue: CueGroup) -> list[int]:
    if cue.trigger == "MARKER":
        return [marker.frame for marker in scene.timeline_markers if marker.name == cue.marker]
    if cue.trigger == "ZONE":
        return list(cue.get("entries", ())) if cue.zone else []
    return [cue.frame]


def look_for_cue(name: str) -> Preset:
    preset = find_preset(name)
    if preset.is_story:
        raise InputError(f"{preset.title} is a story, and a cue goes to one look.")
    return preset


def copy_preset(cue: CueGroup) -> None:
    for record in (_LOOK, _IDLE, "problem"):
        cue.pop(record, None)
    if not cue.preset:
        return
    scene = cue.id_data
    markers = (each for each in scene.timeline_markers if each.name == cue.marker and each.camera)
    try:
        camera = next((each.camera for each in markers), scene.camera)
        controls = values_for(scene, look_for_cue(cue.preset), camera)
    except InputError as error:
        cue["problem"] = str(error)
        return
    cued = {name: value for name, value in controls.items() if is_cued(name)}
    cue[_LOOK] = cued
    cue[_IDLE] = {n: v for n, v in controls.items() if n not in cued and n not in _BY_CONVERSION}


def cue_problem(scene: Scene, cue: CueGroup) -> str | None:
    if not cue.enabled:
        return None
    if cue.trigger == "MARKER" and not firing_frames(scene, cue):
        return f"There is no marker {cue.marker!r}." if cue.marker else "It has no marker."
    if cue.trigger == "ZONE" and not cue.zone:
        return "It has no box."
    if cue.releases:
        return None
    idle = [n for n, v in cue.get(_IDLE, {}).items() if v != getattr(scene.weather_cycle, n)]
    unheeded = f"No cue can change {', '.join(idle)}: give the camera its own look." * bool(idle)
    return cue.get("problem") or unheeded or None


def _values(cue: CueGroup) -> tuple[tuple[str, Any], ...]:
    if cue.releases:
        return ()
    values = cue[_LOOK].to_dict() if _LOOK in cue else {}
    if cue.use_hour:
        values.pop("cycle", None)
        values["hour"] = cue.hour
    if cue.use_weather:
        for name in ("cloud_cover", "precipitation_mm_h", "thunder"):
            values.pop(name, None)
        values["weather"] = cue.weather
    for name in values.keys() & COLORS:
        values[name] = tuple(values[name])
    return tuple(values.items())
