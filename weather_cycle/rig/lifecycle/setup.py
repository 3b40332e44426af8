"""Set Up and Remove."""

import bpy
from bpy.types import ID, Scene

from ...core.version import FORMAT_VERSION
from ...nodes.blender.stamps import REVISION
from ..blender.frames import keyed_range
from ..blender.sockets import rewiring
from ..output.farm_keys import drop_farm_keys
from ..scene.borrowed import borrow_settings, mute_suns
from ..scene.stage import find_site
from ..sky.world import take_world
from ..surfaces.materials import scene_materials, scene_objects
from ..timeline.bake import drop_bake
from .features import FEATURES
from .prebuilt import append_prebuilt_parts
from .reconcile import at_work, check_scene, reconcile
from .renewal import delete_unused_parts
from .status import RECONCILED, check_editable, is_baked, is_set_up, set_up_scenes
from .stored_controls import fill_in

_last_seen: set[int] = set()  # the scenes that were set up, by session_uid


def set_up(scene: Scene) -> list[str]:
    """Take over the World, suns and settings, which no other update does. Returns notes."""
    if is_baked(scene):
        return reconcile(scene, is_asked=True)
    check_scene(scene)
    controls = scene.weather_cycle
    with at_work:
        if not is_set_up(scene):
            fill_in(scene, {"start_frame": keyed_range(scene)[0], "site": find_site(scene)})
            controls.format_version, controls.treats_materials = FORMAT_VERSION, True
            scene[RECONCILED] = REVISION
            append_prebuilt_parts()
        borrow_settings(scene)
        notes = [] if controls.keep_world else mute_suns(scene)
        if not controls.keep_world:
            take_world(scene)
    notes += reconcile(scene, is_asked=True)
    watch_scenes()
    return notes


def remove_rig(scene: Scene) -> list[str]:
    """Put the scene back as it was. The controls and their keys stay, being the user's work."""
    check_editable(scene)
    with at_work:
        if is_set_up(scene):
            drop_farm_keys(scene)
            drop_bake(scene)
            scene.weather_cycle.format_version = 0
            scene.pop(RECONCILED, None)
            for feature in reversed(FEATURES):
                feature.remove(scene)
        return release_unneeded()


def release_unneeded() -> list[str]:
    """Give back the user's materials, lamps and plants, bar those that a set-up scene shows."""
    watch_scenes()
    needed: set[ID] = set()
    for scene in set_up_scenes():
        objects = scene_objects(scene)
        needed |= {*objects, *(each.data for each in objects), *scene_materials(scene, objects)}
    with at_work, rewiring():
        for feature in reversed(FEATURES):
            feature.release(needed)
        return delete_unused_parts()


def watch_scenes() -> bool:
    """Whether a scene that was set up has been deleted since the last call."""
    deleted = _last_seen - {scene.session_uid for scene in bpy.data.scenes}
    _last_seen.clear()
    _last_seen.update(scene.session_uid for scene in set_up_scenes())
    return bool(deleted)
