"""The controls of the weather."""

from ..control import Control, angle, choice
from .climate import CLIMATES

WEATHER = {
    "weather_mode": choice(
        "Weather Mode",
        "How the weather is set",
        ("SIMPLE", "Simple", "One control from clear to storm", 0),
        ("DETAILED", "Detailed", "Physical quantities, set directly", 1),
    ),
    "climate": choice(
        "Climate",
        "Automatic weather for a climate, which changes as world time passes",
        ("NONE", "Set by Hand", "The sliders and their keys set the weather", 0),
        *((name, each.label, each.tooltip, each.number) for name, each in CLIMATES.items()),
    ),
    "weather": Control(
        "Weather", 0.35, "0 to 1 is cloud cover; 1 to 2 is rain under full cover", (0, 2)
    ),
    "wind": Control("Wind", 0.3, "From calm to a 25 m/s storm"),
    "wind_direction": angle("Wind Direction °", 250.0, "Where it blows from, clockwise from north"),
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
