"""Registration with Blender."""

from typing import Any

import bpy

from .ops import OPERATORS
from .rig.live import add_handlers, remove_handlers
from .ui.menus import PresetMenu
from .ui.panels import PANELS
from .ui.properties import WeatherCycleControls

_CLASSES: tuple[Any, ...] = (WeatherCycleControls, *OPERATORS, PresetMenu, *PANELS)
_SCENE: Any = bpy.types.Scene


def register() -> None:
    if _CLASSES[0].is_registered:
        return
    for each in _CLASSES:
        bpy.utils.register_class(each)
    _SCENE.weather_cycle = bpy.props.PointerProperty(type=WeatherCycleControls)
    add_handlers()


def unregister() -> None:
    if not _CLASSES[0].is_registered:
        return
    remove_handlers()
    del _SCENE.weather_cycle
    for each in reversed(_CLASSES):
        bpy.utils.unregister_class(each)
