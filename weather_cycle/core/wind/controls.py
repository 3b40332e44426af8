"""The controls of gusts, and of what the wind moves."""

from ..control import Control

WIND = {
    "gustiness": Control(
        "Gustiness", 0.5, "0 is a steady wind; at 1 it swings from calm to double"
    ),
    "sway": Control("Sway", 1.0, "Multiplies how far swaying plants move", (0, 5), (0, 2)),
    "sway_detail": Control(
        "Sway Detail",
        1.0,
        "Multiplies how far from the camera branches, leaves and blades move. Raise it for a "
        "long lens",
        (0, 100),
        (0, 4),
    ),
    "blown_leaves": Control(
        "Blown Leaves", 1.0, "Multiplies the leaves that a strong wind carries", (0, 20), (0, 3)
    ),
    "leaf_color": Control("Leaf Color", (0.42, 0.22, 0.035), "The colour of the blown leaves"),
    "wind_force": Control(
        "Wind Force", 1.0, "Multiplies the force field's push on cloth and hair", (0, 100), (0, 3)
    ),
}
