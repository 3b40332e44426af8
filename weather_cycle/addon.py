"""Registration with Blender."""

from typing import Any

import bpy

from .ops import OPERATORS
from .ops.manual import manual_map
from .rig.lifecycle.events import add_handlers, remove_handlers
from .rig.output.usd import UsdHook
from .ui.blender.menus import NodeMenu, draw_node_menu
from .ui.overlays import add_overlays, remove_overlays
from .ui.panels import PANELS
from .ui.presets.gallery import close_thumbnails
from .ui.properties import WeatherCycleControls, WeatherCycleShot, WeatherCycleStrike
from .ui.sky.sun_path import SunHandle
from .ui.surfaces.properties import WeatherCycleMaterial, WeatherCycleObject
from .ui.timeline.panels import CueList
from .ui.timeline.properties import WeatherCycleCue

_CLASSES: tuple[Any, ...] = (
    WeatherCycleStrike,
    WeatherCycleCue,
    WeatherCycleShot,
    WeatherCycleControls,
    WeatherCycleMaterial,
    WeatherCycleObject,
    *OPERATORS,
    CueList,
    NodeMenu,
    SunHandle,
    *PANELS,
    *[UsdHook] * hasattr(bpy.types, "USDHook"),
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
    add_overlays()
    bpy.utils.register_manual_map(manual_map)


def unregister() -> None:
    if not _CLASSES[0].is_registered:
        return
    bpy.utils.unregister_manual_map(manual_map)
    remove_overlays()
    remove_handlers()
    close_thumbnails()
    _ADD_MENU.remove(draw_node_menu)
    for owner in _SETTINGS:
        del owner.weather_cycle
    for each in reversed(_CLASSES):
        bpy.utils.unregister_class(each)
