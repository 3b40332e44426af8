"""Where a scene stands, and whether we may change it."""

import bpy
from bpy.types import ID, Scene

from ...core.errors import InputError
from ...core.version import FORMAT_VERSION
from ...nodes.blender.stamps import REVISION

BAKE = "weather_cycle_bake"  # on a scene whose channels are keyed
RECONCILED = "weather_cycle_revision"  # on a scene: the code that last brought it up to date


def is_set_up(scene: Scene) -> bool:
    return bool(scene.weather_cycle.format_version)


def is_baked(scene: Scene) -> bool:
    return BAKE in scene


def is_live(scene: Scene) -> bool:
    """Whether its weather follows its controls."""
    return 0 < scene.weather_cycle.format_version <= FORMAT_VERSION and not is_baked(scene)


def is_outdated(scene: Scene) -> bool:
    return is_set_up(scene) and scene.get(RECONCILED) != REVISION


def set_up_scenes() -> list[Scene]:
    return list(filter(is_set_up, bpy.data.scenes))


def is_local(block: ID) -> bool:
    return not (block.library or block.override_library)


def check_format(scene: Scene) -> None:
    """One scene of a later format is enough, since scenes share their parts."""
    scenes = [scene, *filter(is_local, bpy.data.scenes)]
    if (found := max(each.weather_cycle.format_version for each in scenes)) > FORMAT_VERSION:
        raise InputError(
            f"The file's weather has format {found}, and this Weather Cycle reads up to "
            f"{FORMAT_VERSION}. Update the add-on."
        )


def check_editable(scene: Scene) -> None:
    check_format(scene)
    if not is_local(scene):
        raise InputError(f"The scene {scene.name!r} is linked from a library. Make it local first.")


def may_edit(scene: Scene) -> bool:
    try:
        check_editable(scene)
    except InputError:
        return False
    return True
