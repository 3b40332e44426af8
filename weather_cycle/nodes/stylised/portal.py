"""A surface that gives way before the camera."""

from typing import Annotated

from ..builder import Float, Geometry, Node, Port, length, node_group, sign, smoothstep, vector
from ..builder.geometry import placed

_TIE_BREAK = 1e-6  # gives a side to a camera that is in the plane


@node_group("Portal Push")
def portal_push(
    surface: Annotated[Geometry, Port("Finely divided, on the object's XY plane")],
    reach: Annotated[Float, Port("It starts to give way at this distance", 0.01, None, 1)],
    depth: Annotated[Float, Port("How far it is pushed at most", 0, None, 0.8)],
) -> Geometry:
    """Pushed away as the camera nears its plane, so that the lens never cuts it."""
    camera = Node("GeometryNodeInputActiveCamera").socket()
    eye = Node("GeometryNodeObjectInfo", camera, transform_space="RELATIVE").vector("Location")
    position = Node("GeometryNodeInputPosition").vector()
    push = smoothstep(1.0, 0.0, length(position - eye) / reach) * depth
    return placed(surface, position - vector(0, 0, push * sign(eye.z + _TIE_BREAK)))
