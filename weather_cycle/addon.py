"""Registration with Blender."""

from typing import Any

import bpy

from .ops import OPERATORS
from .rig.live import add_handlers, remove_handlers
from .ui.menus import NodeMenu, PresetMenu, draw_node_menu
from .ui.panels import PANELS
from .ui.properties import WeatherCycleControls, WeatherCycleStrike
from .ui.surface_properties import WeatherCycleMaterial, WeatherCycleObject

_CLASSES: tuple[Any, ...] = (
    WeatherCycleStrike,
    WeatherCycleControls,
    WeatherCycleMaterial,
    WeatherCycleObject,
    *OPERATORS,
    PresetMenu,
    NodeMenu,
    *PANELS,
)
_SETTINGS: dict[Any, Any] = {
    bpy.types.Scene: WeatherCycleControls,
    bpy.types.Material: WeatherCycleMaterial,
    bpy.types.Object: WeatherCycleObject,
}
_ADD_MENU: Any = bpy.types.NODE_MT_add


def register() -> None:
    if _CLASSES[0].is_registered:
        return
    for each in _CLASSES:
        bpy.utils.register_class(each)
    for owner, settings in _SETTINGS.items():
        owner.weather_cycle = bpy.props.PointerProperty(type=settings)
    _ADD_MENU.append(draw_node_menu)
    add_handlers()


def unregister() -> None:
    if not _CLASSES[0].is_registered:
        return
    remove_handlers()
    _ADD_MENU.remove(draw_node_menu)
    for owner in _SETTINGS:
        del owner.weather_cycle
    for each in reversed(_CLASSES):
        bpy.utils.unregister_class(each)
