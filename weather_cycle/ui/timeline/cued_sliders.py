"""The main sliders while a cue is in charge: they show what is on screen, and edit that cue."""

from collections.abc import Callable
from contextlib import suppress

from bpy import props
from bpy.types import Scene

from ...core.errors import InputError
from ...core.timeline.clock import HOUR_S, midnight_s, nearest_date
from ...rig.blender.typed import ControlGroup
from ...rig.lifecycle.status import is_set_up
from ...rig.timeline.cues import OF_TIME, OF_WEATHER, cue_in_charge
from ...rig.timeline.live import current_state


def cued_hour_property() -> object:
    return _slider("hour", OF_TIME, _hour_on_screen, 24)


def cued_weather_property() -> object:
    return _slider("weather", OF_WEATHER, _weather_on_screen, 2)


def _hour_on_screen(scene: Scene) -> float:
    state, controls = current_state(scene), scene.weather_cycle
    day = nearest_date(controls.year, controls.month, controls.day)
    return float(state.utc.timestamp() - midnight_s(day, state.utc_offset_h)) / HOUR_S


def _weather_on_screen(scene: Scene) -> float:
    state = current_state(scene)
    return 1 + state.rain if state.rain else state.cloud_cover


def _slider(
    name: str, held: frozenset[str], on_screen: Callable[[Scene], float], most: float
) -> object:
    def read(controls: ControlGroup) -> float:
        scene = controls.id_data
        cue = cue_in_charge(scene, held) if is_set_up(scene) else None
        if cue and getattr(cue, f"use_{name}"):
            return float(getattr(cue, name))
        with suppress(InputError):  # the panel names it
            return on_screen(scene) if cue else 0.0
        return 0.0

    def write(controls: ControlGroup, value: float) -> None:
        if cue := cue_in_charge(controls.id_data, held):
            setattr(cue, name, value)
            setattr(cue, f"use_{name}", True)

    return props.FloatProperty(
        name=f"Cue's {name.title()}",
        description=f"A cue sets the {name} at this frame, so this edits that cue",
        soft_min=0,
        soft_max=most,
        options={"SKIP_SAVE"},
        get=read,
        set=write,
    )
