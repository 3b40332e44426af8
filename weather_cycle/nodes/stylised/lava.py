"""Lava: plates of crust that part as the melt swells beneath them."""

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
from ..precipitation.streaks import dice

HEAT, STEAM = "wc_lava_heat", "wc_lava_steam"


@node_group("Lava Plates")
def lava_plates(
    surface: Annotated[Geometry, Port("Each of its triangles becomes a plate")],
    swell_height: Annotated[Float, Port("How far the surface rises", 0, None, 0.35)],
    swell_width: Annotated[Float, Port("From one swell to the next", 0.01, None, 2.5)],
) -> Geometry:
    """Triangular plates on a glowing melt. They steam in the rain."""
    time_s, position = number("state.shot_time_s"), Node("GeometryNodeInputPosition").vector()
    swell = smoothstep(0.4, 0.75, noise(position / swell_width + vector(0, 0, time_s * 0.15), 1, 0))
    triangles, (swell,) = capture(Node("GeometryNodeTriangulate", surface).geometry(), (swell,))
    melt = placed(triangles, position + vector(0, 0, swell * swell_height))
    loose = Node("GeometryNodeSplitEdges", melt).geometry()
    plates = Node("GeometryNodeScaleElements", loose, None, 0.95 - swell * 0.5).geometry()
    plates = placed(plates, position + vector(0, 0, swell_width * 0.008))

    life = fract(time_s * 0.4 + dice(index(), 24).x)
    wet = dice(index(), 25).x < number("state.rain") * 0.16
    vents = Node("GeometryNodeMeshToPoints", melt, mode="FACES").geometry()
    vents = placed(vents, position + vector(life * life * 0.2, 0, life * 0.5) * swell_width)
    ball = store(Node("GeometryNodeMeshIcoSphere", 1.0, 1).geometry(), STEAM, 1.0)
    size = sin(life * life * 3.1416) * swell_width * 0.06
    inputs = {"Points": vents, "Selection": wet, "Instance": ball, "Scale": size}
    puffs = Node("GeometryNodeInstanceOnPoints", named=inputs).geometry()
    steam = Node("GeometryNodeRealizeInstances", puffs).geometry()
    return joined(store(melt, HEAT, swell * 0.6 + 0.4), plates, steam)


@node_group("Lava")
def lava(
    crust: Annotated[Color, Port("Of the plates", default=(0.05, 0.03, 0.03, 1))],
    strength: Annotated[Float, Port("Multiplies the melt's glow", 0, None, 2)],
) -> Shader:
    """For Lava Plates. Rain cools the melt and darkens the crust."""
    heat, steam = (
        Node("ShaderNodeAttribute", attribute_name=n).float("Fac") for n in (HEAT, STEAM)
    )
    heat *= 1 - 0.55 * saturate(surface_number("state.rain") * 1.5)
    glow = mix((1.0, 0.03, 0.003), (1.0, 0.42, 0.03), smoothstep(0.3, 1.0, heat))
    rock = crust * (1.0 - surface_number("state.wetness") * 0.6)
    surface = Node("ShaderNodeBsdfDiffuse", mix(rock, (0.85, 0.85, 0.85), steam)).shader()
    return hazy(surface + Node("ShaderNodeEmission", glow, heat * heat * strength).shader())
