"""The shaders that finish a Layer. Each brings its own water, snow and haze."""

from typing import Annotated, Any

from ...air.haze import hazy
from ...blender.aovs import write_passes
from ...builder import (
    Bundle,
    Color,
    Float,
    Node,
    Port,
    Shader,
    Vector,
    bundled,
    dot,
    lerp,
    maximum,
    mix,
    saturate,
    smoothstep,
    sqrt,
    unbundled,
    vector_math,
)
from ..wet.surfaces import wet_surface
from ..wet.water import GUESS, Water, weathering
from .layer import Layer, LayerLink, changed, linked_or, when
from .ports import LINK_ONLY, Checkbox, Distance, Share, artist_group

Weather = Annotated[Checkbox, Port("Rain, snow and painted wetness. Haze stays", default=True)]
StayDry = Annotated[Share, Port("1 keeps off rain and snow, but not painted wetness", 0, 1)]
_POROSITY = "0 never darkens; 1 darkens to a fifth"
_ORDINARY_SPECULAR = 0.5  # the Specular IOR Level where a Layer's reflection is 1
_FUZZ_FLATTENING = 0.85  # when soaked
_LEAF_TRANSMISSION = 2.0  # times its colour


def _wet(dry: Layer, weather: Bundle) -> Layer:
    water = unbundled(Water, weather)
    wet = wet_surface(
        dry.color, dry.roughness, dry.metallic, 0.0, dry.normal, _ORDINARY_SPECULAR, weather
    )
    return dry._replace(
        color=wet.base_color,
        roughness=wet.roughness,
        metallic=wet.metallic,
        normal=wet.normal,
        reflection=mix(dry.reflection, 1.0, water.pool) / _ORDINARY_SPECULAR * wet.specular,
        fuzz=dry.fuzz * (1 - _FUZZ_FLATTENING * water.soak) * (1 - maximum(water.pool, water.snow)),
        wetness=water.film,
        snow=water.snow,
    )


def _principled(layer: Layer, extra: dict[str, Any] | None = None) -> Shader:
    inputs = {
        "Base Color": layer.color,
        "Roughness": layer.roughness,
        "Metallic": layer.metallic,
        "Normal": layer.normal,
        "Specular IOR Level": layer.reflection * _ORDINARY_SPECULAR,
        "Sheen Weight": when(layer.has_fuzz, layer.has_fuzz, lambda one: one * layer.fuzz),
        "Sheen Tint": layer.fuzz_color,
    }
    settings = {"subsurface_method": "BURLEY"}  # as in EEVEE, and safe on open meshes
    return Node("ShaderNodeBsdfPrincipled", named=inputs | (extra or {}), **settings).shader()


def _finished(surface: Shader, layer: Layer) -> Shader:
    write_passes(wetness=layer.wetness, snow=layer.snow)
    hole = Node("ShaderNodeBsdfTransparent").shader()
    return when(layer.has_alpha, hazy(surface), lambda solid: mix(solid, hole, layer.clear))


@artist_group("Master Shader")
def master_shader(
    layer: LayerLink,
    weather: Weather,
    stay_dry: StayDry,
    porosity: Annotated[Float, Port(f"{_POROSITY}; -1 guesses from roughness", -1, 1, GUESS)],
    puddles: Annotated[Float, Port("Multiplies the puddles", 0, 4, 1)],
) -> Shader:
    """Finishes props, buildings and landscapes."""

    def rained_on(dry: Layer) -> Layer:
        return _wet(dry, weathering(stay_dry, porosity, puddles, dry.wetness))

    wet = unbundled(Layer, changed(weather, layer, rained_on))
    return _finished(_principled(wet), wet)


def _without_pools(weather: Bundle, **others: Any) -> Bundle:
    fields: dict[str, Any] = {"pool": 0.0, "ripple_slope": 0.0}
    return bundled(unbundled(Water, weather)._replace(**fields, **others))


@artist_group("Foliage Shader")
def foliage_shader(
    layer: LayerLink,
    weather: Weather,
    stay_dry: StayDry,
    porosity: Annotated[Share, Port(_POROSITY, 0, 1, 0.25)],
    translucency: Annotated[Share, Port("How much light comes through from behind", 0, 1, 0.6)],
    glow_tint: Annotated[Color, Port("Multiplies that light", default=(1.0, 1.0, 0.35, 1))],
) -> Shader:
    """Finishes leaves and grass, which glow against the light."""

    def rained_on(dry: Layer) -> Layer:
        return _wet(dry, _without_pools(weathering(stay_dry, porosity, 0.0, dry.wetness)))

    wet = unbundled(Layer, changed(weather, layer, rained_on))
    # A leaf passes about as much as it reflects, but never more than is left.
    passed = wet.color * _LEAF_TRANSMISSION * glow_tint
    passed = vector_math("MINIMUM", passed, 1 - wet.color).vector()
    glow = Node("ShaderNodeBsdfTranslucent", passed * (translucency * (1 - wet.snow))).shader()
    return _finished(_principled(wet) + glow, wet)


