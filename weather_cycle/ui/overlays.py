"""What is drawn over Blender's editors."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import bpy
from bpy.types import Context, SpaceDopeSheetEditor, SpaceView3D

from ..core.errors import InputError
from .clouds.seed_sheet import draw_seed_sheet
from .sky.sun_path import draw_sun_path
from .timeline.strip import draw_weather_strip
from .wind.arrow import draw_wind

_OVERLAYS: tuple[tuple[Any, Callable[[Context], None]], ...] = (
    (SpaceView3D, draw_sun_path),
    (SpaceView3D, draw_wind),
    (SpaceView3D, draw_seed_sheet),
    (SpaceDopeSheetEditor, draw_weather_strip),
)
_handles: list[tuple[Any, object]] = []


def add_overlays() -> None:
    for editor, draw in _OVERLAYS:
        _handles.append((editor, editor.draw_handler_add(_draw, (draw,), "WINDOW", "POST_PIXEL")))


def remove_overlays() -> None:
    while _handles:
        editor, handle = _handles.pop()
        editor.draw_handler_remove(handle, "WINDOW")


def _draw(overlay: Callable[[Context], None]) -> None:
    with suppress(InputError):  # such as a mistyped time zone, which the panel names
        overlay(bpy.context)
