"""The controls of what the wind moves."""

from .control import Control

FOLIAGE: dict[str, Control] = {}
