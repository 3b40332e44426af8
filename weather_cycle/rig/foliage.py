"""Swaying plants, blown leaves and the wind's force field."""

from collections.abc import Callable, Iterable
from typing import Any

FOLIAGE_BUILDERS: dict[str, Callable[[str], Any]] = {}


def still_foliage(objects: Iterable[Any]) -> None:
    """Take our sway off these objects."""
