"""`scene.weather_cycle`: a property for each entry of the control table."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Image, World

from ..core.control import Control
from ..core.controls import CONTROLS
from ..rig.blender.typed import ControlGroup
from ..rig.lifecycle.reconcile import control_changed
from .precipitation.properties import drop_count_property, precipitation_property
from .presets.gallery import gallery_property
from .timeline.cued_sliders import cued_hour_property, cued_weather_property
from .timeline.properties import WeatherCycleCue


def _tell(name: str) -> Callable[[ControlGroup, Context], None]:
    return lambda owner, _context: control_changed(owner.id_data, name)


def _property(name: str, control: Control) -> object:
    common: dict[str, Any] = {
        "name": control.label,
        "description": control.tooltip,
        "default": control.default,
        "options": {"ANIMATABLE"} if control.keyable else set(),
        "update": _tell(name),
    }
    if control.choices:
        return props.EnumProperty(items=control.choices, **common)
    if control.is_path:
        common["options"].add("PATH_SUPPORTS_BLEND_RELATIVE")
        return props.StringProperty(subtype="FILE_PATH", **common)
    if isinstance(control.default, str):
        return props.StringProperty(**common)
    if isinstance(control.default, bool):
        return props.BoolProperty(**common)
    bounds = (*control.limits, *(control.slider or control.limits))
    common |= dict(zip(("min", "max", "soft_min", "soft_max"), bounds, strict=True))
    if isinstance(control.default, int):
        return props.IntProperty(**common)
    if isinstance(control.default, tuple):
        return props.FloatVectorProperty(subtype="COLOR", **common)
    span = common["soft_max"] - common["soft_min"]
    return props.FloatProperty(
        precision=0 if control.limits[0] > 0 and span > 900 else 2,
        step=min(span / 2, 100),
        **common,
    )


def _collection(control: str, name: str, description: str) -> object:
    return props.PointerProperty(
        name=name, description=description, type=bpy.types.Collection, update=_tell(control)
    )


class WeatherCycleStrike(bpy.types.PropertyGroup):
    frame: props.IntProperty(
        name="Frame", description="When it strikes", options=set(), update=_tell("strikes")
    )
    location: props.FloatVectorProperty(
        name="Location",
        description="Where it strikes",
        subtype="TRANSLATION",
        options=set(),
        update=_tell("strikes"),
    )


class WeatherCycleShot(bpy.types.PropertyGroup):
    camera: props.PointerProperty(type=bpy.types.Object, options={"HIDDEN"})
    number: props.IntProperty(options={"HIDDEN"})  # 0 for the scene's own look
    exposure: props.FloatProperty(options={"HIDDEN"})


class WeatherCycleControls(bpy.types.PropertyGroup):
    preset: gallery_property()
    cues: props.CollectionProperty(
        name="Cues", description="Changes of time and weather", type=WeatherCycleCue
    )
    cued_hour: cued_hour_property()
    cued_weather: cued_weather_property()
    active_cue: props.IntProperty(
        name="Active Cue", description="The one shown below", options=set()
    )
    show_sun_path: props.BoolProperty(
        name="Show Sun Path",
        description="Draw the sun's path while this tab is open. Drag the sun along it",
        default=True,
        options=set(),
    )
    show_wind: props.BoolProperty(
        name="Show Wind",
        description="Draw the wind as an arrow while this tab is open",
        default=True,
        options=set(),
    )
    show_weather_strip: props.BoolProperty(
        name="Show Weather Strip",
        description="Draw the shot's sky, rain and snow as a strip of colour along the timeline",
        default=True,
        options=set(),
    )
    precipitation: precipitation_property()
    drop_count_in_use: drop_count_property()
    strikes: props.CollectionProperty(
        name="Strikes", description="Lightning placed by hand", type=WeatherCycleStrike
    )
    moving_shelters: _collection(
        "moving_shelters",
        "Moving Shelters",
        "Umbrellas and cars, which are followed on every frame. Keep them light",
    )
    splashing_objects: _collection(
        "splashing_objects",
        "Splashing Objects",
        "Feet and wheels, which throw up spray from wet ground",
    )
    not_shelters: _collection("not_shelters", "Not Shelters", "Objects that the rain ignores")
    site: props.FloatVectorProperty(
        name="Site",
        description="The middle of the scene, on the ground. Mist lies at this height",
        subtype="TRANSLATION",
        options=set(),
        update=_tell("site"),
    )
    cloud_image: props.PointerProperty(
        name="Cloud Image",
        description="Your own cloud picture or panorama, shown behind the low clouds",
        type=Image,
        update=_tell("cloud_image"),
    )
    cloud_image_mode: props.EnumProperty(
        name="Cloud Image Mode",
        description="How the picture is laid on the sky",
        items=(
            ("PANORAMA", "Panorama", "Equirectangular, with its alpha as opacity", 0),
            ("LAYER", "Layer", "Tiled overhead, with brightness times alpha as opacity", 1),
        ),
        options=set(),
        update=_tell("cloud_image"),
    )
    timelapse_folder: props.StringProperty(
        name="Time-lapse Folder",
        description="Where the time-lapse goes",
        default="//timelapse",
        subtype="DIR_PATH",
        options={"PATH_SUPPORTS_BLEND_RELATIVE"},
    )

    # The rig's own records.
    format_version: props.IntProperty(options={"HIDDEN"})  # 0 until Set Up
    shots: props.CollectionProperty(type=WeatherCycleShot, options={"HIDDEN"})
    shown_shot: props.IntProperty(options={"HIDDEN"})  # whose look the sliders hold
    last_preset: props.StringProperty(default="fair-weather", options={"HIDDEN"})
    treats_materials: props.BoolProperty(options={"HIDDEN"})
    previous_world: props.PointerProperty(type=World, options={"HIDDEN"})
    own_world: props.PointerProperty(type=World, options={"HIDDEN"})
    cloud_shapes: props.PointerProperty(type=bpy.types.Collection, options={"HIDDEN"})
    sky_pin: props.BoolProperty(name="Sky Pin", options={"HIDDEN", "ANIMATABLE"})
    shelter_rows: props.IntVectorProperty(size=2, options={"HIDDEN"})
    shelter_row: props.FloatProperty(options={"HIDDEN"})
    surveyed_frames: props.IntVectorProperty(size=2, options={"HIDDEN"})
    pinned_sky: props.FloatVectorProperty(options={"HIDDEN"})


WeatherCycleControls.__annotations__.update(
    {name: _property(name, control) for name, control in CONTROLS.items()}
)
