"""The controls of drops, flakes, gusts and lightning."""

from .control import Control, angle

MOST_DROPS = 2_000_000

STORM = {
    "gustiness": Control("Gusts", 0.5, "0 is a steady wind; at 1 it swings from calm to double"),
    "drop_count": Control(
        "Drops",
        0,
        "How many drops or flakes are drawn in a cloudburst. 0 follows the quality",
        (0, MOST_DROPS),
        (0, 200_000),
        keyable=False,
    ),
    "viewport_density": Control(
        "In the Viewport", 0.3, "The share of the drops that the viewport shows", keyable=False
    ),
    "rain_gain": Control("Opacity", 1.0, "Multiplies how strongly drops show", (0, 20), (0, 3)),
    "splashes": Control("Splashes", 1.0, "Multiplies the splashes and drips", (0, 5), (0, 2)),
    "lightning_rate": Control(
        "Rate", 1.0, "Multiplies the flashes of a storm: 12 a minute at its height", (0, 10), (0, 3)
    ),
    "flash_gain": Control("Flash Gain", 1.0, "Multiplies the lightning's light", (0, 100), (0, 3)),
    "lightning_azimuth": angle("Bearing °", 0.0, "Strikes gather here, clockwise from north"),
    "lightning_spread": Control(
        "Spread °", 360.0, "The arc of the compass that strikes fall in", (0, 360)
    ),
}
