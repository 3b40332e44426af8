"""What a scene's shot calls for. It grows with an edit, and shrinks only in a whole update."""

from itertools import product

from bpy.types import Scene

from ...core.errors import InputError
from ...core.needs import Contents, Need, may_get_dark, needs_of
from ...nodes.blender.needs import set_switches
from ..lifecycle.feature import Feature, Update
from ..lifecycle.status import set_up_scenes
from ..timeline.need import Reach
from .helpers import PATCH, STORM_CELL, SUN_BREAK, helpers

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
    reach = Reach(scene)
    contents = Contents(
        has_cells=bool(helpers(scene, STORM_CELL)),
        has_strikes=bool(scene.weather_cycle.strikes),
        has_patches=bool(helpers(scene, PATCH, SUN_BREAK)),
        has_mirrors=scene.get(HAS_MIRRORS, True),
        goes_indoors=scene.get(GOES_INDOORS, True),
        gets_dark=_gets_dark(reach),
    )
    return needs_of(reach.span, contents)


def _gets_dark(reach: Reach) -> bool:
    """A cue may run the clock through a night on its way."""
    if reach.is_cued("hour") or reach.is_cued("cycle"):
        return True
    clocks = product(set(reach.values("time_mode")), set(reach.values("time_zone")))
    try:
        return any(may_get_dark(reach.span, *each) for each in clocks)
    except InputError:  # the panel names it
        return True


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
