"""A small node builder: Python arithmetic on typed sockets becomes a laid-out node tree.

    @node_group("Fade")
    def fade(color: Color, amount: Annotated[Float, Port("How far to fade", 0, 1)]) -> Color:
        return mix(color, (0.5, 0.5, 0.5), amount)

`Node` adds any node that has no function here, and `building(tree)` opens a material or world.
"""

from .functions import (
    acos,
    asin,
    atan2,
    blend,
    clamp,
    cos,
    cross,
    dot,
    exp,
    exp3,
    floor,
    fract,
    length,
    log2,
    luminance,
    madd,
    maximum,
    minimum,
    mix,
    noise,
    normalize,
    repeat,
    sign,
    sin,
    smoothstep,
    sqrt,
    turned,
    vector,
)
from .groups import Color, Group, Port, node_group
from .sockets import Float, Geometry, Node, Scalar, Shader, Vector, scalar_math, vector_math
from .tree import Socket, building, current_tree, feed, find_socket, target_engine

__all__ = [
    "Color", "Float", "Geometry", "Group", "Node", "Port", "Scalar", "Shader", "Socket", "Vector",
    "acos", "asin", "atan2", "building", "clamp", "cos", "cross", "current_tree", "dot", "exp",
    "feed", "find_socket", "floor", "fract", "length", "log2", "luminance", "exp3", "turned", "madd",
    "maximum", "minimum", "mix", "noise", "normalize", "repeat", "scalar_math", "node_group",
    "sign", "target_engine", "blend", "sin", "smoothstep", "sqrt", "vector", "vector_math",
]  # fmt: skip
