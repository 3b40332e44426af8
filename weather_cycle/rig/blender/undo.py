"""Keeping Blender's undo history true when we change a file outside any operator."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy


@contextmanager
def undo_step(name: str) -> Iterator[None]:
    """A step is added only if a data-block has come or gone.

    Undo reuses the blocks that no step has changed. One that we had pointed at a new block would
    be left pointing at freed memory, and crash Blender.
    """
    before = _blocks()
    try:
        yield
    finally:
        context = bpy.context
        if _blocks() != before and (windows := context.window_manager.windows):
            with context.temp_override(window=context.window or windows[0]):
                if _has_history():
                    bpy.ops.ed.undo_push(message=name)


def _has_history() -> bool:
    """A script in the background has none until it pushes a step."""
    edit: Any = bpy.ops.ed
    return bool(edit.undo_history.poll())


def _blocks() -> set[int]:
    declared = bpy.data.bl_rna.properties
    kinds = (each.identifier for each in declared if each.type == "COLLECTION")
    return {block.session_uid for kind in kinds for block in getattr(bpy.data, kind)}
