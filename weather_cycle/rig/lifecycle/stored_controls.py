"""Writing every control into the file, so that a later default cannot change a saved shot."""

from collections.abc import Mapping

from bpy.types import Scene

from ...core.controls import CONTROLS
from ..blender.typed import CueGroup
from .feature import Feature, Update

_FILLED = "weather_cycle_filled"  # on a scene: the controls that we set, and the user has not
_NUMBERS_AND_CHOICES = frozenset({"BOOLEAN", "INT", "FLOAT", "ENUM"})


def fill_in(scene: Scene, values: Mapping[str, object]) -> None:
    """Store these values in the controls that have none."""
    controls = scene.weather_cycle
    if unset := [name for name in values if not controls.is_property_set(name)]:
        filled = _filled(scene)
        for name in unset:
            setattr(controls, name, values[name])
        scene[_FILLED] = " ".join(sorted({*filled, *unset}))


def note_choice(scene: Scene, control: str) -> None:
    if control in (filled := _filled(scene)):
        scene[_FILLED] = " ".join(name for name in filled if name != control)


def is_chosen(scene: Scene, control: str) -> bool:
    return bool(scene.weather_cycle.is_property_set(control)) and control not in _filled(scene)


def store_cue(cue: CueGroup, values: Mapping[str, object]) -> None:
    for name, value in values.items():
        if not cue.is_property_set(name):
            setattr(cue, name, value)


def _filled(scene: Scene) -> list[str]:
    return str(scene.get(_FILLED, "")).split()


def _store(update: Update) -> None:
    controls = update.scene.weather_cycle
    names = (*CONTROLS, "cloud_image_mode")
    fill_in(update.scene, {name: getattr(controls, name) for name in names})
    for cue in controls.cues:
        own = [each for each in cue.bl_rna.properties if each.type in _NUMBERS_AND_CHOICES]
        store_cue(cue, {each.identifier: getattr(cue, each.identifier) for each in own})


def _forget(scene: Scene) -> None:
    """What the user chose stays."""
    for name in _filled(scene):
        scene.weather_cycle.property_unset(name)
    scene.pop(_FILLED, None)


FEATURE = Feature(fit=_store, remove=_forget)
