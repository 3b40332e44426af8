"""What the blanket and the caps share."""

from ..blender.channels import number
from ..builder import Float, Geometry, Node, linearstep
from ..builder.geometry import store

SHOWS_FROM_CM = 1.0
HOLLOW = "wc_hollow"  # 1 at the bottom of a track
IS_LOOSE = "wc_loose"  # on the vertices that are records, and no part of the snow


def depth_m() -> Float:
    depth_cm = number("state.snow_depth_cm")
    return depth_cm * linearstep(SHOWS_FROM_CM, 2 * SHOWS_FROM_CM, depth_cm) / 100


def at_rest(snow: Geometry) -> Geometry:
    """Smooth, and with no motion for the engines to blur as its vertices come and go."""
    smooth = Node("GeometryNodeSetShadeSmooth", snow).geometry()
    return store(smooth, "velocity", (0, 0, 0), "FLOAT_VECTOR")
