"""Looks that place the sun against the camera. They turn the sun, so north stays true."""

from typing import Any

from bpy.types import Object, Scene

from ...core.control import Value
from ...core.controls import CONTROLS
from ...core.presets.reader import SUN_SIDES_DEG, Preset
from ...core.timeline.history import TRACKED, Settings
from ...core.timeline.timeline import Timeline
from ...core.timeline.tracks import Steady
from ..scene.stage import heading_deg


def values_for(scene: Scene, preset: Preset, camera: Object | None) -> dict[str, Value]:
    """A preset that says whether the sun is placed by hand also takes away any earlier turn."""
    values: dict[str, Value] = {"sun_turn": 0.0} if "sun_manual" in preset.controls else {}
    values |= preset.controls
    if preset.light and camera:
        scene.view_layers[0].update()
        look: dict[str, Any] = {name: getattr(scene.weather_cycle, name) for name in CONTROLS}
        look |= values
        look |= {name: keys[0][1] for name, keys in preset.keys.items()} | {"sun_turn": 0.0}
        settings = Settings(time_mode=look["time_mode"], time_zone=look["time_zone"])
        true = Timeline(settings, {name: Steady(look[name]) for name in TRACKED}).state(1)
        wanted = heading_deg(camera) - look["north"] + SUN_SIDES_DEG[preset.light]
        values["sun_turn"] = (wanted - true.sun_azimuth + 180) % 360 - 180
    return values
