"""The artist's own objects that direct the weather. They are found by a mark, so copies count."""

import numpy as np
from bpy.types import Depsgraph, Object, Scene

from ...core.version import OWNER_TAG

MARK = "weather_cycle_helper"
CLOUD, PATCH, SUN_BREAK, STORM_CELL = "CLOUD", "PATCH", "SUN_BREAK", "STORM_CELL"
AMOUNT = "Cloud"  # on a patch: -1 clears it, and 1 fills it
SHOT = "weather_cycle_shot"  # on a helper that only one shot has: the number of that

_places: dict[int, tuple[bytes, list[int]]] = {}  # by scene: its objects, and which are helpers


def helpers(scene: Scene, *kinds: str) -> list[Object]:
    """In order of their names. Every frame asks, so it searches only when objects come or go."""
    objects, uids = scene.objects, np.empty(len(scene.objects), np.int32)
    objects.foreach_get("session_uid", uids)
    known = _places.get(scene.session_uid)
    if not known or known[0] != uids.tobytes():
        known = uids.tobytes(), [place for place, each in enumerate(objects) if MARK in each]
        _places[scene.session_uid] = known
    found = (objects[place] for place in known[1])
    return sorted((each for each in found if each.get(MARK) in kinds), key=lambda each: each.name)


def mark_helper(thing: Object, kind: str) -> None:
    thing[MARK] = kind
    forget_helpers()


def forget_helpers() -> None:
    _places.clear()


def as_shown(things: list[Object], depsgraph: Depsgraph | None) -> list[Object]:
    """At that depsgraph's frame: even an evaluated scene lists the originals."""
    return [each.evaluated_get(depsgraph) for each in things] if depsgraph else things


def is_scenery(thing: Object) -> bool:
    return OWNER_TAG not in thing and MARK not in thing
