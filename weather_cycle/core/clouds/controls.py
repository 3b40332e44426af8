"""The controls of the clouds."""

from ..control import Control


def _high_layer(name: str, altitude_m: float, gain: float, veer: float) -> dict[str, Control]:
    """Its wind scales all the drift so far, so a key on it would make the layer race."""
    return {
        f"{name}_altitude_m": Control(
            f"{name.title()} Altitude m", altitude_m, f"Height of the {name}", (2000, 14_000)
        ),
        f"{name}_wind_gain": Control(
            f"{name.title()} Wind Gain",
            gain,
            "Its speed, against the low clouds'",
            (0, 10),
            (0, 4),
            keyable=False,
        ),
        f"{name}_wind_veer": Control(
            f"{name.title()} Wind Veer °",
            veer,
            "Degrees clockwise from the low clouds' way",
            (-180, 180),
            keyable=False,
        ),
    }


CLOUDS = {
    "cloud_type_manual": Control(
        "Manual Cloud Type", False, "Ignore the weather for the cloud type"
    ),
    "cloud_type": Control(
        "Cloud Type",
        0.0,
        "0 fair-weather, 1 towering, 2 stratocumulus, 3 overcast, 4 storm",
        (0, 4),
    ),
    "cloud_altitude_m": Control(
        "Cloud Altitude m",
        0.0,
        "Height of the cloud base. 0 follows the type",
        (0, 8000),
        (0, 4000),
    ),
    "cloud_scale": Control(
        "Cloud Scale", 1.0, "Multiplies the size of the clouds", (0.2, 5), (0.5, 2)
    ),
    "high_cloud_manual": Control("Manual High Cloud", False, "Ignore the weather for high cloud"),
    "cirrus": Control("Cirrus", 0.4, "Streaks of ice"),
    **_high_layer("cirrus", 9000.0, 2.0, 30.0),
    "altocumulus": Control("Altocumulus", 0.0, "Rafts of small cloudlets"),
    **_high_layer("altocumulus", 5000.0, 1.5, 15.0),
    "cloud_shadows": Control("Cloud Shadows", 1.0, "How much of the direct light the clouds block"),
    "keep_sun_clear": Control("Keep Sun Clear", 0.0, "Parts the clouds round the sun or moon"),
    "cloud_offset_x_km": Control(
        "Cloud Offset X km", 0.0, "Slides the clouds along X", (-1000, 1000), (-20, 20)
    ),
    "cloud_offset_y_km": Control(
        "Cloud Offset Y km", 0.0, "Slides the clouds along Y", (-1000, 1000), (-20, 20)
    ),
    "cloud_freeze": Control("Freeze Clouds", False, "Stop the clouds drifting and changing shape"),
    "cloud_speed_limit_m_s": Control(
        "Cloud Speed Limit m/s",
        1000.0,
        "The most that clouds move per shot second, so that a time-lapse flows and does not strobe",
        (1, 20_000),
        (50, 3000),
    ),
}