_SKIN_POROSITY = 0.12
_SKIN_SCATTER = (1.0, 0.4, 0.25)  # how far red, green and blue spread
_OIL_IOR = 1.45
_OIL_ROUGHNESS = (0.55, 0.35)  # of the skin's, dry and damp

_BEAD_IOR = 1.9  # above water's, to stand in for the light that bounces inside a drop
_BEAD_ROUGHNESS = 0.17
_BEAD_RADIUS, _BEAD_EDGE_HEIGHT, _BEAD_BUMP = (0.28, 0.52), 0.04, 0.8  # in spacings
_BEADS_PER_DAMP, _BEAD_GROWTH = 1.1, (0.0, 0.3)
_BEAD_LENSING, _BEAD_RIM_DARKENING = 0.3, 0.65


def _bead_height(place: Vector, spacing: Float, share: Float) -> Float:
    """Domes, in spacings. Balls lie through space, so the skin cuts them to many sizes."""
    inputs = {"Vector": place, "Scale": 1 / spacing, "Randomness": 0.9}
    cells = Node("ShaderNodeTexVoronoi", named=inputs)
    random, distance = cells.vector("Color"), cells.float("Distance")
    grown = smoothstep(*_BEAD_GROWTH, _BEADS_PER_DAMP * share - random.y)
    radius = lerp(*_BEAD_RADIUS, random.x) * grown
    return sqrt(radius * radius - distance * distance)


@artist_group("Skin Shader")
def skin_shader(
    layer: LayerLink,
    weather: Weather,
    stay_dry: StayDry,
    scatter: Annotated[Distance, Port("How far red light spreads under the skin", 0, None, 0.004)],
    sheen: Annotated[Share, Port("The oily shine of dry skin", 0, 1, 0.4)],
    beads: Annotated[Checkbox, Port("Drops of rain and sweat", default=True)],
    sweat: Annotated[Share, Port("Beads in any weather", 0, 1)],
    bead_spacing: Annotated[Distance, Port("The largest bead is this wide", 1e-6, None, 0.005)],
    rest_position: Annotated[
        Vector, LINK_ONLY, Port("Pins the beads to the skin. Object space, if nothing is linked")
    ],
) -> Shader:
    """Finishes skin: light under it, a sheen on it, and beads that move with it."""

    def rained_on(dry: Layer) -> Layer:
        # The weather's own drops lie in world space, and would slide over a moving body.
        weather = weathering(stay_dry, _SKIN_POROSITY, 0.0, dry.wetness)
        return _wet(dry, _without_pools(weather, drops=0.0, drop_slope=0.0))

    wet = unbundled(Layer, changed(weather, layer, rained_on))
    damp, bare = maximum(wet.wetness, sweat), 1 - wet.snow
    place = linked_or(rest_position, Node("ShaderNodeTexCoord").vector("Object"))
    height = _bead_height(place, bead_spacing, damp)

    cover = when(beads, beads, lambda one: one * saturate(height / _BEAD_EDGE_HEIGHT) * bare)

    def domed(flat: Vector) -> Vector:
        inputs = {"Height": height, "Distance": bead_spacing * _BEAD_BUMP}
        return mix(flat, Node("ShaderNodeBump", named=inputs).vector(), cover)

    water_normal = when(beads, wet.normal, domed)
    # A bead is a lens: the skin under it is lit on the side away from the light.
    under = wet.normal + _BEAD_LENSING * (wet.normal - water_normal)
    rim = when(beads, beads, lambda one: one * cover * (1 - dot(water_normal, wet.normal)))
    skin = wet._replace(normal=under, color=wet.color * saturate(1 - _BEAD_RIM_DARKENING * rim))
    inputs = {
        "Subsurface Weight": 1 - cover,
        "Subsurface Radius": _SKIN_SCATTER,
        "Subsurface Scale": scatter,
        "Coat Weight": maximum(mix(sheen, 1.0, damp) * bare, cover) * saturate(wet.reflection),
        "Coat Roughness": mix(wet.roughness * lerp(*_OIL_ROUGHNESS, damp), _BEAD_ROUGHNESS, cover),
        "Coat IOR": lerp(_OIL_IOR, _BEAD_IOR, cover),
        "Coat Normal": water_normal,
    }
    return _finished(_principled(skin, inputs), skin)
