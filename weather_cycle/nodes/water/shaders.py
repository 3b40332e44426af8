"""Water that refracts nothing: a mirror over a matt body, dithered away in the shallows."""

from typing import Annotated, TypeAlias

from ..air.haze import hazy_cutout
from ..blender.channels import surface_number
from ..builder import (
    Color,
    Float,
    Node,
    Port,
    Scalar,
    Shader,
    Vector,
    cross,
    dot,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    saturate,
    smoothstep,
    vector,
)
from ..surfaces.wet.surfaces import SNOW_COLOR
from .marks import FLOW, HEADING, SHEET, Shore, mark, shore
from .waves import seconds, spate, water_pattern, waves

Body: TypeAlias = Annotated[Color, Port("Of deep water", default=(0.016, 0.026, 0.018, 1))]
Clarity: TypeAlias = Annotated[Float, Port("The depth that hides the bed", 0.001, 100, 0.45)]
Fade: TypeAlias = Annotated[Float, Port("How near a surface it starts to fade", 0.001, 10, 0.05)]
WaveHeight: TypeAlias = Annotated[Float, Port("Multiplies the wind's waves", 0, 4, 1)]
Foam: TypeAlias = Annotated[Float, Port("Multiplies the white water", 0, 4, 1)]

_FOAM = (0.8, 0.82, 0.82)
_FLOOD_FOAM = (0.7, 0.58, 0.4)
_SILT = (0.085, 0.06, 0.028)
_ICE = (0.2, 0.25, 0.29)
_HEAD_ON = 0.02


def geometry(output: str) -> Vector:
    return Node("ShaderNodeNewGeometry").vector(output)


def fresnel(normal: Vector, head_on: Scalar = _HEAD_ON) -> Float:
    """Schlick's, the same from either side."""
    return mix(head_on, 1.0, (1 - abs(dot(normal, geometry("Incoming")))) ** 5)


def mirror(normal: Vector, roughness: Scalar) -> Shader:
    inputs = {"Color": (1, 1, 1), "Roughness": roughness, "Normal": normal}
    return Node("ShaderNodeBsdfAnisotropic", named=inputs, distribution="GGX").shader()


def dithered(surface: Shader, alpha: Float) -> Shader:
    return hazy_cutout(mix(Node("ShaderNodeBsdfTransparent").shader(), surface, alpha), alpha)


def layered(body: Shader, opacity: Float, gloss: Shader, shine: Float, edge: Scalar) -> Shader:
    """The reflection stays at full strength where the body is clear."""
    alpha = mix(opacity, 1.0, shine)
    return dithered(mix(body, gloss, shine / alpha), alpha * edge)


def _edge(here: Shore, fade_m: Scalar) -> Float:
    return smoothstep(0.0, fade_m, minimum(here.distance_m, here.rim_m * 0.5))


def _murk(here: Shore, clarity_m: Float) -> Float:
    """Even a film darkens the bed, by wetting it."""
    return 1.0 - saturate(1.0 - here.depth_m / clarity_m) ** 2 * 0.65


def _tilted(slope: Vector, roughness: Float) -> Vector:
    """Of waves too small to see, the eye sees the sides that face it."""
    return normalize(
        geometry("Incoming") * (roughness * roughness * 2) + (geometry("Normal") - slope)
    )


def _stained() -> Vector:
    return mix(_FOAM, _FLOOD_FOAM, _flood(0.6))


def _flood(share: float) -> Float:
    """Never quite 0, at which EEVEE would prune a Mix node and compile again."""
    return spate() * share + 1e-4


def _matt(color: Vector, normal: Vector | None = None) -> Shader:
    return Node("ShaderNodeBsdfDiffuse", named={"Color": color, "Normal": normal}).shader()


