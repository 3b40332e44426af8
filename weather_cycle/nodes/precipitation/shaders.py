"""How drops, flakes and veils take the light."""

from typing import NamedTuple

from ..air.haze import haze_color
from ..blender.channels import number, triple
from ..blender.working_space import in_working_space
from ..builder import (
    Float,
    Node,
    Scalar,
    Shader,
    Vector,
    atan2,
    dot,
    lerp,
    mix,
    node_group,
    saturate,
    sin,
    target_engine,
)
from .streaks import CORNER, GLINT, OPACITY


class _SkyShown(NamedTuple):
    """Multiples of the sky's colour."""

    in_scene: float
    over_plate: float


_DROP_SKY = _SkyShown(in_scene=0.5, over_plate=0.9)
_FLAKE_SKY = _SkyShown(in_scene=0.5, over_plate=1.2)
_VEIL_SKY = _SkyShown(in_scene=1.0, over_plate=0.4)
_BLOWN_OF_GROUND, _BLOWN_OF_SKY = 1.0, 0.9
# A drop sends most light on within about 30 degrees, as rough glass of this kind does.
_FORWARD_IOR, _FORWARD_ROUGHNESS = 1.9, 0.8
_DROP_FORWARD, _DROP_SIDEWAYS, _DROP_FRONTLIT = 0.7, 0.2, 0.06
_NIGHT_GAIN = 1.3  # against the dark, the many drops that are too fine to draw show too
_GLINT_DEPTH = 0.5
_FLAKE_ALBEDO = (0.55, 0.55, 0.55)  # on each side
_LEAST_LIT, _LIT_PER_LAMP_STRENGTH = 0.25, 4.0  # shares of the drops

# A flake's outline is a circle with two sets of lobes.
_BROAD_LOBES, _FINE_LOBES, _FINE_LOBE_DEPTH = 3.0, 5.0, 0.6
_FLAKE_FALLOFF, _LOBE_FALLOFF = 1.72, 0.45
_PHASE_SCATTER, _FINE_PHASE_SCATTER = 700.0, 1.7  # arbitrary


def _coverage(ragged: bool) -> Float:
    corner = Node("ShaderNodeAttribute", attribute_name=CORNER).vector("Vector")
    opacity = Node("ShaderNodeAttribute", attribute_name=OPACITY).float("Fac")
    if ragged:  # the opacity differs from flake to flake and frame to frame, so they tumble
        angle, phase = atan2(corner.y, corner.x), opacity * _PHASE_SCATTER
        broad = sin(_BROAD_LOBES * angle + phase)
        fine = sin(_FINE_LOBES * angle + _FINE_PHASE_SCATTER * phase)
        falloff = _FLAKE_FALLOFF + _LOBE_FALLOFF * (broad + _FINE_LOBE_DEPTH * fine)
        return opacity * saturate(1 - dot(corner, corner) * falloff)
    # A falling drop wobbles, and flashes once in each wobble.
    glint = 1 + _GLINT_DEPTH * sin(Node("ShaderNodeAttribute", attribute_name=GLINT).float("Fac"))
    return opacity * glint * saturate(1 - dot(corner, corner))


def _sky() -> Vector:
    return haze_color(-Node("ShaderNodeNewGeometry").vector("Incoming"), source="haze")


def _over_nothing(shader: Shader, glow_over_plate: float, ragged: bool = False) -> Shader:
    """On clear film it only adds light, so alpha, depth and mattes know nothing of it."""
    clear, coverage = Node("ShaderNodeBsdfTransparent").shader(), _coverage(ragged)
    glow = Node("ShaderNodeEmission", _sky(), coverage * glow_over_plate).shader()
    return mix(mix(clear, shader, coverage), clear + glow, number("stage.clear_film"))


def _lit(share: Scalar) -> Shader:
    gain = lerp(1.0, _NIGHT_GAIN, number("lamps.dark")) / share
    # Whichever way a quad is wound, the ray goes into the glass and not out of it.
    ior = mix(_FORWARD_IOR, 1 / _FORWARD_IOR, Node("ShaderNodeNewGeometry").float("Backfacing"))
    forward = Node(
        "ShaderNodeBsdfRefraction",
        _DROP_FORWARD * gain,
        _FORWARD_ROUGHNESS,
        ior,
        distribution="GGX",
    )
    sideways = Node("ShaderNodeBsdfTranslucent", _DROP_SIDEWAYS * gain).shader()
    return (
        forward.shader() + sideways + Node("ShaderNodeBsdfDiffuse", _DROP_FRONTLIT / share).shader()
    )


def _few_lit() -> Shader:
    """Cycles traces a shadow ray from every lit streak. Under a grey sky, a few stand for all."""
    lamps = number("lamps.dark") + number("lamps.sun.strength") + number("flash.lamp.strength")
    share = saturate(_LEAST_LIT + _LIT_PER_LAMP_STRENGTH * lamps)
    is_lit = Node("ShaderNodeTexWhiteNoise", Node("ShaderNodeNewGeometry").vector()).float() < share
    return mix(Node("ShaderNodeEmission", 0.0, 0.0).shader(), _lit(share), is_lit)


@node_group("Rain Drop")
def rain_drop() -> Shader:
    """A drop is a fish-eye lens: it shows the mean of the sky, and flares when backlit."""
    sky = Node("ShaderNodeEmission", _sky(), _DROP_SKY.in_scene).shader()
    lit = _few_lit() if target_engine() == "CYCLES" else _lit(1.0)
    return _over_nothing(sky + lit, _DROP_SKY.over_plate)


@node_group("Snowflake")
def snowflake() -> Shader:
    """White from whichever side it is lit."""
    front = Node("ShaderNodeBsdfDiffuse", _FLAKE_ALBEDO).shader()
    back = Node("ShaderNodeBsdfTranslucent", _FLAKE_ALBEDO).shader()
    sky = Node("ShaderNodeEmission", _sky(), _FLAKE_SKY.in_scene).shader()
    return _over_nothing(sky + front + back, _FLAKE_SKY.over_plate, ragged=True)


@node_group("Blown Snow")
def blown_snow() -> Shader:
    """Lit from all sides, it is brighter than the snow that it skims."""
    light = in_working_space(triple("sky.ground")) * _BLOWN_OF_GROUND + _sky() * _BLOWN_OF_SKY
    return _over_nothing(Node("ShaderNodeEmission", light).shader(), _VEIL_SKY.over_plate)


@node_group("Rain Veil")
def rain_veil() -> Shader:
    """The colour of the haze that it thickens."""
    sky = Node("ShaderNodeEmission", _sky(), _VEIL_SKY.in_scene).shader()
    return _over_nothing(sky, _VEIL_SKY.over_plate)
