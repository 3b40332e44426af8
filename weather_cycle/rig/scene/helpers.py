"""The artist's own objects that direct the weather. They are found by a mark, so copies count."""

from bpy.types import Depsgraph, Object, Scene

from ...core.version import OWNER_TAG

MARK = "weather_cycle_helper"
CLOUD, PATCH, SUN_BREAK, STORM_CELL = "CLOUD", "PATCH", "SUN_BREAK", "STORM_CELL"
AMOUNT = "Cloud"  # on a patch: -1 clears it, and 1 fills it
SHOT = "weather_cycle_shot"  # on a helper that only one shot has: the number of that


def helpers(scene: Scene, *kinds: str) -> list[Object]:
    """In order of their names."""
    return sorted(
        (each for each in scene.objects if each.get(MARK) in kinds), key=lambda each: each.name
    )


def as_shown(things: list[Object], depsgraph: Depsgraph | None) -> list[Object]:
    """At that depsgraph's frame: even an evaluated scene lists the originals."""
    return [each.evaluated_get(depsgraph) for each in things] if depsgraph else things


def is_scenery(thing: Object) -> bool:
    return OWNER_TAG not in thing and MARK not in thing
