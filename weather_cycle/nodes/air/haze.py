"""Haze and height fog in closed form: free of noise, and the same in materials and in the sky."""

from typing import Annotated

from ...core.air.haze import GLOW_ANISOTROPY, GLOW_GREEN
from ...core.needs import Need
from ..blender.channels import Reader, number, pair, surface_number, triple
from ..blender.needs import if_needed
from ..builder import (
    Float,
    Node,
    Port,
    Shader,
    Vector,
    dot,
    exp,
    gated,
    length,
    maximum,
    minimum,
    mix,
    node_group,
    saturate,
    smoothstep,
    sqrt,
    vector,
    vector_math,
)
from ..precipitation.shelter import indoors

Surface = Annotated[Shader, Port("The shader as it is without haze")]
Alpha = Annotated[Float, Port("The surface's own opacity", 0, 1, 1)]
PlainShadow = Annotated[Float, Port("1 if it stops all light where it has no hole", 0, 1)]

# Cycles samples a mesh as a lamp when its Emission's strength passes 0.5, whatever the colour.
_UNNOTICED_STRENGTH = 0.001
# Radians for each depth of the mist, along X, Y and Z. Steep in Z, so that it lies in layers.
_BANK_WAVES = ((0.55, 0.2, 7.0), (-0.3, 0.7, -4.3), (0.9, -1.0, 11.0))
_BANK_WAVE_SHARE = 0.33  # of the mist, so that three troughs together leave a little
# Deep fog stays even, and true to its visibility. Materials have no channel for the unit of length
# here, but depth times extinction tells mist from fog at any scale.
_FOG_TO_MIST_OPTICAL_DEPTH = (6e-3, 1.5e-3)
_THICKEST_AT_DEPTHS = -0.4  # further below the ground, the mist thickens no more
_THINNING_POWER = 1.5  # dense smoke must lose more than its share before it looks fainter
_CLEAREST_ALPHA = 1e-5
_LEAST_RISE_DEPTHS = 1e-3  # a level ray would divide by zero


def haze_color(view: Vector, read: Reader = number, source: str = "air") -> Vector:
    """Thick haze along a direction in the scene. "air" is in Rec.709, and "haze" as it is shown."""
    x, y, red, blue = (read(f"{source}.glow", part) for part in range(4))
    toward_light = vector(x, y, sqrt(1 - x * x - y * y))
    g = GLOW_ANISOTROPY  # Henyey-Greenstein, scaled to 1 toward the light
    lobe = ((1 - g) ** 2 / (1 + g * g - 2 * g * dot(view, toward_light))) ** 1.5
    glow = vector(red, (1 + red) ** GLOW_GREEN * (1 + blue) ** (1 - GLOW_GREEN) - 1, blue)
    return triple(f"{source}.color", read) * (1 + glow * lobe)


@node_group("Mist Banks")
def banks(
    start: Vector,
    end: Vector,
    depth: Annotated[Float, Port("Of the mist, in scene units")],
    haze_per_unit: Float,
) -> Float:
    """The mist between two places, as a share of the usual: three waves, each averaged exactly."""

    def half_phases(place: Vector) -> Vector:
        return vector(*(dot(place, wave) for wave in _BANK_WAVES)) * (0.5 / depth)

    def sine(angles: Vector) -> Vector:
        return vector_math("SINE", angles).vector()

    middle, half_span = half_phases(end + start), half_phases(end - start)
    mean = sine(middle) * sine(half_span) / half_span
    shallow = smoothstep(*_FOG_TO_MIST_OPTICAL_DEPTH, depth * haze_per_unit)
    return 1 + shallow * dot(mean, (_BANK_WAVE_SHARE,) * 3)


