"""Blender's own progress display, a counter at the mouse pointer."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TypeVar

import bpy

Item = TypeVar("Item")


def with_progress(items: Collection[Item]) -> Iterator[Item]:
    manager = bpy.context.window_manager
    manager.progress_begin(0, len(items))
    try:
        for number, item in enumerate(items):
            manager.progress_update(number)
            yield item
    finally:
        manager.progress_end()


@contextmanager
def busy_cursor() -> Iterator[None]:
    if window := bpy.context.window:
        window.cursor_modal_set("WAIT")
    try:
        yield
    finally:
        if window:
            window.cursor_modal_restore()
