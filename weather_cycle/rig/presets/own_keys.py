"""The user's own keys, which nothing may overrule without a word."""

from collections import defaultdict
from dataclasses import replace

from bpy.types import Scene

from ...core.controls import CONTROLS
from ...core.presets.modes import controls_under, idle_controls
from ...core.presets.reader import Preset
from ..timeline.curves import lasting_fingerprint
from ..timeline.keys import all_curves, control_curves
from ..timeline.live import look_of

_WRITTEN = "preset_keys"  # among the controls: the fingerprint of each curve that a story keyed


def note_story_keys(scene: Scene, preset: Preset) -> None:
    """Until the user edits them, the next preset may replace these unasked."""
    curves, written = control_curves(all_curves(scene)), scene.weather_cycle.get(_WRITTEN, {})
    if preset.keys:
        fresh = {name: str(lasting_fingerprint(curves[name])) for name in preset.keys}
        scene.weather_cycle[_WRITTEN] = dict(written) | fresh


def keyed_by_the_user(scene: Scene) -> list[str]:
    curves, written = control_curves(all_curves(scene)), scene.weather_cycle.get(_WRITTEN, {})
    keyed = (name for name in CONTROLS if name in curves)
    return [name for name in keyed if written.get(name) != str(lasting_fingerprint(curves[name]))]


def idle_keys(scene: Scene) -> dict[str, list[str]]:
    """Keyed controls that do nothing, by the mode that is at fault."""
    look, found = look_of(scene), defaultdict(list)
    idle, keyed = idle_controls(look), keyed_by_the_user(scene)
    for name in keyed:
        if name in idle and idle[name] not in keyed:  # a keyed switch may wake it at another frame
            found[idle[name]].append(name)
    return found


def overruled_by(scene: Scene, preset: Preset) -> list[str]:
    """The keyed controls that it would replace, or put out of use."""
    touched = {*preset.controls, *preset.keys, *_put_out_of_use(scene, preset)}
    return [name for name in keyed_by_the_user(scene) if name in touched]


def sparing_keys(scene: Scene, preset: Preset) -> Preset:
    """The preset, without whatever would overrule the user's keys."""
    spared = set(overruled_by(scene, preset))
    for name, mode in _put_out_of_use(scene, preset).items():
        if name in spared:
            spared |= {mode, *controls_under(mode)}
    return replace(
        preset,
        controls={name: value for name, value in preset.controls.items() if name not in spared},
        keys={name: keys for name, keys in preset.keys.items() if name not in spared},
    )


def _put_out_of_use(scene: Scene, preset: Preset) -> dict[str, str]:
    before, after = (idle_controls({**look_of(scene), **each}) for each in ({}, preset.controls))
    return {name: mode for name, mode in after.items() if name not in before}
