"""Glowing materials that come on at dusk, each window at its own moment."""

from typing import Annotated

from ...core.sky.town import SWITCHING_SHARE
from ..blender.channels import surface_number
from ..builder import Float, Node, Port, fract, node_group, saturate

WINDOW = "wc_window"  # on faces: a random number for each, negative if modifiers may copy it

Strength = Annotated[Float, Port("The glow's strength at night", 0, None, 1)]


def _is_on(share: Float) -> Float:
    """Islands tell a modifier's copies apart, which only Cycles does."""
    rank = Node("ShaderNodeAttribute", attribute_name=WINDOW).float("Fac")
    rank += Node("ShaderNodeNewGeometry").float("Random Per Island") * (rank < 1e-9)
    rank += Node("ShaderNodeObjectInfo").float("Random")
    return saturate((share - fract(rank) * (1 - SWITCHING_SHARE)) / SWITCHING_SHARE)


@node_group("On at Dusk")
def on_at_dusk(strength: Strength) -> Float:
    """Nothing by day; the given strength once the sun is down."""
    return strength * _is_on(surface_number("lamps.dusk"))


@node_group("On till Bedtime")
def on_till_bedtime(strength: Strength) -> Float:
    """From dusk until bedtime, and again before a late dawn."""
    return strength * _is_on(surface_number("lamps.homes"))
