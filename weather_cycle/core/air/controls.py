"""The controls of fog, dust, smoke and shafts of sun."""

from ..control import Control

AIR = {
    "valley_fog_m": Control(
        "Valley Fog m", 0.0, "Height of its top above the site. 0 for none", (0, 5000), (0, 600)
    ),
    "valley_fog_burn_off": Control(
        "Valley Fog Burn Off", 1.0, "How far a high sun clears the valley fog"
    ),
    "clarity": Control("Clarity", 0.5, "Of fair-weather air: 0 is a city's, and 1 a mountain's"),
    "dust": Control("Dust", 0.0, "A wall of dust nears from upwind, and arrives at 0.6"),
    "smoke": Control("Smoke", 0.0, "The haze of distant fires, which reddens the sun"),
    "sun_shafts": Control(
        "Sun Shafts",
        1.0,
        "Multiplies the haze that is lit through gaps in the clouds",
        (0, 10),
        (0, 4),
    ),
}
