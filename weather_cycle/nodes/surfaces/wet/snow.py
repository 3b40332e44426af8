"""Where snow and frost whiten a surface. Deep snow is geometry, which lies over this."""

from typing import Annotated, NamedTuple

from ...builder import (
    Float,
    Port,
    Vector,
    lerp,
    linearstep,
    maximum,
    mix,
    node_group,
    saturate,
    sin,
    smoothstep,
)

_DEEPEST_M, _DEPTH_POWER = 0.13, 3  # it whitens the ground long before it is deep
_DEPTH_VARIETY = 2.5  # for each unit of noise
_SNOW_LINE_M = 1 / 14  # the width of its edge on a wall
_BELOW_GROUND_M = (-0.375, -0.25)  # what lies lower than the map's ground is not buried
_BURIES_FROM = (1 / 3, 2 / 3)  # in what has fallen

# In the normal's Z.
_BURIED_UP, _SETTLES_UP, _DUSTED_UP = (-0.6, -0.35), (0.08, 0.6), (0.5, 0.8)
_LEAF_UP, _LEAF_NOT_LEVEL_UP = (0.05, 0.3), (0.99, 0.9)
_FROSTED_UP, _NOT_WALL_UP = (0.3, 0.8), (0.0, 0.1)

_LEAF_LOAD = 0.75
_PATCH_LEVEL, _PATCH_EDGE = 0.95, (-0.15, 0.15)  # in the noise
_PATCH_GRAIN, _PATCH_FADE_IN = 0.6, 0.1
_DUSTING, _DUSTING_GRAIN = (0.15, 1.25), (0.6, 0.38)  # thickest in the grain's hollows
_FAR_M, _LEAST_FROST = (40.0, 110.0), 0.15

_GRAIN_SLOPE = (0.9, 0.3, 0.0)
_DRIFT_SLOPE, _DRIFT_RAD = (-0.04, 0.1, 0.0), 40  # drifts follow the relief's contours
_LEVELLING = 2.5  # how hard the normal of what is buried is turned up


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
    unevenness = _DEPTH_VARIETY * (relief + grain - 1)
    depth_m = fallen**_DEPTH_POWER * (_DEEPEST_M * (1 + unevenness))
    buried = (
        saturate((depth_m - height_m) / _SNOW_LINE_M)
        * linearstep(*_BELOW_GROUND_M, height_m)
        * linearstep(*_BURIES_FROM, fallen)
        * smoothstep(*_BURIED_UP, up)
    )
    on_top = maximum(smoothstep(*_SETTLES_UP, up), buried) * exposed
    # A leaf is seen from below as often as from above. Upright sheets are walls.
    level = abs(up)
    on_leaves = among_leaves * smoothstep(*_LEAF_UP, level) * smoothstep(*_LEAF_NOT_LEVEL_UP, level)
    lying = fallen * maximum(on_top, _LEAF_LOAD * on_leaves)

    patches = smoothstep(*_PATCH_EDGE, _PATCH_LEVEL * lying - mix(relief, grain, _PATCH_GRAIN))
    speckle = lerp(*_DUSTING, smoothstep(*_DUSTING_GRAIN, grain))
    dusting = saturate(lying * smoothstep(*_DUSTED_UP, up) * speckle)
    cover = maximum(patches * saturate(lying / _PATCH_FADE_IN), dusting)
    # A far tree is a few large faces, and would break into white shards.
    frost = lerp(_LEAST_FROST, 1.0, smoothstep(*_FROSTED_UP, up))
    frosted = fallen * maximum(exposed, among_leaves) * frost * smoothstep(*_NOT_WALL_UP, level)
    cover = mix(cover, frosted, smoothstep(*_FAR_M, distance_m))

    drifts = (grain - 0.5) * _GRAIN_SLOPE + sin(_DRIFT_RAD * relief) * _DRIFT_SLOPE
    levelling = maximum(buried, on_leaves) * (1 - up) * _LEVELLING
    return Snow(cover, drifts + levelling * (0.0, 0.0, -1.0))


_FROST_WHITENESS, _FROST_GRAIN = (0.12, 0.5), (0.35, 0.65)
_FROST_UP, _LOW_M = (-0.1, 0.7), (0.4, 0.15)  # grass is frosted on every side
_AIR_UNDER_ICE, _ICE_GRAIN = (0.08, 0.5), (0.47, 0.53)
_SLUSH_CLEARNESS, _SLUSH_GRAIN = (0.25, 0.8), (0.6, 0.4)


def whitened(
    snow: Float, frost: Float, ice: Float, slush: Float, up: Float, height_m: Float, grain: Float
) -> Float:
    """Frost and the air under ice are thin snow to the eye, and slush shows the ground through."""
    is_low = smoothstep(*_LOW_M, height_m) * smoothstep(*_BURIED_UP, up)
    chilled = maximum(smoothstep(*_FROST_UP, up), is_low)
    rime = frost * chilled * lerp(*_FROST_WHITENESS, linearstep(*_FROST_GRAIN, grain))
    milky = ice * lerp(*_AIR_UNDER_ICE, linearstep(*_ICE_GRAIN, grain))
    sodden = slush * lerp(*_SLUSH_CLEARNESS, linearstep(*_SLUSH_GRAIN, grain))
    return maximum(snow * (1 - sodden), maximum(rime, milky))
