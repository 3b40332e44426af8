"""A preset's time of day, in whichever time control a scene uses."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..sky.daylight import Place, cycle_to_hour, hour_to_cycle
from ..timeline.clock import nearest_date, utc_offset_h
from .reader import Preset


def in_time_mode(preset: Preset, look: Mapping[str, Any]) -> Preset:
    """`look` holds the scene's controls."""
    mode, values = look["time_mode"], {**look, **preset.controls}
    if values["time_mode"] == mode:
        return preset
    day = nearest_date(values["year"], values["month"], values["day"])
    offset_h = utc_offset_h(values["time_zone"], day, values["longitude"])
    place = Place(values["latitude"], values["longitude"], offset_h)
    theirs, ours = ("cycle", "hour") if mode == "CLOCK" else ("hour", "cycle")
    convert = cycle_to_hour if mode == "CLOCK" else hour_to_cycle
    controls = {name: value for name, value in preset.controls.items() if name != ours}
    keys = {name: each for name, each in preset.keys.items() if name != ours}
    if theirs in controls:
        controls[ours] = convert(controls.pop(theirs), day, place)
    if theirs in keys:
        keys[ours] = tuple((at, convert(value, day, place)) for at, value in keys.pop(theirs))
    return replace(preset, controls=controls | {"time_mode": mode}, keys=keys)
