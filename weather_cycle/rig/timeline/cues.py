"""A scene's cues, as the timeline reads them."""

from typing import Any

from bpy.types import Scene

from ...core.controls import CONTROLS
from ...core.errors import InputError
from ...core.presets.reader import Preset
from ...core.timeline.cues import GROUND_AT_A_CUT, Cue
from ..blender.typed import CueGroup
from ..presets.files import find_preset
from ..scene.stage import fps_of

_LOOK = "look"  # a copy of the preset's values, so that the .blend needs no preset file


def cues_of(scene: Scene) -> tuple[Cue, ...]:
    fps = fps_of(scene)
    found = [
        Cue(frame, cue.seconds * fps, values)
        for cue in scene.weather_cycle.cues
        if cue.enabled and (bool(values := _values(cue)) or cue.releases)
        for frame in firing_frames(scene, cue)
    ]
    return tuple(sorted(found, key=lambda cue: cue.frame))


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
    cue.pop(_LOOK, None)
    cue.pop("problem", None)
    if not cue.preset:
        return
    try:
        controls = look_for_cue(cue.preset).controls
    except InputError as error:
        cue["problem"] = str(error)
        return
    cue[_LOOK] = {
        name: value
        for name, value in controls.items()
        if CONTROLS[name].keyable or name in GROUND_AT_A_CUT
    }


def cue_problem(scene: Scene, cue: CueGroup) -> str | None:
    if not cue.enabled:
        return None
    if cue.trigger == "MARKER" and not firing_frames(scene, cue):
        return f"There is no marker {cue.marker!r}." if cue.marker else "It has no marker."
    if cue.trigger == "ZONE" and not cue.zone:
        return "It has no box."
    problem: str | None = None if cue.releases else cue.get("problem")
    return problem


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
    return tuple((name, tuple(v) if isinstance(v, list) else v) for name, v in values.items())
