"""Whether a control is ever in use, so that what it drives need not be built until then."""

from bpy.types import Scene

from .cues import cues_of
from .keys import all_curves, control_curves


def may_change(scene: Scene, *controls: str) -> bool:
    cued = {name for cue in cues_of(scene) for name, _ in cue.values}
    return not (control_curves(all_curves(scene)).keys() | cued).isdisjoint(controls)


def is_ever_on(scene: Scene, control: str) -> bool:
    is_cued_on = any(dict(cue.values).get(control) for cue in cues_of(scene))
    is_animated = control in control_curves(all_curves(scene))
    return bool(getattr(scene.weather_cycle, control) or is_animated or is_cued_on)
