"""Set Up and Remove."""

from typing import Any

import bpy

from ..core.errors import InputError
from ..core.version import FORMAT_VERSION, OWNER_TAG
from .bake import unbake
from .bare_meshes import undress
from .borrowed import borrow_settings, mute_suns, return_settings, unmute_suns
from .compositor import refresh_camera, remove_camera
from .dusk import leave_on
from .foliage import still_foliage
from .live import current_state, delete_channels, write_channels
from .materials import restore_materials, scene_materials, scene_objects
from .objects import add_objects, object_problems, remove_objects
from .passes import remove_passes
from .refresh import refresh
from .samples import STORE
from .shelter import forget_shelter
from .sound import remove_sound
from .stage import find_site
from .world import add_world, has_our_world, restore_world

_OWN_DATA = (
    "collections",
    "objects",
    "lights",
    "meshes",
    "worlds",
    "materials",
    "node_groups",
    "images",
)


def is_set_up(scene: Any) -> bool:
    return bool(scene.weather_cycle.format_version)


def check_format(scene: Any) -> None:
    if (found := scene.weather_cycle.format_version) > FORMAT_VERSION:
        raise InputError(
            f"The scene's rig has format {found}, and this Weather Cycle reads up to "
            f"{FORMAT_VERSION}. Update the add-on."
        )


def rig_problems(scene: Any) -> list[str]:
    """What `set_up` would repair."""
    return object_problems(scene) + ([] if has_our_world(scene) else ["The sky was replaced"])


def set_up(scene: Any) -> list[str]:
    """Add whatever part of the rig is missing. Returns notes for the user."""
    check_format(scene)
    if not scene.is_editable:
        raise InputError(f"The scene {scene.name!r} is linked from a library. Make it local first.")
    current_state(scene)  # refuses a bad time zone before anything has changed
    controls = scene.weather_cycle
    if not is_set_up(scene):
        if not controls.is_property_set("start_frame"):
            controls.start_frame = scene.frame_start
        if not controls.is_property_set("site"):
            controls.site = find_site(scene)
        controls.format_version, controls.treats_materials = FORMAT_VERSION, True
    write_channels(scene)
    borrow_settings(scene)
    notes = mute_suns(scene)
    add_world(scene)
    add_objects(scene)
    notes += refresh(scene) + refresh_camera(scene)
    write_channels(scene)
    return notes


def remove_rig(scene: Any) -> None:
    """Put the scene back as it was. The controls and their keys stay, being the user's work."""
    check_format(scene)
    unbake(scene)
    scene.weather_cycle.format_version = 0
    # What another scene's rig still needs stays; what the user has since unassigned does not.
    others = [other for other in bpy.data.scenes if is_set_up(other)]
    needed_objects = {each for other in others for each in scene_objects(other)}
    needed_materials = {each for other in others for each in scene_materials(other)}
    materials = {m for m in bpy.data.materials if m.node_tree and not m.get(OWNER_TAG)}
    restore_materials(materials, keep=needed_materials)
    for source in (
        {*bpy.data.lights, *materials} - needed_materials - {o.data for o in needed_objects}
    ):
        if source.is_editable:
            leave_on(source)
    undress(bpy.data.objects, keep=needed_objects)
    unmute_suns(set(bpy.data.objects) - needed_objects)
    still_foliage(set(bpy.data.objects) - needed_objects)
    remove_sound(scene)
    remove_passes(scene)
    remove_camera(scene)
    forget_shelter(scene)
    remove_objects(scene)
    restore_world(scene)
    return_settings(scene)
    for found_at_set_up in ("start_frame", "site", "cloud_shapes"):
        scene.weather_cycle.property_unset(found_at_set_up)
    delete_channels(scene)
    scene.pop(STORE, None)
    delete_unused_parts()


def delete_unused_parts() -> None:
    while unused := [
        block
        for kind in _OWN_DATA
        for block in getattr(bpy.data, kind)
        if block.users == 0 and OWNER_TAG in block
    ]:
        bpy.data.batch_remove(unused)
