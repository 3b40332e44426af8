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
    lerp,
    linearstep,
    luminance,
    maximum,
    minimum,
    mix,
    node_group,
    normalize,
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
_WATER_REFLECTANCE = 0.02  # head-on
_FULL_SPECULAR_REFLECTANCE = 0.08  # at a Specular IOR Level of 1
_WATER_SPECULAR = _WATER_REFLECTANCE / _FULL_SPECULAR_REFLECTANCE
_FILM_SPECULAR = 0.3  # at least
_SNOW_MOTTLE = (0.58, 1.38)  # its brightness over the grain's range, before it is held to 1
_SNOW_SMOOTHING = 0.8  # of the normal under it

_DARKEST = 0.2  # Lagarde (2013)
_POROUS_ROUGHNESS, _MOST_GUESSED_POROSITY = (0.3, 0.9), 0.75
_DEEPENING_POWER = (1.3, 1.3, 1.3)
_LEAST_LUMINANCE = 1e-9
_POOL_DARKENING = 0.25

_SOAK_SMOOTHING = 0.1  # of the roughness
_FILM_ROUGHNESS, _FILM_GRAIN = (0.16, 0.42), (0.3, 0.7)  # of the dry roughness, by the grain
_FILM_SMOOTHING = 0.3  # of the normal
_BEADING_ROUGHNESS, _LEAST_BEAD_SLOPE = (0.7, 0.3), 0.15
# A level mirror is taken to be the artist's own pond.
_POND_UP, _POND_ROUGHNESS = 0.9995, (0.065, 0.055)
_FILM_RIPPLES, _POND_RIPPLES = 0.3, 0.7  # of a puddle's
_FACET_TILT_RAD = 0.3  # at a roughness of 1
_COAT_DRY_ROUGHNESS = 0.8
_SCHLICK_POWER = 5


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
    return minimum(lerp(*_SNOW_MOTTLE, water.grain), 1.0) * SNOW_COLOR


def _porosity(roughness: Float, water: Water) -> Float:
    guess = _MOST_GUESSED_POROSITY * linearstep(*_POROUS_ROUGHNESS, roughness)
    return mix(guess, water.porosity - 1, water.porosity > 0.5)


def _soaked(color: Vector, pores_filled: Float) -> Vector:
    """Light that bounces inside the water is absorbed again: darker, and deeper in colour."""
    deep = vector_math("POWER", color, _DEEPENING_POWER).vector()
    deep *= luminance(color) / maximum(luminance(deep), _LEAST_LUMINANCE)
    return mix(color, deep, pores_filled) * lerp(1.0, _DARKEST, pores_filled)


def _gloss(roughness: Float | float, normal: Vector, water: Water) -> Gloss:
    smooth, beading = _smooth_normal(), smoothstep(*_BEADING_ROUGHNESS, roughness)
    pond = (smooth.z > _POND_UP) * linearstep(*_POND_ROUGHNESS, roughness) * water.soak
    damp = (1 - _SOAK_SMOOTHING * water.soak) * roughness
    filmed = lerp(*_FILM_ROUGHNESS, smoothstep(*_FILM_GRAIN, water.grain)) * roughness
    under_water = water.pool + water.drops * beading
    wet = mix(mix(damp, filmed, water.film), minimum(roughness, WATER_ROUGHNESS), under_water)

    dry_normal = mix(smooth, normal, length(normal) > 0)
    rings = water.ripple_slope * (_FILM_RIPPLES * water.film + _POND_RIPPLES * pond)
    slope = water.drop_slope * (lerp(_LEAST_BEAD_SLOPE, 1.0, beading) * (1 - pond)) + rings
    # Seen edge on, rough ground shows only the facets that face the eye, which glare far less.
    incoming = Node("ShaderNodeNewGeometry").vector("Incoming")
    toward_eye = incoming - smooth * dot(smooth, incoming)
    slope += toward_eye * (water.soak * wet * -_FACET_TILT_RAD)
    damp_normal = mix(dry_normal, smooth, _FILM_SMOOTHING * water.film) - slope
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
    color *= 1 + water.pool * (-_POOL_DARKENING * absorbent)
    shine = mix(specular, maximum(specular, _FILM_SPECULAR), water.film)
    return Surface(
        base_color=mix(color, _snow_color(water), water.snow),
        roughness=mix(gloss.roughness, SNOW_ROUGHNESS, water.snow),
        metallic=metallic * bare,
        transmission=transmission * bare,
        normal=mix(gloss.normal, _snow_normal(water), _SNOW_SMOOTHING * water.snow),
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
    gloss = _gloss(_COAT_DRY_ROUGHNESS, _smooth_normal(), water)
    inputs = {"Color": (1, 1, 1), "Roughness": gloss.roughness, "Normal": gloss.normal}
    mirror = Node("ShaderNodeBsdfAnisotropic", named=inputs).shader()
    # Not the Fresnel node, which takes the back of a face for the inside of the water.
    edge_on = Node("ShaderNodeLayerWeight", 0.5, gloss.normal).float("Facing")
    fresnel = lerp(_WATER_REFLECTANCE, 1.0, edge_on**_SCHLICK_POWER * (1 - gloss.roughness))
    wet = mix(surface, mirror, fresnel * shine * maximum(water.film, water.pool))
    snow = Node("ShaderNodeBsdfDiffuse", _snow_color(water), named={"Normal": _snow_normal(water)})
    return mix(wet, snow.shader(), water.snow)


@node_group("Drops on a Clear Sheet")
def lensing_drops(
    surface: Annotated[Shader, Port("Glass that bends no light")], weather: Weather
) -> Shader:
    """Each drop is a lens, though the pane is only transparent."""
    water, is_shadow = unbundled(Water, weather), Node("ShaderNodeLightPath").float("Is Shadow Ray")
    normal = normalize(_smooth_normal() - water.drop_slope)
    # Whichever way the sheet faces, the ray goes into the water.
    ior = mix(WATER_IOR, 1 / WATER_IOR, Node("ShaderNodeNewGeometry").float("Backfacing"))
    lens = Node("ShaderNodeBsdfGlass", (1, 1, 1), WATER_ROUGHNESS, ior, named={"Normal": normal})
    return mix(surface, lens.shader(), water.drops * (1 - is_shadow))
