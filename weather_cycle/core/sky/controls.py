"""The controls of light and night."""

from ..control import WHITE, Control, angle, choice
from .warmth import NEUTRAL_K


def _gain_and_tint(light: str) -> dict[str, Control]:
    return {
        f"{light}_gain": Control(
            f"{light.title()} Gain", 1.0, f"Multiplies the {light}'s light", (0, 1000), (0, 4)
        ),
        f"{light}_tint": Control(
            f"{light.title()} Tint", WHITE, f"Multiplies the {light}'s colour", (0, 10), (0, 1)
        ),
    }


def _manual_direction(body: str, azimuth: float) -> dict[str, Control]:
    return {
        f"{body}_manual": Control(
            f"Manual {body.title()}", False, f"Ignore the clock for the {body}"
        ),
        f"{body}_azimuth": angle(
            f"{body.title()} Azimuth °", azimuth, "Degrees clockwise from north"
        ),
        f"{body}_elevation": Control(
            f"{body.title()} Elevation °", 30.0, "Degrees above the horizon", (-90, 90)
        ),
    }


LIGHT = {
    "keep_world": Control(
        "Keep My World",
        False,
        "Leave your World and sun lamps as they are, and light the rain and fog by them",
        keyable=False,
    ),
    "adaptation": Control("Adaptation", 1.0, "1 keeps night readable; 0 gives physical ratios"),
    "night_stops": Control("Night Stops", 3.2, "How many stops night is under noon", (0, 12)),
    "light_mode": choice(
        "Light Mode",
        "How the sun hands over to the moon",
        ("TWO_LAMPS", "Sun and Moon", "Two lamps, each aligned with its disc", 0),
        ("FADE", "One, Fading", "One lamp that fades at sunset and returns as the moon", 1),
        ("HOLD", "One, Held Up", "One lamp, held above a minimum elevation while the disc sets", 2),
        ("CIRCLE", "One, Circling", "One lamp that circles and never goes out", 3),
    ),
    "minimum_elevation": Control(
        "Minimum Elevation °", 15.0, "The lamp stays above this elevation", (0, 80)
    ),
    "shadow_softness": Control("Shadow Softness", 0.0, "0 is the true disc; 1 is 30° wide"),
    "dusk_elevation": Control(
        "Dusk Elevation °",
        0.0,
        "Dusk lights come on as the sun sinks past this elevation",
        (-18, 30),
    ),
    "bedtime": Control(
        "Bedtime", 23.0, "The hour at which half of the homes are dark: 25 is 01:00", (18, 30)
    ),
    "sun_temperature_k": Control(
        "Sun Temperature K",
        NEUTRAL_K,
        "Lower is warmer: the sun, and the clouds and haze that it lights",
        (2000, 12_000),
        (3000, 8000),
    ),
    "sun_turn": Control(
        "Sun Turn °",
        0.0,
        "Swings the sun and moon clockwise from their true places, and leaves north alone",
        (-360, 360),
        (-180, 180),
    ),
    "backdrop_gain": Control(
        "Backdrop Gain", 1.0, "Of the sky that the camera sees, not its light", (0, 100), (0, 3)
    ),
    "backdrop_saturation": Control(
        "Backdrop Saturation", 1.0, "Of the sky that the camera sees, not its light", (0, 4), (0, 2)
    ),
    **_gain_and_tint("sun"),
    **_gain_and_tint("moon"),
    **_gain_and_tint("sky"),
    **_manual_direction("sun", 220.0),
    **_manual_direction("moon", 140.0),
    "moon_phase_manual": Control(
        "Manual Moon Phase", False, "Ignore the date for the moon's phase"
    ),
    "moon_phase": Control(
        "Moon Phase", 0.5, "0 new, 0.25 first quarter, 0.5 full, 0.75 last quarter"
    ),
}


NIGHT = {
    "moon_size": Control(
        "Moon Size", 1.0, "Multiplies the width of the moon's disc", (0.1, 40), (1, 8)
    ),
    "star_gain": Control(
        "Star Gain", 1.0, "Multiplies the stars and the Milky Way", (0, 100), (0, 4)
    ),
    "long_exposure_s": Control(
        "Long Exposure s",
        0.0,
        "World seconds over which clouds streak, their shadows soften and stars trail",
        (0, 86_400),
        (0, 3600),
    ),
    "trails_build_up": Control(
        "Trails Build Up", False, "Star trails reach back to the start of the shot"
    ),
    "light_pollution": Control("Light Pollution", 0.0, "From a dark site to a city centre"),
    "aurora": Control("Aurora", 0.0, "Curtains of light toward the pole, on a dark night"),
    "halo": Control("Halo", 0.0, "A veil of ice, with a ring and sun dogs round the sun or moon"),
    "rainbow_gain": Control(
        "Rainbow Gain", 1.0, "Multiplies the rainbow, when there is one", (0, 10), (0, 3)
    ),
}
