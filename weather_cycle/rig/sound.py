"""The scene's sound track."""

from typing import Any


def remove_sound(scene: Any) -> None:
    """Take our strip out of the sequencer."""
