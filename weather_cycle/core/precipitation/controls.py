"""The controls of drops, flakes and splashes."""

from ..control import Control

MOST_DROPS = 2_000_000

PRECIPITATION = {
    "drop_count": Control(
        "Drop Count",
        0,
        "How many drops or flakes are drawn in a cloudburst. 0 is 66,000",
        (0, MOST_DROPS),
        (0, 200_000),
        keyable=False,
    ),
    "viewport_density": Control(
        "Viewport Density", 0.3, "The share of the drops that the viewport shows", keyable=False
    ),
    "rain_gain": Control("Rain Gain", 1.0, "Multiplies how strongly drops show", (0, 20), (0, 3)),
    "rain_murk": Control(
        "Rain Murk", 1.0, "Multiplies how much falling rain or snow hides the distance", (0, 2)
    ),
    "splashes": Control("Splashes", 1.0, "Multiplies the splashes and drips", (0, 5), (0, 2)),
}
