"""What water and snow do to each kind of shader. The darkening follows Lagarde (2013)."""

from typing import Annotated, NamedTuple

from ...builder import (
    Bundle,
    Color,
    Float,
    Node,
    Port,
    Shader,
    Vector,
    dot,
    length,
    linearstep,
    luminance,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
    saturate,
    smoothstep,
    unbundled,
    vector_math,
)
from .water import Water

DryColor = Annotated[Color, Port("When dry")]
DryRoughness = Annotated[Float, Port("When dry. Rough surfaces are taken to be porous", 0, 1, 0.5)]
DryNormal = Annotated[Vector, Port("When dry. Water smooths it")]
Weather = Annotated[Bundle, Port("From a Weathering node. Without one the surface stays dry")]

WATER_IOR, WATER_ROUGHNESS = 1.33, 0.02
SNOW_COLOR, SNOW_ROUGHNESS = (0.86, 0.88, 0.91), 0.7
_WATER_SPECULAR = 0.25  # reflects 0.02 head-on
_DARKEST = 0.2
_FACET_TILT = 0.3  # radians, at a roughness of 1


class Surface(NamedTuple):
    base_color: Color
    roughness: Float
    metallic: Float
    transmission: Float
    normal: Vector
    specular: Float


class Gloss(NamedTuple):
    roughness: Float
    normal: Vector


def _smooth_normal() -> Vector:
    return Node("ShaderNodeNewGeometry").vector("Normal")


def _snow_normal(water: Water) -> Vector:
    return normalize(_smooth_normal() - water.snow_slope)


def _snow_color(water: Water) -> Vector:
    """Mottled, since under a grey sky its slopes do not show."""
    return minimum(water.grain * 0.8 + 0.58, 1.0) * SNOW_COLOR


def _porosity(roughness: Float, water: Water) -> Float:
    guess = 0.75 * saturate(roughness / 0.6 - 0.5)
    return mix(guess, water.porosity - 1, water.porosity > 0.5)


def _soaked(color: Vector, pores_filled: Float) -> Vector:
    """Light that bounces inside the water is absorbed again: darker, and deeper in colour."""
    deep = vector_math("POWER", color, (1.3, 1.3, 1.3)).vector()
    deep *= luminance(color) / maximum(luminance(deep), 1e-9)
    return mix(color, deep, pores_filled) * (pores_filled * (_DARKEST - 1) + 1.0)


def _gloss(roughness: Float | float, normal: Vector, water: Water) -> Gloss:
    smooth, beading = _smooth_normal(), smoothstep(0.7, 0.3, roughness)
    # A level mirror is taken to be the artist's own pond.
    pond = (smooth.z > 0.9995) * linearstep(0.065, 0.055, roughness) * water.soak
    wet = (1.0 - water.soak * 0.1) * roughness
    wet = mix(wet, (smoothstep(0.3, 0.7, water.grain) * 0.26 + 0.16) * roughness, water.film)
    wet = mix(wet, minimum(roughness, WATER_ROUGHNESS), water.drops * beading + water.pool)
    dry_normal = mix(smooth, normal, length(normal) > 0)
    rings = water.ripple_slope * (water.film * 0.3 + pond * 0.7)
    slope = water.drop_slope * ((beading * 0.85 + 0.15) * (1 - pond)) + rings
    # Seen edge on, rough ground shows only the facets that face the eye, which glare far less.
    edge_on = Node("ShaderNodeNewGeometry").vector("Incoming")
    edge_on = smooth * -dot(smooth, edge_on) + edge_on
    slope = edge_on * (water.soak * wet * -_FACET_TILT) + slope
    damp_normal = mix(dry_normal, smooth, water.film * 0.3) - slope
    return Gloss(wet, normalize(mix(damp_normal, (0.0, 0.0, 1.0) - water.ripple_slope, water.pool)))


@node_group("Wet Surface")
def wet_surface(
    base_color: DryColor,
    roughness: DryRoughness,
    metallic: Annotated[Float, Port("Metals do not darken", 0, 1)],
    transmission: Annotated[Float, Port("Glass does not darken", 0, 1)],
    normal: DryNormal,
    specular: Annotated[Float, Port("Specular IOR Level when dry", 0, 1, 0.5)],
    weather: Weather,
) -> Surface:
    """For a Principled BSDF. Water fills the pores, films the surface, then pools."""
    water = unbundled(Water, weather)
    absorbent = 1 - maximum(metallic, transmission)
    color = _soaked(base_color, _porosity(roughness, water) * absorbent * water.soak)
    gloss, bare = _gloss(roughness, normal, water), 1 - water.snow
    shine = mix(specular, maximum(specular, 0.3), water.film)
    return Surface(
        base_color=mix(
            color * (water.pool * (absorbent * -0.25) + 1.0), _snow_color(water), water.snow
        ),
        roughness=mix(gloss.roughness, SNOW_ROUGHNESS, water.snow),
        metallic=metallic * bare,
        transmission=transmission * bare,
        normal=mix(gloss.normal, _snow_normal(water), water.snow * 0.8),
        specular=mix(shine, _WATER_SPECULAR, water.pool),
    )


@node_group("Wet Color")
def wet_color(color: DryColor, roughness: DryRoughness, weather: Weather) -> Color:
    """For a diffuse or translucent shader."""
    water = unbundled(Water, weather)
    return _soaked(color, _porosity(roughness, water) * water.soak)


@node_group("Wet Gloss")
def wet_gloss(roughness: DryRoughness, normal: DryNormal, weather: Weather) -> Gloss:
    """For a glossy, metallic or glass shader."""
    return _gloss(roughness, normal, unbundled(Water, weather))


@node_group("Wet Coat")
def wet_coat(
    surface: Annotated[Shader, Port("Without water or snow on top")],
    shine: Annotated[Float, Port("0 for a surface that is glossy all through", 0, 1, 1)],
    weather: Weather,
) -> Shader:
    """Lays water, then snow, over shaders that have no such layer of their own."""
    water = unbundled(Water, weather)
    gloss = _gloss(0.8, _smooth_normal(), water)
    inputs = {"Color": (1, 1, 1), "Roughness": gloss.roughness, "Normal": gloss.normal}
    mirror = Node("ShaderNodeBsdfAnisotropic", named=inputs).shader()
    # Not the Fresnel node, which takes the back of a face for the inside of the water.
    edge_on = Node("ShaderNodeLayerWeight", 0.5, gloss.normal).float("Facing")
    fresnel = edge_on**5 * (1 - gloss.roughness) * 0.98 + 0.02
    wet = mix(surface, mirror, fresnel * shine * maximum(water.film, water.pool))
    snow = Node("ShaderNodeBsdfDiffuse", _snow_color(water), named={"Normal": _snow_normal(water)})
    return mix(wet, snow.shader(), water.snow)
