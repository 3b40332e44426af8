"""Every control, declared once. The panel's properties, presets and `--set` come from here."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

from .errors import InputError, suggestion

Value: TypeAlias = bool | int | float | str | tuple[float, float, float]

_WORDS_FOR_TRUTH = {"true": True, "on": True, "yes": True, "1": True}
_WORDS_FOR_TRUTH |= {"false": False, "off": False, "no": False, "0": False}
_UNBOUNDED = 1e6
WHITE = (1.0, 1.0, 1.0)


@dataclass(frozen=True)
class Control:
    """The type of `default` is the control's type; a triple is a colour."""

    label: str
    default: Value
    tooltip: str
    limits: tuple[float, float] = (0.0, 1.0)
    slider: tuple[float, float] | None = None  # the range for dragging, where narrower
    choices: tuple[tuple[str, str, str], ...] = ()  # identifier, label, tooltip
    keyable: bool = True


def _choice(label: str, tooltip: str, *choices: tuple[str, str, str]) -> Control:
    return Control(label, choices[0][0], tooltip, choices=choices, keyable=False)


def _angle(label: str, default: float, tooltip: str) -> Control:
    return Control(label, default, tooltip, (-_UNBOUNDED, _UNBOUNDED), (0, 360))


def _gain_and_tint(light: str) -> dict[str, Control]:
    return {
        f"{light}_gain": Control("Gain", 1.0, f"Multiplies the {light}'s light", (0, 1000), (0, 4)),
        f"{light}_tint": Control(
            "Tint", WHITE, f"Multiplies the {light}'s colour", (0, 10), (0, 1)
        ),
    }


def _manual_direction(body: str, azimuth: float) -> dict[str, Control]:
    return {
        f"{body}_manual": Control(
            f"Place {body.title()} by Hand", False, f"Ignore the clock for the {body}"
        ),
        f"{body}_azimuth": _angle("Azimuth °", azimuth, "Degrees clockwise from north"),
        f"{body}_elevation": Control("Elevation °", 30.0, "Degrees above the horizon", (-90, 90)),
    }


_TIME = {
    "time_mode": _choice(
        "Time Mode",
        "How time is set",
        ("CLOCK", "Clock", "A local date and hour"),
        ("CYCLE", "Cycle", "0 sunrise, 0.25 noon, 0.5 sunset, 0.75 midnight"),
    ),
    "year": Control("Year", 2026, "Local date", (1700, 2200)),
    "month": Control("Month", 9, "Local date", (1, 12)),
    "day": Control("Day", 26, "Local date", (1, 31)),
    "hour": Control(
        "Hour",
        15.5,
        "Hours since the date's midnight: 26 is 02:00 next day",
        (-_UNBOUNDED, _UNBOUNDED),
        (0, 24),
    ),
    "cycle": Control(
        "Cycle",
        0.35,
        "0 sunrise, 0.25 noon, 0.5 sunset, 0.75 midnight, 1 the next sunrise",
        (-40_000, 40_000),
        (0, 1),
    ),
    "time_rate": Control(
        "Time Rate",
        0.0,
        "World seconds added per second of the shot: 3600 is an hour a second",
        (-_UNBOUNDED, _UNBOUNDED),
        (0, 10_000),
    ),
    "latitude": Control("Latitude °", 46.8, "Degrees, north positive", (-90, 90)),
    "longitude": Control("Longitude °", -71.2, "Degrees, east positive", (-180, 180)),
    "north": _angle("North °", 0.0, "Degrees from +Y to north, clockwise seen from above"),
    "time_zone": Control(
        "Time Zone",
        "",
        "A name such as Europe/Oslo, UTC, or an offset such as +05:45. Empty: from the longitude",
        keyable=False,
    ),
}

_WEATHER = {
    "weather_mode": _choice(
        "Weather Mode",
        "How the weather is set",
        ("SIMPLE", "Simple", "One control from clear to storm"),
        ("DETAILED", "Detailed", "Physical quantities, set directly"),
    ),
    "weather": Control(
        "Weather", 0.35, "0 to 1 is cloud cover; 1 to 2 is rain under full cover", (0, 2)
    ),
    "wind": Control("Wind", 0.3, "From calm to a 25 m/s storm"),
    "wind_direction": _angle("Wind From °", 250.0, "Degrees clockwise from north"),
    "fog": Control("Fog", 0.0, "From clear air to 50 m of visibility"),
    "temperature": Control(
        "Temperature °C", 12.0, "Warmth speeds drying; below about 1 °C it snows", (-90, 60)
    ),
    "cloud_cover": Control("Cloud Cover", 0.35, "Share of the sky that cloud hides"),
    "precipitation_mm_h": Control(
        "Precipitation mm/h", 0.0, "Rain is heavy past 7.6 mm an hour", (0, 500), (0, 50)
    ),
    "wind_m_s": Control("Wind m/s", 4.0, "Wind speed near the ground", (0, 120), (0, 25)),
    "visibility_m": Control(
        "Visibility m", 60_000.0, "Distance at which contrast falls to 2%", (5, 300_000)
    ),
    "thunder": Control("Thunder", 0.0, "Flashes a minute", (0, 120), (0, 20)),
    "flashes": Control(
        "Lightning Flashes", True, "Turn off for photosensitive viewers", keyable=False
    ),
    "lag": Control(
        "Lag s", 1.0, "Shot seconds for the weather to follow its controls", (0, 3600), (0, 10)
    ),
    "seed": Control(
        "Seed", 0, "Another number gives other clouds and drops", (0, 2**31 - 1), keyable=False
    ),
}

