"""Taking over by hand: a mode that is switched on starts from what is on screen."""

from dataclasses import dataclass, field

from bpy.types import Scene

from ...core.scene.stage import Look
from ...core.timeline.takeover import MODES, as_shown
from ...core.timeline.timeline import Timeline
from ..blender.scope import Scope
from .keys import is_animated

as_given = Scope()  # meanwhile, as for a preset, a mode brings no values of its own


@dataclass
class _Screen:
    look: Look
    timeline: Timeline
    frame: float
    prepared: set[str] = field(default_factory=set)  # controls that were set before their mode


_screens: dict[int, _Screen] = {}


def forget_screens() -> None:
    _screens.clear()


def note_screen(scene: Scene, look: Look, timeline: Timeline, frame: float) -> None:
    before = _screens.get(scene.session_uid)
    prepared = before.prepared if before else set()
    _screens[scene.session_uid] = _Screen(look, timeline, frame, prepared)


def frame_on_screen(scene: Scene) -> float | None:
    screen = _screens.get(scene.session_uid)
    return screen.frame if screen else None


def taken_over(scene: Scene, edited: str) -> dict[str, float]:
    """The values that other controls should take, now that this one has changed."""
    if not (screen := _screens.get(scene.session_uid)):
        return {}
    controls = scene.weather_cycle
    if edited not in MODES:
        if any(_waits_for(mode, getattr(controls, mode), edited) for mode in MODES):
            screen.prepared.add(edited)
        return {}
    if getattr(controls, edited) == screen.look[edited]:
        return {}
    woken = set(MODES[edited].get(getattr(controls, edited), ()))
    names, screen.prepared = woken - screen.prepared, screen.prepared - woken
    if as_given:
        return {}
    state = screen.timeline.state(screen.frame)
    return {n: as_shown(n, state, screen.look) for n in names if not is_animated(scene, n)}


def _waits_for(mode: str, value: object, control: str) -> bool:
    return any(control in names for other, names in MODES[mode].items() if other != value)
