"""Where snow settles. It has no thickness, so what it would bury is shaded as its surface."""

from typing import Annotated, NamedTuple

from ...builder import (
    Float,
    Port,
    Vector,
    linearstep,
    maximum,
    mix,
    node_group,
    saturate,
    sin,
    smoothstep,
)

_DEEPEST_M = 0.13


class Snow(NamedTuple):
    cover: Annotated[Float, Port("1 where it is white", 0, 1)]
    slope: Annotated[Vector, Port("Subtract it from the normal")]


@node_group("Settled Snow")
def settled_snow(
    fallen: Annotated[Float, Port("1 for a closed cover", 0, 1)],
    exposed: Annotated[Float, Port("0 under a roof", 0, 1)],
    among_leaves: Annotated[Float, Port("1 on a thin sheet inside a tree", 0, 1)],
    up: Annotated[Float, Port("The normal's Z")],
    height_m: Annotated[Float, Port("Above the ground")],
    distance_m: Annotated[Float, Port("From the camera")],
    relief: Annotated[Float, Port("A broad noise round 0.5")],
    grain: Annotated[Float, Port("A fine noise round 0.5")],
) -> Snow:
    """It lies on what faces up, buries stubble and the feet of walls, and loads branches."""
    depth_m = fallen**3 * ((relief + grain - 1.0) * (2.5 * _DEEPEST_M) + _DEEPEST_M)
    buried = (
        saturate((depth_m - height_m) * 14.0)
        * linearstep(-0.375, -0.25, height_m)
        * saturate(fallen * 3.0 - 1.0)
    )
    buried *= smoothstep(-0.6, -0.35, up)
    on_top = maximum(smoothstep(0.08, 0.6, up), buried) * exposed
    # A leaf is seen from below as often as from above. Upright sheets are walls.
    on_leaves = among_leaves * smoothstep(0.05, 0.3, abs(up)) * smoothstep(0.99, 0.9, abs(up))
    lying = fallen * maximum(on_top, on_leaves * 0.75)
    patches = smoothstep(-0.15, 0.15, lying * 0.95 - mix(relief, grain, 0.6))
    dusting = saturate(
        lying * smoothstep(0.5, 0.8, up) * (smoothstep(0.6, 0.38, grain) * 1.1 + 0.15)
    )
    cover = maximum(patches * saturate(lying * 10.0), dusting)
    # A far tree is a few large faces, and would break into white shards.
    up_facing = smoothstep(0.3, 0.8, up)
    frosted = fallen * maximum(exposed, among_leaves) * (up_facing * 0.85 + 0.15)
    cover = mix(cover, frosted * smoothstep(0.0, 0.1, abs(up)), smoothstep(40.0, 110.0, distance_m))
    drifts = (grain - 0.5) * (0.9, 0.3, 0.0) + sin(relief * 40) * (-0.04, 0.1, 0.0)
    levelling = maximum(buried, on_leaves) * (1.0 - up) * 2.5
    return Snow(cover, levelling * (0.0, 0.0, -1.0) + drifts)
