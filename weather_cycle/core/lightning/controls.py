"""The controls of lightning."""

from ..control import Control, angle

LIGHTNING = {
    "lightning_rate": Control(
        "Lightning Rate",
        1.0,
        "Multiplies the flashes of a storm: 12 a minute at its height",
        (0, 10),
        (0, 3),
    ),
    "flash_gain": Control("Flash Gain", 1.0, "Multiplies the lightning's light", (0, 100), (0, 3)),
    "lightning_azimuth": angle(
        "Lightning Azimuth °", 0.0, "Strikes gather here, clockwise from north"
    ),
    "lightning_spread": Control(
        "Lightning Spread °", 360.0, "The arc of the compass that strikes fall in", (0, 360)
    ),
}
