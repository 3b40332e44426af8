"""`scene.weather_cycle.cues`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Object

from ...core.controls import CONTROLS
from ...core.errors import InputError
from ...rig.blender.typed import CueGroup
from ...rig.lifecycle.reconcile import at_work, control_changed
from ...rig.timeline.cues import copy_preset
from ...rig.timeline.zones import find_entries
from ..presets.gallery import listed_presets

_TRIGGERS = (
    ("FRAME", "Frame", "Fire on a frame", 0),
    ("MARKER", "Marker", "Fire on a timeline marker, and move with it", 1),
    ("ZONE", "Zone", "Fire whenever the camera or another object enters a box", 2),
)


def _changed(cue: CueGroup, _context: Context) -> None:
    control_changed(cue.id_data, "cues")


def _preset_changed(cue: CueGroup, context: Context) -> None:
    copy_preset(cue)
    _changed(cue, context)


def _zone_changed(cue: CueGroup, context: Context) -> None:
    if not at_work:
        with suppress(InputError):  # a camera at NaN, which the panel names
            find_entries(cue.id_data)
    _changed(cue, context)


def _looks(_cue: CueGroup, _context: Context, _typed: str) -> list[tuple[str, str]]:
    return [(key, each.description) for key, each in listed_presets().items() if not each.is_story]


def _told(
    name: str, description: str, update: Callable[[CueGroup, Context], None] = _changed
) -> dict[str, Any]:
    return {"name": name, "description": description, "options": set(), "update": update}


class WeatherCycleCue(bpy.types.PropertyGroup):
    enabled: props.BoolProperty(**_told("Enabled", "Off skips this cue"), default=True)
    trigger: props.EnumProperty(**_told("Trigger", "What fires it", _zone_changed), items=_TRIGGERS)
    frame: props.IntProperty(**_told("Frame", "When it fires"))
    marker: props.StringProperty(**_told("Marker", "It fires on every marker of this name"))
    zone: props.PointerProperty(
        **_told("Zone", "An empty, or any object's bounding box", _zone_changed),
        type=Object,
    )
    visitor: props.PointerProperty(
        **_told("Visitor", "Whose origin counts. Empty: the camera", _zone_changed),
        type=Object,
    )
    seconds: props.FloatProperty(
        **_told("Seconds", "Shot seconds that the change takes. 0 is a cut"),
        default=2,
        min=0,
        soft_max=30,
    )
    releases: props.BoolProperty(
        **_told("Releases Control", "Return to the sliders, keys and automatic weather")
    )
    preset: props.StringProperty(
        **_told("Preset", "A look's name or file. Its values are copied now", _preset_changed),
        search=_looks,
    )
    use_hour: props.BoolProperty(**_told("Use Hour", "Go to this hour"))
    hour: props.FloatProperty(
        **_told("Hour", CONTROLS["hour"].tooltip), default=12, soft_min=0, soft_max=24
    )
    use_weather: props.BoolProperty(**_told("Use Weather", "Go to this weather"))
    weather: props.FloatProperty(**_told("Weather", CONTROLS["weather"].tooltip), min=0, max=2)
