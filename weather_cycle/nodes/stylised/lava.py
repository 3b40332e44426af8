"""Lava: plates of crust that part as the melt swells beneath them."""

import math
from typing import Annotated

from ..air.haze import hazy
from ..blender.channels import number, surface_number
from ..builder import (
    Color,
    Float,
    Geometry,
    Node,
    Port,
    Shader,
    fract,
    mix,
    node_group,
    noise,
    saturate,
    sin,
    smoothstep,
    vector,
)
from ..builder.geometry import capture, index, joined, placed, store
from ..precipitation.view import random_vector

HEAT, STEAM = "wc_lava_heat", "wc_lava_steam"

_SWELL_EDGE, _SWELLS_PER_S = (0.4, 0.75), 0.15
_PLATE_SCALE, _SWELL_PARTING = 0.95, 0.5
_RESTING_HEAT = 0.4
_PUFFS_PER_S, _STEAMING_SHARE = 0.4, 0.16  # of the plates, in a cloudburst
_LIFE_DRAW, _WET_DRAW = 24, 25  # arbitrary, to decorrelate the draws
# In widths of a swell.
_PLATE_LIFT = 0.008
_PUFF_DRIFT, _PUFF_RISE, _PUFF_RADIUS = 0.2, 0.5, 0.06


@node_group("Lava Plates")
def lava_plates(
    surface: Annotated[Geometry, Port("Each of its triangles becomes a plate")],
    swell_height: Annotated[Float, Port("How far the surface rises", 0, None, 0.35)],
    swell_width: Annotated[Float, Port("From one swell to the next", 0.01, None, 2.5)],
) -> Geometry:
    """Triangular plates on a glowing melt. They steam in the rain."""
    time_s, position = number("state.shot_time_s"), Node("GeometryNodeInputPosition").vector()
    welling = position / swell_width + vector(0, 0, _SWELLS_PER_S * time_s)
    swell = smoothstep(*_SWELL_EDGE, noise(welling, scale=1, detail=0))
    triangles, (swell,) = capture(Node("GeometryNodeTriangulate", surface).geometry(), (swell,))
    melt = placed(triangles, position + vector(0, 0, swell * swell_height))
    loose = Node("GeometryNodeSplitEdges", melt).geometry()
    scale = _PLATE_SCALE - _SWELL_PARTING * swell
    plates = Node("GeometryNodeScaleElements", loose, None, scale).geometry()
    plates = placed(plates, position + vector(0, 0, _PLATE_LIFT * swell_width))

    life = fract(_PUFFS_PER_S * time_s + random_vector(index(), _LIFE_DRAW).x)
    wet = random_vector(index(), _WET_DRAW).x < _STEAMING_SHARE * number("state.rain")
    vents = Node("GeometryNodeMeshToPoints", melt, mode="FACES").geometry()
    risen = vector(_PUFF_DRIFT * (life * life), 0, _PUFF_RISE * life)
    vents = placed(vents, position + risen * swell_width)
    ball = store(Node("GeometryNodeMeshIcoSphere", 1.0, 1).geometry(), STEAM, 1.0)
    size = sin(math.pi * (life * life)) * swell_width * _PUFF_RADIUS
    inputs = {"Points": vents, "Selection": wet, "Instance": ball, "Scale": size}
    puffs = Node("GeometryNodeInstanceOnPoints", named=inputs).geometry()
    steam = Node("GeometryNodeRealizeInstances", puffs).geometry()
    heat = _RESTING_HEAT + (1 - _RESTING_HEAT) * swell
    return joined(store(melt, HEAT, heat), plates, steam)


_MOST_COOLING, _COOLING_PER_RAIN = 0.55, 1.5
_RED_HOT, _YELLOW_HOT, _YELLOWS_AT_HEAT = (1.0, 0.03, 0.003), (1.0, 0.42, 0.03), (0.3, 1.0)
_WET_DARKENING = 0.6
_STEAM_COLOR = (0.85, 0.85, 0.85)


@node_group("Lava")
def lava(
    crust: Annotated[Color, Port("Of the plates", default=(0.05, 0.03, 0.03, 1))],
    strength: Annotated[Float, Port("Multiplies the melt's glow", 0, None, 2)],
) -> Shader:
    """For Lava Plates. Rain cools the melt and darkens the crust."""
    heat, steam = (
        Node("ShaderNodeAttribute", attribute_name=n).float("Fac") for n in (HEAT, STEAM)
    )
    heat *= 1 - _MOST_COOLING * saturate(_COOLING_PER_RAIN * surface_number("state.rain"))
    glow = mix(_RED_HOT, _YELLOW_HOT, smoothstep(*_YELLOWS_AT_HEAT, heat))
    rock = crust * (1 - _WET_DARKENING * surface_number("state.wetness"))
    surface = Node("ShaderNodeBsdfDiffuse", mix(rock, _STEAM_COLOR, steam)).shader()
    return hazy(surface + Node("ShaderNodeEmission", glow, heat * heat * strength).shader())
