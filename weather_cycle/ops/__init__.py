"""The operators, `bpy.ops.weather_cycle`. Each is a few lines over `core` and `rig`."""

from . import (
    direction,
    foliage,
    grade,
    master,
    presets,
    production,
    records,
    sound,
    stylised,
    time_and_place,
    water,
)
from .materials import AddDryMask, RestoreMaterials, SwitchAtDusk, WetMaterials
from .rig import PinSky, Refresh, Remove, SetUp, ShowSky
from .storm import AddStrike, RemoveStrike

OPERATORS = (
    SetUp,
    Remove,
    Refresh,
    ShowSky,
    PinSky,
    AddStrike,
    RemoveStrike,
    WetMaterials,
    RestoreMaterials,
    AddDryMask,
    SwitchAtDusk,
    *presets.OPERATORS,
    *direction.OPERATORS,
    *time_and_place.OPERATORS,
    *foliage.OPERATORS,
    *grade.OPERATORS,
    *master.OPERATORS,
    *production.OPERATORS,
    *records.OPERATORS,
    *sound.OPERATORS,
    *stylised.OPERATORS,
    *water.OPERATORS,
)