@node_group("Still Water")
def still_water(
    color: Body, clarity_m: Clarity, shore_fade_m: Fade, wave_height: WaveHeight
) -> Shader:
    """A pond or lake, which wind ruffles and rain rings. Under snow it freezes from the shore."""
    here, fallen = shore(), surface_number("state.snow_cover")
    ice = smoothstep(0.2, 0.6, fallen)
    height = wave_height * smoothstep(-0.1, 0.25, here.depth_m) * (1 - ice)
    slope, roughness = waves(here.unit_m, height)
    blown = water_pattern(geometry("Position") * here.unit_m * (0.035, 0.06, 0.0)).foam
    snow = ice * smoothstep(
        0.55, 1.25, blown * 0.3 + (fallen - saturate(here.depth_m * 1.8) * 0.45)
    )
    liquid = mix(color, _SILT, _flood(0.2))
    body = _matt(mix(mix(liquid, _ICE, ice + 1e-4), SNOW_COLOR, snow))
    normal = _tilted(slope, roughness)
    return layered(
        body,
        maximum(_murk(here, clarity_m), ice),
        mirror(normal, ice * 0.16 + roughness),
        fresnel(normal) * (1 - snow),
        _edge(here, shore_fade_m),
    )


@node_group("Running Water")
def running_water(
    color: Body, clarity_m: Clarity, shore_fade_m: Fade, wave_height: WaveHeight, foam: Foam
) -> Shader:
    """A stream. After rain it runs brown, rough and white."""
    here, flow, heading, speed_m_s = shore(), mark(FLOW), mark(HEADING), mark(SHEET).z

    def carried(pace: float, long_m: float, wide_m: float) -> Vector:
        return vector((seconds() * -pace + flow.x) * speed_m_s / long_m, flow.y / wide_m, 0)

    # The standing pattern bends those that pass through it, as stones on the bed do.
    standing = water_pattern(carried(0.0, 7.0, 6.0))
    fast, slow = (
        water_pattern(standing.slope * 0.003 + carried(*layer))
        for layer in ((1.0, 4.3, 2.1), (0.7, 2.3, 1.3))
    )
    white = (flow.z * (spate() * 0.1 + 0.8) + (spate() * 0.1 + 0.07)) * foam
    froth = smoothstep(0.0, 1.0, mix(fast.foam, slow.foam, 0.4) + white - 0.8) * saturate(
        white * 4.0
    )
    chop = (fast.slope + slow.slope + standing.slope) * (saturate(white) * 0.11 + 0.022)
    ruffle, roughness = waves(here.unit_m, wave_height * 0.5)
    slope = heading * chop.x + (cross(heading, geometry("Normal")) * chop.y + ruffle)
    normal = _tilted(slope, roughness)

    silty = mix(color, _SILT, _flood(0.8))
    aerated = mix(silty, (0.2, 0.26, 0.24), white * white * 0.6)
    opacity = mix(_murk(here, clarity_m * (1.0 - spate() * 0.7)), 1.0, froth)
    return layered(
        _matt(mix(aerated, (slow.foam * 0.35 + 0.65) * _stained(), froth), normal),
        opacity,
        mirror(normal, maximum(roughness, 0.06)),
        fresnel(normal) * (1 - froth),
        _edge(here, shore_fade_m),
    )


@node_group("White Water")
def white_water(shore_fade_m: Fade, foam: Foam) -> Shader:
    """A waterfall: glassy at the lip, then torn into streaks. After rain it is fuller."""
    here, flow, falls = shore(), mark(FLOW), mark(SHEET).z
    age_s = flow.x - seconds()
    broad, fine = (
        water_pattern(vector(age_s * tiles_a_second, flow.y / wide_m, 0))
        for tiles_a_second, wide_m in ((0.55, 2.6), (0.4, 0.83))
    )
    white = flow.z * (spate() * 0.4 + 1.0) * foam
    froth = smoothstep(0.0, 0.8, mix(broad.foam, fine.foam, 0.45) + white - 0.8) * saturate(
        white * 5.0
    )
    normal = normalize(vector(fine.slope.y, fine.slope.x, broad.slope.x) * 0.1 + geometry("Normal"))
    color = _stained() * (fine.foam * 0.3 + 0.75)
    # Foam scatters light every way, so it is lit by the sky above whichever way it faces.
    skyward = normalize(normal + (0.0, 0.0, 0.9))
    behind = Node("ShaderNodeBsdfTranslucent", color).shader()
    body = mix(_matt(color, skyward), behind, falls * 0.2)
    shine = fresnel(normal, 0.05) * (1 - froth) * falls * smoothstep(0.5, 0.2, flow.x)
    return layered(body, froth, mirror(normal, 0.12), shine, _edge(here, shore_fade_m))
