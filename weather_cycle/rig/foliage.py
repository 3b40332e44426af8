"""What Set Up and Remove need of swaying plants and blown leaves."""

from collections.abc import Callable
from typing import Any

from .sway.plants import still_foliage

__all__ = ["FOLIAGE_BUILDERS", "still_foliage"]

FOLIAGE_BUILDERS: dict[str, Callable[[str], Any]] = {}
