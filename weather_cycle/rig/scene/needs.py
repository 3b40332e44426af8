"""What a scene's shot calls for. It grows with an edit, and shrinks only in a whole update."""

from bpy.types import Scene

from ...core.needs import Contents, Need, needs_of
from ...nodes.blender.needs import set_switches
from ..lifecycle.feature import Feature, Update
from ..lifecycle.status import set_up_scenes
from ..timeline.need import Reach
from .helpers import STORM_CELL, helpers

NEEDS = "needs"  # as a control: it shapes the features that leave something out
# On a scene: what the features that survey it have found.
_FINDINGS = HAS_MIRRORS, GOES_INDOORS = "weather_cycle_has_mirrors", "weather_cycle_goes_indoors"

_RECORD = "weather_cycle_provided"


def provided(scene: Scene) -> set[Need]:
    """What it has been fitted for. With no record, all."""
    return set(map(Need, scene.get(_RECORD, Need)))


def note_finding(scene: Scene, finding: str, is_so: bool) -> None:
    if scene.get(finding) != is_so:
        scene[finding] = is_so


def needs_more(scene: Scene) -> bool:
    return not _called_for(scene) <= provided(scene)


def _called_for(scene: Scene) -> set[Need]:
    placed = bool(helpers(scene, STORM_CELL)), bool(scene.weather_cycle.strikes)
    return needs_of(Reach(scene).span, Contents(*placed, *(scene.get(e, True) for e in _FINDINGS)))


def _record(update: Update) -> None:
    scene = update.scene
    needs = _called_for(scene) | (provided(scene) if update.control else set())
    if needs != provided(scene):
        scene[_RECORD] = dict.fromkeys(needs, True)


def _switch(_: object) -> None:
    """Scenes share materials. With none set up, they may be meant for any."""
    scenes = set_up_scenes()
    set_switches(set().union(*map(provided, scenes)) if scenes else set(Need))


def _record_and_switch(update: Update) -> None:
    _record(update)
    _switch(update)


def _forget(scene: Scene) -> None:
    for key in (_RECORD, *_FINDINGS):
        scene.pop(key, None)


RECORD = Feature(fit=_record, remove=_forget, controls={NEEDS})
SWITCHES = Feature(fit=_record_and_switch, release=_switch, controls={NEEDS})
