"""The last step for the light of the rig's own shaders."""

from ..builder import Color, dot, node_group, vector
from .channels import triple


@node_group("Working Space")
def in_working_space(color: Color) -> Color:
    """From linear Rec.709. In that space Cycles leaves this out."""
    rows = (triple(f"shift.{name}") for name in ("red", "green", "blue"))
    return color + vector(*(dot(color, row) for row in rows))
