"""Water that refracts nothing: a mirror over a matt body, dithered away in the shallows."""

from typing import Annotated, NamedTuple, TypeAlias

from ..air.haze import hazy_cutout
from ..blender.channels import surface_number
from ..blender.working_space import as_worked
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
from .waves import scrolled, spate, water_pattern, waves

Body: TypeAlias = Annotated[Color, Port("Of deep water", default=(0.016, 0.026, 0.018, 1))]
Clarity: TypeAlias = Annotated[Float, Port("The depth that hides the bed", 0.001, 100, 0.45)]
Fade: TypeAlias = Annotated[Float, Port("How near a surface it starts to fade", 0.001, 10, 0.05)]
WaveHeight: TypeAlias = Annotated[Float, Port("Multiplies the wind's waves", 0, 4, 1)]
Foam: TypeAlias = Annotated[Float, Port("Multiplies the white water", 0, 4, 1)]

_FOAM = (0.8, 0.82, 0.82)
_FLOOD_FOAM = (0.7, 0.58, 0.4)
_SILT = (0.085, 0.06, 0.028)
_ICE = (0.2, 0.25, 0.29)
_AERATED = (0.2, 0.26, 0.24)
_WATER_REFLECTANCE = 0.02  # head-on
_NEVER_ZERO = 1e-4  # at a factor of 0, EEVEE would prune a Mix node and compile again
_FILM_TRANSMITTANCE = 0.65
_RIM_FADE_WIDTHS = 2.0  # the water's own rim fades over this many times a shore's width
_VISIBLE_TILT = 2.0  # toward the eye, for each unit of roughness squared
_FOAM_STAIN = 0.6  # in full spate
_FROTH_THRESHOLD = 0.8  # of the pattern's foam plus the water's whiteness


class _Froth(NamedTuple):
    """How two layers of the pattern turn whiteness into foam."""

    second_share: float
    softness: float
    onset: float  # under this whiteness it fades out

    def coverage(self, first: Float, second: Float, white: Float) -> Float:
        excess = mix(first, second, self.second_share) + white - _FROTH_THRESHOLD
        return smoothstep(0.0, self.softness, excess) * saturate(white / self.onset)


def geometry(output: str) -> Vector:
    return Node("ShaderNodeNewGeometry").vector(output)


def fresnel(normal: Vector, head_on: Scalar = _WATER_REFLECTANCE) -> Float:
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
    return smoothstep(0.0, fade_m, minimum(here.distance_m, here.rim_m / _RIM_FADE_WIDTHS))


def _murk(here: Shore, clarity_m: Float) -> Float:
    """Even a film darkens the bed, by wetting it."""
    return 1 - _FILM_TRANSMITTANCE * saturate(1 - here.depth_m / clarity_m) ** 2


def _tilted(slope: Vector, roughness: Float) -> Vector:
    """Of waves too small to see, the eye sees the sides that face it."""
    toward_eye = geometry("Incoming") * (_VISIBLE_TILT * (roughness * roughness))
    return normalize(geometry("Normal") - slope + toward_eye)


def _foam_color() -> Vector:
    return mix(_FOAM, as_worked(_FLOOD_FOAM), _flood(_FOAM_STAIN))


def _flood(share: float) -> Float:
    return share * spate() + _NEVER_ZERO


def _matt(color: Vector, normal: Vector | None = None) -> Shader:
    return Node("ShaderNodeBsdfDiffuse", named={"Color": color, "Normal": normal}).shader()


_POND_SILT = 0.2  # in full spate
_WAVES_GROW_DEPTH_M = (-0.1, 0.25)
_FREEZES_SNOW_COVER = (0.2, 0.6)
_ICE_ROUGHNESS = 0.16
# Snow lies on the ice where the cover, plus drifts, less a lag over deep water, is enough.
_SNOW_LIES = (0.55, 1.25)
_DRIFT_DEPTH, _DRIFT_TILES_PER_M = 0.3, (0.035, 0.06, 0.0)
_DEEP_WATER_LAG, _DEEPENS_PER_M = 0.45, 1.8


@node_group("Still Water")
def still_water(
    color: Body, clarity_m: Clarity, shore_fade_m: Fade, wave_height: WaveHeight
) -> Shader:
    """A pond or lake, which wind ruffles, rain rings and frost closes."""
    here, snow_cover = shore(), surface_number("state.snow_cover")
    ice = maximum(smoothstep(*_FREEZES_SNOW_COVER, snow_cover), surface_number("state.ice"))
    height = wave_height * smoothstep(*_WAVES_GROW_DEPTH_M, here.depth_m) * (1 - ice)
    slope, roughness = waves(here.unit_m, height)
    drifts = water_pattern(geometry("Position") * here.unit_m * _DRIFT_TILES_PER_M).foam
    lag = _DEEP_WATER_LAG * saturate(_DEEPENS_PER_M * here.depth_m)
    snow = ice * smoothstep(*_SNOW_LIES, snow_cover - lag + _DRIFT_DEPTH * drifts)
    liquid = mix(color, as_worked(_SILT), _flood(_POND_SILT))
    body = _matt(mix(mix(liquid, as_worked(_ICE), ice + _NEVER_ZERO), SNOW_COLOR, snow))
    normal = _tilted(slope, roughness)
    return layered(
        body,
        maximum(_murk(here, clarity_m), ice),
        mirror(normal, roughness + _ICE_ROUGHNESS * ice),
        fresnel(normal) * (1 - snow),
        _edge(here, shore_fade_m),
    )


