"""The user's settings and sun lamps that Set Up changes, and Remove puts back."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from ..core.version import OWNER_TAG
from .keys import all_curves
from .stage import with_background

_BEFORE = "weather_cycle_before"
_LEAST_SETTINGS = {
    "eevee.use_raytracing": True,  # puddles reflect objects
    "eevee.use_fast_gi": True,  # porches darken
    "eevee.use_shadows": True,
    "render.use_lock_interface": True,  # handlers run in the render's thread
    "cycles.transparent_max_bounces": 1024,  # a ray may cross many rain streaks
}
_HIDDEN = {"hide_render": True, "hide_viewport": True}


def borrow_settings(scene: Any) -> None:
    _raise_to(scene, _LEAST_SETTINGS)


def return_settings(scene: Any) -> None:
    _put_back(scene, _LEAST_SETTINGS)


def mute_suns(scene: Any) -> list[str]:
    """Hide the scene's own sun lamps, and say which."""
    notes = []
    for sun in [each for shown in with_background(scene) for each in shown.objects]:
        if sun.type != "LIGHT" or sun.data.type != "SUN" or OWNER_TAG in sun or _BEFORE in sun:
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


def unmute_suns(objects: Iterable[Any]) -> None:
    for sun in objects:
        if _BEFORE in sun:
            for curve in all_curves(sun):
                if curve.data_path in sun[_BEFORE]["curves"].split():
                    curve.mute = False
            _put_back(sun, _HIDDEN)


def _raise_to(owner: Any, least: dict[str, Any]) -> None:
    if _BEFORE in owner:
        return
    owner[_BEFORE] = {}
    for path, wanted in least.items():
        if (value := attrgetter(path)(owner)) < wanted:
            owner[_BEFORE][path] = value
            _assign(owner, path, wanted)


def _put_back(owner: Any, least: dict[str, Any]) -> None:
    """A value that the user has changed since stays theirs."""
    before = owner.pop(_BEFORE, {})
    for path, ours in least.items():
        if path in before and attrgetter(path)(owner) == ours:
            _assign(owner, path, before[path])


def _assign(owner: Any, path: str, value: Any) -> None:
    holder, _, name = path.rpartition(".")
    setattr(getattr(owner, holder) if holder else owner, name, value)
