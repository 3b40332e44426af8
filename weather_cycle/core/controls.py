"""Every control, declared once. The panel's properties, presets and `--set` come from here."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from .air.controls import AIR
from .camera.controls import CAMERA
from .clouds.controls import CLOUDS
from .control import Control, Value
from .errors import InputError, suggestion
from .lightning.controls import LIGHTNING
from .precipitation.controls import PRECIPITATION
from .scene.controls import SCENE
from .sky.controls import LIGHT, NIGHT
from .sound.controls import SOUND
from .stylised.controls import STYLE
from .surfaces.controls import GROUND
from .timeline.time_controls import TIME
from .timeline.weather_controls import WEATHER
from .wind.controls import WIND

SECTIONS = {
    "Time and place": TIME,
    "Weather": WEATHER,
    "Ground": GROUND,
    "Rain and snow": PRECIPITATION,
    "Lightning": LIGHTNING,
    "Wind": WIND,
    "Light": LIGHT,
    "Clouds": CLOUDS,
    "Night": NIGHT,
    "Fog and haze": AIR,
    "Sound": SOUND,
    "Scene": SCENE,
    "Camera effects": CAMERA,
    "Stylised looks": STYLE,
}
CONTROLS = {name: control for section in SECTIONS.values() for name, control in section.items()}
COLORS = tuple(name for name, control in CONTROLS.items() if isinstance(control.default, tuple))
# No look has a say in these.
OF_THE_SCENE = {*SCENE, *SOUND, "start_frame", "flashes", "keep_world"}
OF_THE_SCENE |= {"drop_count", "viewport_density"}

_WORDS_FOR_TRUTH = {"true": True, "on": True, "yes": True, "1": True}
_WORDS_FOR_TRUTH |= {"false": False, "off": False, "no": False, "0": False}


def defaults() -> dict[str, Any]:
    return {name: control.default for name, control in CONTROLS.items()}


def labels_of(names: Iterable[str]) -> str:
    *others, last = (CONTROLS[name].label for name in names)
    return f"{', '.join(others)} and {last}" if others else last


def find_control(name: str) -> Control:
    if name not in CONTROLS:
        raise InputError(f"There is no control {name!r}. {suggestion(name, CONTROLS)}")
    return CONTROLS[name]


def check_control(name: str, value: object) -> Value:
    """`value` in the control's own type, or an InputError that says what is allowed."""
    control = find_control(name)
    kind = type(control.default)
    if kind is tuple:
        if not isinstance(value, list | tuple) or len(value) != 3:
            raise InputError(f"{name} takes three numbers (red, green, blue), not {value!r}.")
        red, green, blue = (_check_number(name, part, float) for part in value)
        return (red, green, blue)
    if kind in (int, float):
        return _check_number(name, value, kind)
    if not isinstance(value, kind):
        wanted = "true or false" if kind is bool else "text"
        raise InputError(f"{name} takes {wanted}, not {value!r}.")
    if not control.choices:
        return value
    valid = [choice[0] for choice in control.choices]
    chosen = str(value).strip().upper()
    if chosen not in valid:
        raise InputError(
            f"{name} is one of {', '.join(valid)}, not {value!r}. {suggestion(chosen, valid)}"
        )
    return chosen


def check_finite(name: str, *numbers: float) -> None:
    """Blender lets a script or a driver store NaN in any number."""
    if not all(map(math.isfinite, numbers)):
        raise InputError(f"{name} is not a finite number. Give it a value.")


def parse_control(name: str, text: str) -> Value:
    """As `check_control`, for a value typed as text. A colour is `1,0.8,0.6`."""
    kind = type(find_control(name).default)
    text = text.strip()
    if kind is str:
        return check_control(name, text)
    if kind is bool:
        return check_control(name, _WORDS_FOR_TRUTH.get(text.lower(), text))
    try:
        value = [float(part) for part in text.split(",")] if kind is tuple else float(text)
    except ValueError:
        wanted = "three numbers such as 1,0.8,0.6" if kind is tuple else "a number such as 0.5"
        raise InputError(f"{name} takes {wanted}, not {text!r}.") from None
    return check_control(name, value)


def _check_number(name: str, value: Any, kind: type) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or value != value:
        raise InputError(f"{name} takes a number, not {value!r}.")
    low, high = CONTROLS[name].limits
    if not low <= value <= high:
        nearest = min(max(value, low), high)
        raise InputError(
            f"{name} runs from {low:.10g} to {high:.10g}, not {value}. "
            f"The nearest valid value is {nearest:.10g}."
        )
    if kind is int and value != math.floor(value):
        raise InputError(f"{name} takes a whole number, not {value!r}.")
    return int(value) if kind is int else float(value)
