"""The one way to make a scene match its controls, its objects and today's code."""

from collections.abc import Sequence
from contextlib import suppress

from bpy.types import Scene

from ...core.errors import InputError
from ...core.version import FORMAT_VERSION, VERSION
from ...nodes.blender.images import read_tables_as_data
from ...nodes.blender.stamps import REVISION
from ..blender.scope import Scope
from ..blender.sockets import rewiring
from ..output.farm_keys import drop_farm_keys
from ..scene.needs import NEEDS, needs_more
from ..scene.objects import fit_objects, object_problems
from ..shots.looks import follow_camera, show_active_look
from ..timeline.cache import note_drag
from ..timeline.live import write_channels
from ..timeline.takeover import taken_over
from . import format_1
from .feature import Feature, Update
from .features import FEATURES
from .renewal import damaged_parts, delete_unused_parts, renew_references, retire_unsound_parts
from .status import RECONCILED, check_editable, is_baked, is_live, is_outdated, is_set_up, may_edit
from .stored_controls import note_choice

UPDATED = f"The weather was brought up to date for Weather Cycle {VERSION}."
_STAYS_BAKED = "The scene is baked, so its weather stays as it is until Unbake."
refusals: dict[int, str] = {}  # by session_uid: why a render or a save could not update a scene
at_work = Scope()  # meanwhile, no change to the scene is taken for the user's


def reconcile(scene: Scene, *, is_asked: bool = False, control: str = "") -> list[str]:
    """Returns notes for the user. A refusal comes before the first change.

    With `control`, only the features that it shapes are fitted.
    """
    check_editable(scene)
    with at_work:
        format_1.read_scenes()
        drop_farm_keys(scene)
        if is_baked(scene):
            return [_STAYS_BAKED] * is_asked
        if not control:
            show_active_look(scene)
        update, was_outdated = Update(scene, is_asked, control), is_outdated(scene)
        features = [each for each in FEATURES if is_set_up(scene) or not each.needs_rig]
        if control and not was_outdated:
            features = [each for each in features if control in each.controls]
        for feature in features:
            feature.check(update)
        _fit(update, features)
        refusals.pop(scene.session_uid, None)
        if was_outdated:
            scene[RECONCILED], scene.weather_cycle.format_version = REVISION, FORMAT_VERSION
    return [UPDATED] * was_outdated + update.notes


def check_scene(scene: Scene) -> None:
    """Refuse what `reconcile` would, for callers that change the scene before it."""
    check_editable(scene)
    update = Update(scene)
    for feature in FEATURES:
        feature.check(update)


def rig_problems(scene: Scene) -> list[str]:
    """What Repair would mend."""
    problems = object_problems(scene, [each for feature in FEATURES for each in feature.objects])
    problems += [problem for feature in FEATURES for problem in feature.problems(scene)]
    if damaged := damaged_parts():
        problems.append(f"Something that {damaged[0]} needs was deleted")
    return problems


def control_changed(scene: Scene, control: str) -> None:
    if at_work or not may_edit(scene):
        return
    follow_camera(scene, control)
    note_choice(scene, control)
    note_drag(scene, control)
    if is_live(scene):
        for name, value in taken_over(scene, control).items():
            with at_work:
                setattr(scene.weather_cycle, name, value)
            note_choice(scene, name)
    with suppress(InputError):  # the panel names it, and the weather stays as it was
        shaped = [each for each in FEATURES if control in each.controls]
        if any(is_set_up(scene) or not each.needs_rig for each in shaped):
            reconcile(scene, control=control)
        if is_live(scene):
            if needs_more(scene):
                reconcile(scene, control=NEEDS)
            write_channels(scene)


def _fit(update: Update, features: Sequence[Feature]) -> None:
    read_tables_as_data()
    retire_unsound_parts()
    format_1.read_rig(update)
    with rewiring():
        for feature in features:
            fit_objects(update, feature.objects)
            feature.fit(update)
        renew_references(update)
    update.notes += delete_unused_parts()