_GROUND = {
    "wetness_mode": _choice(
        "Wetness Mode",
        "What wets the ground",
        ("AUTO", "Auto", "The rain's history"),
        ("MANUAL", "Manual", "The Wetness control"),
    ),
    "wetness": Control("Wetness", 0.0, "From dry to soaked, with puddles past 0.6"),
    "start_frame": Control(
        "History Starts",
        1,
        "The frame at which the weather's history begins",
        (-1_048_574, 1_048_574),
        keyable=False,
    ),
    "initial_wetness": Control(
        "Starting Wetness", 0.0, "The least wetness at the start", keyable=False
    ),
    "initial_puddles": Control(
        "Starting Puddles", 0.0, "The least puddles at the start", keyable=False
    ),
    "initial_snow": Control("Starting Snow", 0.0, "The least snow at the start", keyable=False),
}

_LIGHT = {
    "adaptation": Control("Adaptation", 1.0, "1 keeps night readable; 0 gives physical ratios"),
    "night_stops": Control("Night Stops", 4.0, "How many stops night is under noon", (0, 12)),
    "light_mode": _choice(
        "Lamps",
        "How the sun hands over to the moon",
        ("TWO_LAMPS", "Sun and Moon", "Two lamps, each aligned with its disc"),
        ("FADE", "One, Fading", "One lamp that fades at sunset and returns as the moon"),
        ("HOLD", "One, Held Up", "One lamp, held above a minimum elevation while the disc sets"),
        ("CIRCLE", "One, Circling", "One lamp that circles and never goes out"),
    ),
    "minimum_elevation": Control("Lowest °", 15.0, "The lamp stays above this elevation", (0, 80)),
    "shadow_softness": Control("Shadow Softness", 0.0, "0 is the true disc; 1 is 30° wide"),
    "dusk_elevation": Control(
        "On at Sun Height °",
        0.0,
        "Dusk lights come on as the sun sinks past this elevation",
        (-18, 30),
    ),
    **_gain_and_tint("sun"),
    **_gain_and_tint("moon"),
    **_gain_and_tint("sky"),
    **_manual_direction("sun", 220.0),
    **_manual_direction("moon", 140.0),
    "moon_phase_manual": Control(
        "Moon Phase by Hand", False, "Ignore the date for the moon's phase"
    ),
    "moon_phase": Control("Phase", 0.5, "0 new, 0.25 first quarter, 0.5 full, 0.75 last quarter"),
}

_CLOUDS = {
    "cloud_type_manual": Control("Type by Hand", False, "Ignore the weather for the cloud type"),
    "cloud_type": Control(
        "Type", 0.0, "0 fair-weather, 1 towering, 2 stratocumulus, 3 overcast, 4 storm", (0, 4)
    ),
    "cloud_altitude_m": Control(
        "Altitude m", 0.0, "Height of the cloud base. 0 follows the type", (0, 8000), (0, 4000)
    ),
    "cloud_scale": Control("Scale", 1.0, "Multiplies the size of the clouds", (0.2, 5), (0.5, 2)),
    "high_cloud_manual": Control("High Cloud by Hand", False, "Ignore the weather for high cloud"),
    "cirrus": Control("Cirrus", 0.4, "Streaks of ice at 9 km"),
    "altocumulus": Control("Altocumulus", 0.0, "Rafts of small cloudlets at 5 km"),
    "cloud_shadows": Control("Shadows", 1.0, "How much of the direct light the clouds block"),
    "keep_sun_clear": Control("Keep Sun Clear", 0.0, "Parts the clouds round the sun or moon"),
    "cloud_offset_x_km": Control(
        "Offset X km", 0.0, "Slides the clouds along X", (-1000, 1000), (-20, 20)
    ),
    "cloud_offset_y_km": Control(
        "Offset Y km", 0.0, "Slides the clouds along Y", (-1000, 1000), (-20, 20)
    ),
    "cloud_freeze": Control("Freeze", False, "Stop the clouds drifting and changing shape"),
    "cloud_speed_limit_m_s": Control(
        "Speed Limit m/s",
        1000.0,
        "The most that clouds move per shot second, so that a time-lapse flows and does not strobe",
        (1, 20_000),
        (50, 3000),
    ),
}

_NIGHT = {
    "moon_size": Control(
        "Moon Size", 1.0, "Multiplies the width of the moon's disc", (0.1, 40), (1, 8)
    ),
    "star_gain": Control("Stars", 1.0, "Multiplies the stars and the Milky Way", (0, 100), (0, 4)),
    "light_pollution": Control("Light Pollution", 0.0, "From a dark site to a city centre"),
    "rainbow_gain": Control(
        "Rainbow", 1.0, "Multiplies the rainbow, when there is one", (0, 10), (0, 3)
    ),
}

_SCENE = {
    "quality": Control(
        "Quality",
        "STANDARD",
        "Detail of clouds, fog and rain",
        choices=(
            ("DRAFT", "Draft", "Flat clouds and few drops, for quick previews"),
            ("STANDARD", "Standard", "For most renders"),
            ("HIGH", "High", "Finer clouds, more drops, and fog that shows shafts of light"),
        ),
        keyable=False,
    ),
    "meters_per_unit": Control(
        "Metres per Unit",
        0.0,
        "For scenes built at toy or giant scale. 0 follows the scene's unit scale",
        (0, 10_000),
        (0, 10),
        keyable=False,
    ),
}

CONTROLS: dict[str, Control] = _TIME | _WEATHER | _GROUND | _LIGHT | _CLOUDS | _NIGHT | _SCENE


def defaults() -> dict[str, Any]:
    return {name: control.default for name, control in CONTROLS.items()}


def find_control(name: str) -> Control:
    if name not in CONTROLS:
        raise InputError(f"There is no control {name!r}. {suggestion(name, CONTROLS)}")
    return CONTROLS[name]


def check_control(name: str, value: Any) -> Value:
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