class _Ripples(NamedTuple):
    pace: float  # as a share of the stream's speed
    long_m: float  # of the pattern's tile
    wide_m: float


_STANDING = _Ripples(0.0, 7.0, 6.0)
_PASSING = (_Ripples(1.0, 4.3, 2.1), _Ripples(0.7, 2.3, 1.3))
_BEND_TILES = 0.003
_RAPIDS_WHITE, _CALM_WHITE = 0.8, 0.07
_SPATE_WHITE = 0.1  # added to both
_STREAM_FROTH = _Froth(second_share=0.4, softness=1.0, onset=0.25)
_CALM_CHOP, _RAPIDS_CHOP = 0.022, 0.11
_STREAM_WIND_SHARE = 0.5  # of a pond's waves
_STREAM_SILT, _SPATE_CLOUDING = 0.8, 0.7
_MOST_AERATION = 0.6
_FROTH_MOTTLING = 0.35
_LEAST_STREAM_ROUGHNESS = 0.06


@node_group("Running Water")
def running_water(
    color: Body, clarity_m: Clarity, shore_fade_m: Fade, wave_height: WaveHeight, foam: Foam
) -> Shader:
    """A stream. After rain it runs brown, rough and white."""
    here, flow, heading, speed_m_s = shore(), mark(FLOW), mark(HEADING), mark(SHEET).z

    def carried(layer: _Ripples) -> Vector:
        tiles_per_s = speed_m_s / layer.long_m
        return vector(
            flow.x * tiles_per_s - scrolled(tiles_per_s * layer.pace), flow.y / layer.wide_m, 0
        )

    # The standing pattern bends those that pass through it, as stones on the bed do.
    standing = water_pattern(carried(_STANDING))
    bend = _BEND_TILES * standing.slope
    fast, slow = (water_pattern(carried(layer) + bend) for layer in _PASSING)
    swollen = _SPATE_WHITE * spate()
    white = (flow.z * (_RAPIDS_WHITE + swollen) + (_CALM_WHITE + swollen)) * foam
    froth = _STREAM_FROTH.coverage(fast.foam, slow.foam, white)
    steepness = _CALM_CHOP + _RAPIDS_CHOP * saturate(white)
    chop = (fast.slope + slow.slope + standing.slope) * steepness
    ruffle, roughness = waves(here.unit_m, _STREAM_WIND_SHARE * wave_height)
    across = cross(heading, geometry("Normal"))
    normal = _tilted(ruffle + across * chop.y + heading * chop.x, roughness)

    silty = mix(color, as_worked(_SILT), _flood(_STREAM_SILT))
    aerated = mix(silty, as_worked(_AERATED), _MOST_AERATION * (white * white))
    mottled = (1 - _FROTH_MOTTLING * (1 - slow.foam)) * _foam_color()
    opacity = mix(_murk(here, clarity_m * (1 - _SPATE_CLOUDING * spate())), 1.0, froth)
    return layered(
        _matt(mix(aerated, mottled, froth), normal),
        opacity,
        mirror(normal, maximum(roughness, _LEAST_STREAM_ROUGHNESS)),
        fresnel(normal) * (1 - froth),
        _edge(here, shore_fade_m),
    )


_STREAKS = ((0.55, 2.6), (0.4, 0.83))  # broad and fine: tiles a second, and a tile's width in m
_SPATE_FULLNESS = 0.4
_FALL_FROTH = _Froth(second_share=0.45, softness=0.8, onset=0.2)
_STREAK_RELIEF = 0.1
_DARKEST_STREAK, _STREAK_CONTRAST = 0.75, 0.3
_SKYWARD_BIAS = (0.0, 0.0, 0.9)
_SHEET_TRANSLUCENCY, _SHEET_REFLECTANCE = 0.2, 0.05
_GLASSY_UNTIL_S = (0.5, 0.2)  # after the lip


@node_group("White Water")
def white_water(shore_fade_m: Fade, foam: Foam) -> Shader:
    """A waterfall: glassy at the lip, then torn into streaks. After rain it is fuller."""
    here, flow, falls = shore(), mark(FLOW), mark(SHEET).z
    broad, fine = (
        water_pattern(
            vector(flow.x * tiles_a_second - scrolled(tiles_a_second), flow.y / wide_m, 0)
        )
        for tiles_a_second, wide_m in _STREAKS
    )
    white = flow.z * (1 + _SPATE_FULLNESS * spate()) * foam
    froth = _FALL_FROTH.coverage(broad.foam, fine.foam, white)
    relief = vector(fine.slope.y, fine.slope.x, broad.slope.x)
    normal = normalize(geometry("Normal") + _STREAK_RELIEF * relief)
    color = _foam_color() * (_DARKEST_STREAK + _STREAK_CONTRAST * fine.foam)
    # Foam scatters light every way, so it is lit by the sky above whichever way it faces.
    skyward = normalize(normal + _SKYWARD_BIAS)
    behind = Node("ShaderNodeBsdfTranslucent", color).shader()
    body = mix(_matt(color, skyward), behind, _SHEET_TRANSLUCENCY * falls)
    glassy = smoothstep(*_GLASSY_UNTIL_S, flow.x)
    shine = fresnel(normal, _SHEET_REFLECTANCE) * (1 - froth) * falls * glassy
    return layered(body, froth, mirror(normal, roughness=0.12), shine, _edge(here, shore_fade_m))
