"""Weather Cycle: cinematic day, night and weather for Blender."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .core.state import State

if TYPE_CHECKING:
    import bpy

__all__ = ["State", "register", "state", "unregister"]

# Blender is imported inside the functions, so that `core` and `--help` load without it.


def register() -> None:
    """Add the controls, operators, panel and handlers. A second call does nothing."""
    from .addon import register

    register()


def unregister() -> None:
    """Undo `register`. Scenes keep their rig and controls."""
    from .addon import unregister

    unregister()


def state(scene: bpy.types.Scene) -> State:
    """The sky and weather at the scene's current frame."""
    from .rig.timeline.live import current_state

    return current_state(scene)
