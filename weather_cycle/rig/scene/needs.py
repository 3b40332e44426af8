"""What a scene's shot calls for. It grows with an edit, and shrinks only in a whole update."""

from bpy.types import Scene

from ...core.needs import Need, needs_of
from ...nodes.blender.needs import set_switches
from ..lifecycle.feature import Feature, Update
from ..lifecycle.status import set_up_scenes
from ..timeline.need import Reach
from .helpers import STORM_CELL, helpers

NEEDS = "needs"  # as a control: it shapes the features that leave something out
GOES_INDOORS = "weather_cycle_goes_indoors"  # on a scene: whether a camera is ever under a roof

_RECORD = "weather_cycle_provided"


def provided(scene: Scene) -> set[Need]:
    """What it has been fitted for. With no record, all."""
    return set(map(Need, scene.get(_RECORD, Need)))


def needs_more(scene: Scene) -> bool:
    return not _called_for(scene) <= provided(scene)


def _called_for(scene: Scene) -> set[Need]:
    return needs_of(
        Reach(scene).span,
        has_cells=bool(helpers(scene, STORM_CELL)),
        has_strikes=bool(scene.weather_cycle.strikes),
        goes_indoors=scene.get(GOES_INDOORS, True),
    )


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


RECORD = Feature(fit=_record, remove=lambda scene: scene.pop(_RECORD, None), controls={NEEDS})
SWITCHES = Feature(fit=_record_and_switch, release=_switch, controls={NEEDS})
