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


def by_engine(cycles: Shader, eevee: Shader) -> Shader:
    """Cycles drops a link from Shader to RGB, and is left with the socket's own value."""
    black = Node("ShaderNodeShaderToRGB", Node("ShaderNodeEmission", 0.0, 0.0).shader()).float()
    is_cycles = black > 0.5  # linked straight to a Mix Shader, it crashes EEVEE 5.3
    is_cycles.output.node.inputs[0].default_value = 1.0
    return mix(eevee, cycles, is_cycles)


_LOBE_SMOOTHNESS = 0.02


def _traced_toon(color: Vector, shine: Float, normal: Vector) -> Shader:
    def lobe(tint: Vector | Float, gain: float, size: float, component: str = "DIFFUSE") -> Shader:
        inputs = (tint * gain, size, _LOBE_SMOOTHNESS, normal)
        return Node("ShaderNodeBsdfToon", *inputs, component=component).shader()

    lit, brightest = lobe(color, gain=0.85, size=0.93), lobe(color, gain=0.25, size=0.55)
    return lit + brightest + lobe(shine, gain=0.012, size=0.13, component="GLOSSY")


_STOPS_IN_BAND, _BAND_EDGE = 1.15, (0.42, 0.58)
_DARKEST_SKY, _DARKEST_LIGHT = 0.01, 1e-6
_HIGHLIGHT_EDGE = (5.0, 6.0)  # times the sky's luminance
_HIGHLIGHT_GAIN, _HIGHLIGHT_ROUGHNESS = 0.5, 0.3


def _rastered_toon(color: Vector, shine: Float, normal: Vector, sky: Vector) -> Shader:
    def light_on(shader: Node) -> Vector:
        return Node("ShaderNodeShaderToRGB", shader.shader()).vector()

    light = light_on(Node("ShaderNodeBsdfDiffuse", 1.0, named={"Normal": normal}))
    usual = maximum(luminance(sky), _DARKEST_SKY)  # so that the bands hold by night as by day
    band = log2(maximum(luminance(light), _DARKEST_LIGHT) / usual) / _STOPS_IN_BAND
    stepped = floor(band) + smoothstep(*_BAND_EDGE, fract(band))
    to_band = 2.0 ** ((stepped - band) * _STOPS_IN_BAND)
    glossy = Node("ShaderNodeBsdfAnisotropic", 1.0, _HIGHLIGHT_ROUGHNESS, named={"Normal": normal})
    highlight = smoothstep(*_HIGHLIGHT_EDGE, luminance(light_on(glossy)) / usual) * shine
    shaded = color * to_band + _HIGHLIGHT_GAIN * highlight
    return Node("ShaderNodeEmission", light * shaded).shader()


_OUTLINE_FACING, _OUTLINE_UPWARD = (0.68, 0.72), (0.95, 0.85)
_RIM_GAIN, _RIM_LIFT = 1.8, 0.1
_SHINY_ROUGHNESS = (0.75, 0.2)
_PUDDLE_ROUGHNESS, _PUDDLE_UPWARD, _PUDDLE_OPACITY = (0.06, 0.03), (0.9, 0.97), 0.55
_PUDDLE_SKY_SHARE = 0.5
_PUDDLE_STRENGTH = 0.001  # so low that Cycles does not sample the mesh as a lamp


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
    edge_on = Node("ShaderNodeLayerWeight", named={"Blend": 0.5, "Normal": normal}).float("Facing")
    # Level ground is edge-on too, but has no outline.
    outline = smoothstep(*_OUTLINE_FACING, edge_on) * smoothstep(*_OUTLINE_UPWARD, normal.z)
    color = mix(color, _RIM_LIFT + _RIM_GAIN * color, outline * rim)
    shine, sky = smoothstep(*_SHINY_ROUGHNESS, roughness), triple("haze.color", surface_number)
    lit = by_engine(_traced_toon(color, shine, normal), _rastered_toon(color, shine, normal, sky))
    puddle = smoothstep(*_PUDDLE_ROUGHNESS, roughness) * smoothstep(*_PUDDLE_UPWARD, normal.z)
    mirrored = sky * (_PUDDLE_SKY_SHARE / _PUDDLE_STRENGTH)
    reflection = Node("ShaderNodeEmission", mirrored, _PUDDLE_STRENGTH).shader()
    lit = mix(lit, reflection, _PUDDLE_OPACITY * puddle)
    lit += Node("ShaderNodeEmission", glow, glow_strength).shader()
    return mix(Node("ShaderNodeBsdfTransparent").shader(), lit, alpha)


@node_group("Faceted")
def faceted(
    replaces: Annotated[Vector, Port("The normal that Restore Materials puts back; not used")],
) -> Vector:
    """The face's true normal, so that a smooth mesh shades flat."""
    return Node("ShaderNodeNewGeometry").vector("True Normal")
