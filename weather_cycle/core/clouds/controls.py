"""The controls of the clouds."""

from ..control import Control

CLOUDS = {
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
