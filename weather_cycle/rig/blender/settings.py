"""Settings that we give a part, and that the user is free to change afterwards."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager

import bpy
from bpy.types import ID

from ...core.version import OWNER_TAG
from .typed import BlenderStruct

_GIVEN = "weather_cycle_given"


def give(owner: ID | bpy.types.Node, settings: Mapping[str, object]) -> None:
    """By path. Each is set only when what we want differs from what we gave it last."""
    given, wanted = json.loads(owner.get(_GIVEN, "{}")), json.loads(json.dumps(settings))
    if changed := [path for path in wanted if path not in given or given[path] != wanted[path]]:
        for path in changed:
            assign(owner, path, settings[path])
        assume_given(owner, given | wanted)


def has_given(owner: ID | bpy.types.Node) -> bool:
    return _GIVEN in owner


def assume_given(owner: ID | bpy.types.Node, settings: Mapping[str, object]) -> None:
    owner[_GIVEN] = json.dumps(settings)


def assign(owner: BlenderStruct, path: str, value: object) -> None:
    """The path may end in a custom property, as `pose.bones["Hand"]["grip"]` does."""
    cut = path.rfind('["') if path.endswith('"]') else path.rfind(".")
    holder, name = path[: max(cut, 0)], path[max(cut, 0) :].removeprefix(".")
    target = owner.path_resolve(holder) if holder else owner
    if getattr(target, name, None) != value:  # in a node tree, each one may scan the whole file
        setattr(target, name, value)


@contextmanager
def borrowed(owner: BlenderStruct, **settings: object) -> Iterator[None]:
    """These values, for the length of the block."""
    with ExitStack() as undo:
        for name, value in settings.items():
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)
        yield


def keep_if_unused(block: ID | None) -> None:
    """For something of the user's that we have displaced, which the next save would drop."""
    if block and block.is_editable and not block.users and OWNER_TAG not in block:
        block.use_fake_user = True
