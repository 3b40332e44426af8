"""The controls of time and place."""

from ..control import UNBOUNDED, Control, angle, choice

TIME = {
    "time_mode": choice(
        "Time Mode",
        "How time is set",
        ("CLOCK", "Clock", "A local date and hour", 0),
        ("CYCLE", "Cycle", "0 sunrise, 0.25 noon, 0.5 sunset, 0.75 midnight", 1),
    ),
    "year": Control("Year", 2026, "Local date", (1700, 2200)),
    "month": Control("Month", 9, "Local date", (1, 12)),
    "day": Control("Day", 26, "Local date", (1, 31)),
    "hour": Control(
        "Hour",
        15.5,
        "Hours since the date's midnight: 26 is 02:00 next day",
        (-UNBOUNDED, UNBOUNDED),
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
        (-UNBOUNDED, UNBOUNDED),
        (0, 10_000),
    ),
    "loop_frames": Control(
        "Loop Frames", 0, "The length of a seamless loop. 0 for none", (0, 100_000), keyable=False
    ),
    "latitude": Control("Latitude °", 46.8, "Degrees, north positive", (-90, 90)),
    "longitude": Control("Longitude °", -71.2, "Degrees, east positive", (-180, 180)),
    "north": angle("North °", 0.0, "Degrees from +Y to north, clockwise seen from above"),
    "time_zone": Control(
        "Time Zone",
        "",
        "A name such as Europe/Oslo, UTC, or an offset such as +05:45. Empty: from the longitude",
        keyable=False,
    ),
}
