"""Which controls count in which modes."""

from collections.abc import Collection, Mapping
from typing import Any

from ..control import Value
from ..errors import InputError
from ..timeline.weather import DETAILED_CONTROLS, SIMPLE_CONTROLS

# A mode, one of its values, and the controls that count only with that value.
_MODES: tuple[tuple[str, Value, tuple[str, ...]], ...] = (
    ("time_mode", "CLOCK", ("hour",)),
    ("time_mode", "CYCLE", ("cycle",)),
    ("weather_mode", "SIMPLE", SIMPLE_CONTROLS),
    ("weather_mode", "DETAILED", DETAILED_CONTROLS),
    ("climate", "NONE", (*SIMPLE_CONTROLS, *DETAILED_CONTROLS)),
    ("wetness_mode", "MANUAL", ("wetness",)),
    ("sun_manual", True, ("sun_azimuth", "sun_elevation")),
    ("moon_manual", True, ("moon_azimuth", "moon_elevation")),
    ("moon_phase_manual", True, ("moon_phase",)),
    ("season_manual", True, ("season",)),
)


def idle_controls(values: Mapping[str, Any]) -> dict[str, str]:
    """The controls that do nothing in these modes, each with the mode at fault."""
    return {
        name: mode for mode, value, members in _MODES if values[mode] != value for name in members
    }


def controls_under(mode: str) -> set[str]:
    return {name for each, _, members in _MODES if each == mode for name in members}


def implied_modes(names: Collection[str]) -> dict[str, Value]:
    """The modes without which the named controls would do nothing, unless they are named too."""
    modes: dict[str, Value] = {}
    needed_by: dict[str, str] = {}
    for mode, value, members in _MODES:
        member = next((name for name in members if name in names), None)
        if member is None or mode in names:
            continue
        if mode in modes:
            raise InputError(
                f"{needed_by[mode]} counts when {mode} is {modes[mode]}, and {member} when it is "
                f"{value}. Drop one of them, or set {mode}."
            )
        modes[mode], needed_by[mode] = value, member
    return modes
