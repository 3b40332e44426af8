"""How drops, flakes and veils take the light."""

from ..air.haze import haze_color
from ..blender.channels import number
from ..builder import (
    Float,
    Node,
    Scalar,
    Shader,
    Vector,
    atan2,
    dot,
    mix,
    node_group,
    saturate,
    sin,
    target_engine,
)
from .streaks import CORNER, OPACITY

_LEAST_LIT = 0.25


def _coverage(ragged: bool) -> Float:
    corner = Node("ShaderNodeAttribute", attribute_name=CORNER).vector("Vector")
    opacity = Node("ShaderNodeAttribute", attribute_name=OPACITY).float("Fac")
    spread = dot(corner, corner)
    if ragged:  # the opacity differs from flake to flake and frame to frame, so they tumble
        turn, luck = atan2(corner.y, corner.x), opacity * 700.0
        lobes = sin(turn * 3.0 + luck) + sin(turn * 5.0 + luck * 1.7) * 0.6
        spread = spread * (lobes * 0.45 + 1.72)
    return opacity * saturate(1.0 - spread)


def _sky() -> Vector:
    return haze_color(-Node("ShaderNodeNewGeometry").vector("Incoming"))


def _over_nothing(shader: Shader, glow_over_plate: float, ragged: bool = False) -> Shader:
    """On clear film it only adds light, so alpha, depth and mattes know nothing of it."""
    clear, coverage = Node("ShaderNodeBsdfTransparent").shader(), _coverage(ragged)
    glow = Node("ShaderNodeEmission", _sky(), coverage * glow_over_plate).shader()
    return mix(mix(clear, shader, coverage), clear + glow, number("stage.clear_film"))


def _lit(share: Scalar) -> Shader:
    backlit = Node("ShaderNodeBsdfTranslucent", 0.9 / share).shader()
    return backlit + Node("ShaderNodeBsdfDiffuse", 0.15 / share).shader()


def _few_lit() -> Shader:
    """Cycles traces a shadow ray from every lit streak. Under a grey sky, a few stand for all."""
    lamps = number("lamps.dusk") + number("lamps.sun.strength") + number("flash.lamp.strength")
    share = saturate(lamps * 4.0 + _LEAST_LIT)
    is_lit = Node("ShaderNodeTexWhiteNoise", Node("ShaderNodeNewGeometry").vector()).float() < share
    return mix(Node("ShaderNodeEmission", 0.0, 0.0).shader(), _lit(share), is_lit)


@node_group("Rain Drop")
def rain_drop() -> Shader:
    """A drop is a fish-eye lens: it shows the mean of the sky, and flares when backlit."""
    sky = Node("ShaderNodeEmission", _sky(), 0.65).shader()
    return _over_nothing(sky + (_few_lit() if target_engine() == "CYCLES" else _lit(1.0)), 0.9)


@node_group("Snowflake")
def snowflake() -> Shader:
    """White from whichever side it is lit."""
    front = Node("ShaderNodeBsdfDiffuse", (0.55, 0.55, 0.55)).shader()
    back = Node("ShaderNodeBsdfTranslucent", (0.55, 0.55, 0.55)).shader()
    return _over_nothing(
        Node("ShaderNodeEmission", _sky(), 0.5).shader() + front + back, 1.2, ragged=True
    )


@node_group("Rain Veil")
def rain_veil() -> Shader:
    """The colour of the haze that it thickens."""
    return _over_nothing(Node("ShaderNodeEmission", _sky(), 1.0).shader(), 0.4)
