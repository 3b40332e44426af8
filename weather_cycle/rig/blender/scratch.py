"""Scenes that we make for a moment. No handler hears of them, and nothing of theirs is left."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import bpy
from bpy.types import Object, Scene

from ...core.channels import SLOTS
from ...core.version import OWNER_TAG
from .compositing import last_compositor, set_last_compositor

STEPPING = ("frame_change_", "depsgraph_update_")
RENDERING = (*STEPPING, "render_", "composite_")


@contextmanager
def hushed(events: tuple[str, ...]) -> Iterator[None]:
    """Meanwhile, no handler of the events that begin so is called."""
    names = [name for name in dir(bpy.app.handlers) if name.startswith(events)]
    lists = [(handlers := getattr(bpy.app.handlers, name), handlers[:]) for name in names]
    for handlers, _ in lists:
        handlers.clear()
    try:
        yield
    finally:
        for handlers, before in lists:
            handlers[:0] = before


@contextmanager
def scratch_scene(name: str) -> Iterator[Scene]:
    with hushed(RENDERING):
        scene = bpy.data.scenes.new(name)
        try:
            yield scene
        finally:
            bpy.data.scenes.remove(scene)


@contextmanager
def linked_copy(scene: Scene, events: tuple[str, ...]) -> Iterator[Scene]:
    actions = bpy.data.actions
    with hushed(events):
        before, copy = set(actions), scene.copy()
        copied_actions = set(actions) - before
        try:
            yield copy
        finally:
            bpy.data.scenes.remove(copy)
            for action in copied_actions:
                actions.remove(action)


@contextmanager
def stand_in(scene: Scene, objects: Iterable[Object] | None = None) -> Iterator[Scene]:
    """A linked copy without the rig, whose frames leave the user's poses and simulations alone.

    With `objects`, it holds only those, and Blender brings along what they depend on.
    """
    with linked_copy(scene, STEPPING) as copy:
        copy.world = None
        if copy.render.frame_map_new != copy.render.frame_map_old:
            copy.render.frame_map_new = copy.render.frame_map_old
        while last_compositor(copy):
            set_last_compositor(copy, None)
        copy.pop(SLOTS["stage.card_steps"].channel, None)  # so hero clouds are not marched
        root = copy.collection
        for child in [each for each in root.children if objects is not None or OWNER_TAG in each]:
            root.children.unlink(child)
        if objects is not None:
            copy.background_set = None
            for thing in list(root.objects):
                root.objects.unlink(thing)
            for thing in set(objects) - {None}:
                root.objects.link(thing)
        yield copy
