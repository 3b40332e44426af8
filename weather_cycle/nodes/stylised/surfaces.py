"""Toon and faceted shading."""

from typing import Annotated

from ..blender.channels import surface_number, triple
from ..builder import (
    Color,
    Float,
    Node,
    Port,
    Shader,
    Vector,
    floor,
    fract,
    length,
    log2,
    luminance,
    maximum,
    mix,
    node_group,
    smoothstep,
)

_STOPS_IN_BAND = 1.15


def by_engine(cycles: Shader, eevee: Shader) -> Shader:
    """Cycles drops a link from Shader to RGB, and is left with the socket's own value."""
    black = Node("ShaderNodeShaderToRGB", Node("ShaderNodeEmission", 0.0, 0.0).shader()).float()
    is_cycles = black > 0.5  # linked straight to a Mix Shader, it crashes EEVEE 5.3
    is_cycles.output.node.inputs[0].default_value = 1.0
    return mix(eevee, cycles, is_cycles)


def _traced_toon(color: Vector, shine: Float, normal: Vector) -> Shader:
    def lobe(tint: Vector | Float, size: float, component: str = "DIFFUSE") -> Shader:
        return Node("ShaderNodeBsdfToon", tint, size, 0.02, normal, component=component).shader()

    return lobe(color * 0.85, 0.93) + lobe(color * 0.25, 0.55) + lobe(shine * 0.012, 0.13, "GLOSSY")


def _rastered_toon(color: Vector, shine: Float, normal: Vector, sky: Vector) -> Shader:
    def light_on(shader: Node) -> Vector:
        return Node("ShaderNodeShaderToRGB", shader.shader()).vector()

    light = light_on(Node("ShaderNodeBsdfDiffuse", 1.0, named={"Normal": normal}))
    usual = maximum(luminance(sky), 0.01)  # so that the bands hold by night as by day
    band = log2(maximum(luminance(light), 1e-6) / usual) / _STOPS_IN_BAND
    crunch = 2.0 ** ((floor(band) + smoothstep(0.42, 0.58, fract(band)) - band) * _STOPS_IN_BAND)
    gloss = light_on(Node("ShaderNodeBsdfAnisotropic", 1.0, 0.3, named={"Normal": normal}))
    highlight = smoothstep(5.0, 6.0, luminance(gloss) / usual) * shine * 0.5
    return Node("ShaderNodeEmission", light * (color * crunch + highlight)).shader()


@node_group("Toon")
def toon(
    replaces: Annotated[Shader, Port("The shader that Restore Materials puts back; not shown")],
    color: Annotated[Color, Port("From Wet Surface, to show wetness", default=(0.8, 0.8, 0.8, 1))],
    roughness: Annotated[Float, Port("Smooth surfaces get a highlight", 0, 1, 0.5)],
    normal: Annotated[Vector, Port("The surface's own, if nothing is linked")],
    alpha: Annotated[Float, Port("0 is clear", 0, 1, 1)],
    glow: Annotated[Color, Port("Its own light", default=(0, 0, 0, 1))],
    glow_strength: Annotated[Float, Port("Multiplies the glow", 0, None, 0)],
    rim: Annotated[Float, Port("How much the outline is lightened", 0, 1, 0.35)],
) -> Shader:
    """Bands of light with a rim and a highlight, under any lamps and shadows."""
    normal = mix(Node("ShaderNodeNewGeometry").vector("Normal"), normal, length(normal) > 0)
    edge_on = Node("ShaderNodeLayerWeight", 0.5, normal).float("Facing")
    # Level ground is edge-on too, but has no outline.
    outline = smoothstep(0.68, 0.72, edge_on) * smoothstep(0.95, 0.85, normal.z)
    color = mix(color, color * 1.8 + 0.1, outline * rim)
    shine, sky = smoothstep(0.75, 0.2, roughness), triple("haze.color", surface_number)
    lit = by_engine(_traced_toon(color, shine, normal), _rastered_toon(color, shine, normal, sky))
    puddle = smoothstep(0.06, 0.03, roughness) * smoothstep(0.9, 0.97, normal.z)
    lit = mix(lit, Node("ShaderNodeEmission", sky * 500.0, 0.001).shader(), puddle * 0.55)
    lit += Node("ShaderNodeEmission", glow, glow_strength).shader()
    return mix(Node("ShaderNodeBsdfTransparent").shader(), lit, alpha)


@node_group("Faceted")
def faceted(
    replaces: Annotated[Vector, Port("The normal that Restore Materials puts back; not used")],
) -> Vector:
    """The face's true normal, so that a smooth mesh shades flat."""
    return Node("ShaderNodeNewGeometry").vector("True Normal")
