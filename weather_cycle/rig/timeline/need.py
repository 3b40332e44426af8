"""How far a control goes in a shot, so that what it never calls for need not be built."""

import math

from bpy.types import Scene

from ..shots.looks import stored_values
from .cues import cues_of
from .keys import PREFIX, all_curves


def values_of(scene: Scene, control: str) -> list[float]:
    """Now, at its keys, in cues and in shots. A driver, a modifier or a climate could give any."""
    values = [getattr(scene.weather_cycle, control), *stored_values(scene, control)]
    for curve in (each for each in all_curves(scene) if each.data_path == PREFIX + control):
        values += [key.co.y for key in curve.keyframe_points]
        values += [-math.inf, math.inf] * bool(curve.driver or curve.modifiers)
    values += [value for cue in cues_of(scene) for name, value in cue.values if name == control]
    climates = {scene.weather_cycle.climate, *stored_values(scene, "climate")}
    is_automatic = climates != {"NONE"} and control in ("weather", "temperature")
    return values + [-math.inf, math.inf] * is_automatic


def ever_exceeds(scene: Scene, control: str, level: float = 0.0) -> bool:
    return max(values_of(scene, control)) > level