def _mist_per_unit(from_z: Float, to_z: Float, read: Reader) -> Float:
    """Its mean between two heights."""
    depth, ground = maximum(read("haze.mist_depth"), 1e-6), read("haze.ground_level")
    start, end = (maximum((z - ground) / depth, _THICKEST_AT_DEPTHS) for z in (from_z, to_z))
    rise = abs(end - start) + _LEAST_RISE_DEPTHS
    return gated(exp(-minimum(start, end)) * (1 - exp(-rise)) / rise, read("haze.mist_per_unit"))


def transmittance(distance: Float, from_z: Float, to_z: Float) -> Float:
    """The share of light that crosses even haze and a mist that thins with height."""
    return exp(-distance * (_mist_per_unit(from_z, to_z, number) + number("haze.per_unit")))


def _veil() -> tuple[Shader, Float]:
    """The haze in front of this surface, and how much of the surface shows through it."""
    geometry, path = Node("ShaderNodeNewGeometry"), Node("ShaderNodeLightPath")
    back, here = geometry.vector("Incoming"), geometry.vector("Position")
    direct = 1 - path.float("Is Diffuse Ray")
    distance = path.float("Ray Length") * direct
    color = haze_color(-back, surface_number, "haze") * (direct / _UNNOTICED_STRENGTH)
    glow = Node("ShaderNodeEmission", color, _UNNOTICED_STRENGTH).shader()
    eye = here + back * distance
    drift = pair("haze.drift", surface_number)
    thickness = banks(
        eye - drift, here - drift, *map(surface_number, ("haze.mist_depth", "haze.per_unit"))
    )
    mist = if_needed(Need.MIST, _mist_per_unit(eye.z, here.z, surface_number) * thickness)
    distance *= if_needed(Need.ROOMS, 1 - indoors(eye, here), otherwise=1.0)
    return glow, exp(-distance * (mist + surface_number("haze.per_unit")))


def _is_shadow() -> Float:
    """Cycles then skips the unused side of a Mix Shader, with all of the surface's water."""
    return Node("ShaderNodeLightPath").float("Is Shadow Ray")


@node_group("Haze")
def hazy(surface: Surface, plain_shadow: PlainShadow) -> Shader:
    """Fades an opaque surface into the haze with distance."""
    glow, through = _veil()
    black = Node("ShaderNodeEmission", 0.0, 0.0).shader()
    return mix(mix(glow, surface, through), black, gated(_is_shadow(), plain_shadow))


@node_group("Haze with Alpha")
def hazy_cutout(surface: Surface, alpha: Alpha, plain_shadow: PlainShadow) -> Shader:
    """Fades a surface into the haze, and leaves its holes clear."""
    glow, through = _veil()
    seen = mix(mix(Node("ShaderNodeBsdfTransparent").shader(), glow, alpha), surface, through)
    outline = Node("ShaderNodeBsdfTransparent", 1 - saturate(alpha)).shader()
    return mix(seen, outline, maximum(gated(_is_shadow(), plain_shadow), alpha < _CLEAREST_ALPHA))


@node_group("Haze on Added Light")
def hazy_glow(surface: Surface) -> Shader:
    """Dims what is added to a clear surface. The haze itself is on whatever lies behind."""
    return mix(Node("ShaderNodeEmission", 0.0, 0.0).shader(), surface, _veil()[1])


@node_group("Haze on a Volume")
def hazy_volume(volume: Surface) -> Shader:
    """Thins smoke by the haze in front of its object, so that it fades as its surroundings do."""
    # One figure for the whole object, since Cycles is far slower in a volume that varies.
    here = Node("ShaderNodeObjectInfo").vector("Location")
    frames = {"vector_type": "POINT", "convert_from": "CAMERA", "convert_to": "WORLD"}
    eye = Node("ShaderNodeVectorTransform", (0, 0, 0), **frames).vector()
    through = transmittance(length(here - eye), eye.z, here.z)
    return mix(Node("ShaderNodeEmission", 0.0, 0.0).shader(), volume, through**_THINNING_POWER)


@node_group("Alpha")
def shared_alpha(alpha: Alpha) -> Float:
    """Hands one alpha to both a shader and its haze."""
    return alpha
