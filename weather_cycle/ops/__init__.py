"""The operators, `bpy.ops.weather_cycle`. Each is a few lines over `core` and `rig`."""

from . import (
    camera,
    clouds,
    cues,
    master,
    output,
    presets,
    records,
    shots,
    sound,
    stylised,
    timeline,
    water,
    wind,
)
from .lightning import AddStrike, RemoveStrike
from .manual import OpenManual
from .other_seeds import ShowOthers
from .scene import PinSky, Refresh, Remove, SetUp, ShowSky
from .surfaces import AddDryMask, RestoreMaterials, SwitchAtDusk, WetMaterials

OPERATORS = (
    SetUp,
    Remove,
    Refresh,
    ShowSky,
    PinSky,
    ShowOthers,
    OpenManual,
    AddStrike,
    RemoveStrike,
    WetMaterials,
    RestoreMaterials,
    AddDryMask,
    SwitchAtDusk,
    *presets.OPERATORS,
    *clouds.OPERATORS,
    *cues.OPERATORS,
    *timeline.OPERATORS,
    *wind.OPERATORS,
    *camera.OPERATORS,
    *master.OPERATORS,
    *output.OPERATORS,
    *records.OPERATORS,
    *shots.OPERATORS,
    *sound.OPERATORS,
    *stylised.OPERATORS,
    *water.OPERATORS,
)
