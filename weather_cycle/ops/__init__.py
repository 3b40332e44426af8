"""The operators, `bpy.ops.weather_cycle`. Each is a few lines over `core` and `rig`."""

from . import foliage, master, sound, water
from .materials import AddDryMask, RestoreMaterials, SwitchAtDusk, WetMaterials
from .rig import ApplyPreset, PinSky, Refresh, Remove, SetUp
from .storm import AddStrike, RemoveStrike

OPERATORS = (
    SetUp,
    Remove,
    Refresh,
    ApplyPreset,
    PinSky,
    AddStrike,
    RemoveStrike,
    WetMaterials,
    RestoreMaterials,
    AddDryMask,
    SwitchAtDusk,
    *foliage.OPERATORS,
    *master.OPERATORS,
    *sound.OPERATORS,
    *water.OPERATORS,
)
