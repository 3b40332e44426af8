"""Whether a control is ever in use, so that what it drives need not be built until then."""

from bpy.types import Scene

from .cues import cues_of
from .keys import all_curves, control_curves


def may_change(scene: Scene, *controls: str) -> bool:
    cued = {name for cue in cues_of(scene) for name, _ in cue.values}
    return not (control_curves(all_curves(scene)).keys() | cued).isdisjoint(controls)


def is_ever_on(scene: Scene, control: str) -> bool:
    return bool(getattr(scene.weather_cycle, control)) or may_change(scene, control)
