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
        "Start Frame",
        1,
        "The frame at which the weather's history begins",
        (-1_048_574, 1_048_574),
        keyable=False,
    ),
    "initial_wetness": Control(
        "Initial Wetness", 0.0, "The least wetness at the start", keyable=False
    ),
    "initial_puddles": Control(
        "Initial Puddles", 0.0, "The least puddles at the start", keyable=False
    ),
    "initial_snow": Control("Initial Snow", 0.0, "The least snow at the start", keyable=False),
    "snow_depth_cm": Control(
        "Snow Depth cm",
        0.0,
        "The least depth of lying snow, in centimetres. Snowfall adds to it",
        (0, 300),
        (0, 100),
    ),
    "frost": Control("Frost", 0.0, "The least frost. Clear, calm, cold nights bring their own"),
    "icicles": Control("Icicles", 0.0, "The least icicles. A thaw and then a frost grow their own"),
    "window_mist": Control("Window Mist", 1.0, "Multiplies the mist inside cold windows", (0, 3)),
    "season_manual": Control(
        "Manual Season", False, "Otherwise it follows the date and hemisphere"
    ),
    "season": Control(
        "Season", 0.5, "0 is midwinter and 0.5 midsummer, for materials that are marked as foliage"
    ),
}
