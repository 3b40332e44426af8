"""Operators on sound."""

from typing import Any

OPERATORS: tuple[Any, ...] = ()
