"""The controls of the sound track."""

from .control import Control

SOUND: dict[str, Control] = {}
