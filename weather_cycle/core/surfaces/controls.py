"""The controls of the water and snow on the ground."""

from ..control import Control, choice

GROUND = {
    "wetness_mode": choice(
        "Wetness Mode",
        "What wets the ground",
        ("AUTO", "Auto", "The rain's history", 0),
        ("MANUAL", "Manual", "The Wetness control", 1),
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
