"""The controls of quality and scale."""

from ..control import Control

SCENE = {
    "quality": Control(
        "Quality",
        "STANDARD",
        "Detail of clouds, fog and rain",
        choices=(
            ("DRAFT", "Draft", "Flat clouds, for quick previews", 0),
            ("STANDARD", "Standard", "For most renders", 1),
            ("HIGH", "High", "Finer clouds, and fog that shows shafts of light", 2),
        ),
        keyable=False,
    ),
    "meters_per_unit": Control(
        "Meters per Unit",
        0.0,
        "For scenes built at toy or giant scale. 0 follows the scene's unit scale",
        (0, 10_000),
        (0, 10),
        keyable=False,
    ),
}
