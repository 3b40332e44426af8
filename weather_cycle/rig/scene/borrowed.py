"""The user's settings and sun lamps that Set Up changes, and Remove puts back."""

from collections.abc import Mapping, Set
from operator import attrgetter

import bpy
from bpy.types import ID, Object, Scene

from ...core.version import OWNER_TAG
from ...nodes.blender.channels import drive
from ..blender.settings import assign
from ..blender.typed import light_data
from ..lifecycle.feature import Feature
from ..lifecycle.status import is_set_up, set_up_scenes
from ..sky.lamps import ANYTHING_IS_ON
from ..timeline.keys import all_curves, drop_empty_animation
from .stage import with_background

_BEFORE = "weather_cycle_before"
_LEAST_SETTINGS = {
    "eevee.use_raytracing": True,  # puddles reflect objects
    "eevee.use_fast_gi": True,  # porches darken
    "eevee.use_shadows": True,
    "eevee.use_shadow_jitter_viewport": True,  # cloud shadows get soft edges
    "render.use_lock_interface": True,  # handlers run in the render's thread
    "cycles.transparent_max_bounces": 1024,  # a ray may cross many rain streaks
}
_HIDDEN = {"hide_render": True, "hide_viewport": True}


def borrow_settings(scene: Scene) -> None:
    _raise_to(scene, _LEAST_SETTINGS)


def mute_suns(scene: Scene) -> list[str]:
    """Hide the scene's own sun lamps, and say which."""
    notes = []
    for sun in own_suns(scene):
        if _BEFORE in sun:
            continue
        if not sun.is_editable:
            notes.append(f"The sun lamp {sun.name!r} is linked from a library, so it still shines.")
            continue
        _raise_to(sun, _HIDDEN)
        switches = [c for c in all_curves(sun) if c.data_path in _HIDDEN and not c.mute]
        sun[_BEFORE]["curves"] = " ".join(curve.data_path for curve in switches)
        for curve in switches:
            curve.mute = True
        notes.append(f"Muted the sun lamp {sun.name!r}.")
    return notes


def has_leftovers(scene: Scene) -> bool:
    """Whether a sun of the scene is hidden, though no scene has weather any more."""
    return not set_up_scenes() and any(_BEFORE in sun for sun in own_suns(scene))


def _light_other_scenes(_: object | None = None) -> None:
    """A hidden sun that a scene with no weather shares is hidden only where there is weather."""
    for sun in {
        each for scene in bpy.data.scenes if not is_set_up(scene) for each in own_suns(scene)
    }:
        before = sun.get(_BEFORE, {}) if sun.is_editable else {}
        for path in (each for each in _HIDDEN if each in before and getattr(sun, each)):
            if not any(curve.data_path == path for curve in all_curves(sun)):
                switch = drive(sun, path, "stage.meters_per_unit")  # 0 in a scene with no rig
                switch.modifiers.new("GENERATOR").coefficients = ANYTHING_IS_ON
                before[f"drives {path}"] = True


def unmute_suns(needed: Set[ID]) -> None:
    objects: set[Object] = set(bpy.data.objects) - needed
    for sun in (each for each in objects if _BEFORE in each and each.is_editable):
        for path in (each for each in _HIDDEN if f"drives {each}" in sun[_BEFORE]):
            sun.driver_remove(path)
            setattr(sun, path, _HIDDEN[path])
            drop_empty_animation(sun)
        for curve in all_curves(sun):
            if curve.data_path in sun[_BEFORE]["curves"].split():
                curve.mute = False
        _put_back(sun, _HIDDEN)
    _light_other_scenes()


def own_suns(scene: Scene) -> list[Object]:
    lamps = (each for shown in with_background(scene) for each in shown.objects)
    lamps = (each for each in lamps if each.type == "LIGHT" and OWNER_TAG not in each)
    return [each for each in lamps if light_data(each).type == "SUN"]


def _raise_to(owner: ID, least: Mapping[str, float]) -> None:
    if _BEFORE in owner:
        return
    owner[_BEFORE] = {}
    for path, wanted in least.items():
        if (value := attrgetter(path)(owner)) < wanted:
            owner[_BEFORE][path] = value
            assign(owner, path, wanted)


def _put_back(owner: ID, least: Mapping[str, float]) -> None:
    """A value that the user has changed since stays theirs."""
    before = owner.pop(_BEFORE, {})
    for path, ours in least.items():
        if path in before and attrgetter(path)(owner) == ours:
            assign(owner, path, before[path])


FEATURE = Feature(
    fit=_light_other_scenes,
    remove=lambda scene: _put_back(scene, _LEAST_SETTINGS),
    release=unmute_suns,
)
