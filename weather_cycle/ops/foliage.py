"""Operators on foliage."""

from typing import Any

OPERATORS: tuple[Any, ...] = ()
