"""The last step for the light of the rig's own shaders."""

import mathutils

from ..builder import Color, dot, node_group, vector
from .channels import triple


@node_group("Working Space")
def in_working_space(color: Color) -> Color:
    """From linear Rec.709. In that space Cycles leaves this out."""
    rows = (triple(f"shift.{name}") for name in ("red", "green", "blue"))
    return color + vector(*(dot(color, row) for row in rows))


def as_worked(rec709: tuple[float, float, float]) -> tuple[float, float, float]:
    """A fixed colour of users' materials, which cannot read the channels for that."""
    red, green, blue = mathutils.Color(rec709).from_rec709_linear_to_scene_linear()[:]
    return (red, green, blue)
