"""Glowing materials that come on at dusk."""

from typing import Annotated

from ..blender.channels import surface_number
from ..builder import Float, Port, node_group


@node_group("On at Dusk")
def on_at_dusk(
    strength: Annotated[Float, Port("The glow's strength at night", 0, None, 1)],
) -> Float:
    """Nothing by day; the given strength once the sun is down."""
    return strength * surface_number("lamps.dusk")
