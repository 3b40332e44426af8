"""`material.weather_cycle` and `object.weather_cycle`: how one thing takes the weather."""

from collections.abc import Callable
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Image

from ...rig.blender.typed import BlenderStruct
from ...rig.lifecycle.status import may_edit
from ...rig.surfaces.materials import publish_object_settings, resplice_material, retreat_material


def _told(changed: Callable[[Any], None]) -> Callable[[BlenderStruct, Context], None]:
    def update(settings: BlenderStruct, context: Context) -> None:
        if may_edit(context.scene):
            changed(settings.id_data)

    return update


def _settings(changed: Callable[[Any], None]) -> dict[str, object]:
    fixed: dict[str, Any] = {"options": set(), "update": _told(changed)}
    return {
        "exclude": props.BoolProperty(
            name="Exclude", description="No wetness, puddles or snow. Haze stays", **fixed
        ),
        "porosity_manual": props.BoolProperty(
            name="Manual Porosity", description="Otherwise it is guessed from roughness", **fixed
        ),
        "porosity": props.FloatProperty(
            name="Porosity",
            description="0 never darkens; 1 darkens to a fifth",
            default=0.5,
            min=0,
            max=1,
            subtype="FACTOR",
            **fixed,
        ),
        "puddles": props.FloatProperty(
            name="Puddles",
            description="Multiplies the puddles. At 4, a long rain floods level ground",
            default=1,
            min=0,
            max=4,
            **fixed,
        ),
    }


class WeatherCycleMaterial(bpy.types.PropertyGroup):
    foliage: props.BoolProperty(
        name="Foliage",
        description="Its greens turn with the season",
        options=set(),
        update=_told(resplice_material),
    )
    dry_mask: props.PointerProperty(
        name="Dry Mask",
        description="A picture on the UV map: white stays dry",
        type=Image,
        update=_told(retreat_material),
    )


class WeatherCycleObject(bpy.types.PropertyGroup):
    pass


WeatherCycleMaterial.__annotations__.update(_settings(retreat_material))
WeatherCycleObject.__annotations__ = _settings(publish_object_settings)
