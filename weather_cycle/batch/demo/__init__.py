"""The demo scene: a cabin in a clearing of an autumn northern forest, made by seeded code."""

from .scene import build_demo_scene

__all__ = ["build_demo_scene"]
