"""The stars and the Milky Way."""

import math
from typing import Annotated, NamedTuple

from ...core.sky.stars import star_map, unit_vector
from ..blender.channels import number, triple
from ..blender.images import look_up, pattern, table_image
from ..builder import (
    Color,
    Float,
    Node,
    Port,
    Scalar,
    Vector,
    asin,
    atan2,
    compiled_apart,
    cross,
    dot,
    exp,
    length,
    maximum,
    mix,
    node_group,
    normalize,
    saturate,
    smoothstep,
    vector,
    vector_math,
)
from .clear import Direction

Equatorial = Annotated[Vector, Port("A unit vector on the equator and equinox of J2000")]


def _toward(place_deg: tuple[float, float]) -> tuple[float, float, float]:
    """From right ascension and declination."""
    x, y, z = unit_vector(*place_deg).tolist()
    return (x, y, z)


def _bell(value: Float, centre: Scalar, width: Scalar) -> Float:
    deviation = (value - centre) / width
    return exp(-(deviation * deviation))


_ZERO_MAGNITUDE_PEAK, _STAR_CONTRAST = 36.0, 1.3
_BRIGHT_STAR_SWELLING = 0.55  # bright stars look larger
_BLUE_STAR, _WHITE_STAR, _RED_STAR = (0.6, 0.8, 1.5), (0.92, 0.98, 1.15), (1.6, 0.85, 0.4)
_WHITE_AT_WARMTH, _REDDENING_PER_WARMTH = 0.4, 1.7


@node_group("Star Light")
def star_light(away_rad: Float, amplitude: Float, warmth: Float) -> Color:
    """One star's spot."""
    width = number("sky.star_radius") * (1 + _BRIGHT_STAR_SWELLING * amplitude)
    peak = _ZERO_MAGNITUDE_PEAK * amplitude**_STAR_CONTRAST
    whiteness, redness = warmth / _WHITE_AT_WARMTH, 1 - _REDDENING_PER_WARMTH * (1 - warmth)
    color = mix(mix(_BLUE_STAR, _WHITE_STAR, whiteness), _RED_STAR, redness)
    return color * (_bell(away_rad, 0, width) * peak)


@node_group("Stars")
def stars(view: Equatorial) -> Color:
    """Each star is a spot a little over a pixel wide, so it holds steady as it moves."""
    at = vector(0.5 + atan2(view.y, view.x) / math.tau, 0.5 + asin(view.z) / math.pi, 0)
    texel = look_up(table_image("Stars", star_map), at, "Closest")
    away = length(view - normalize(texel.vector()))
    return star_light(away, length(texel.vector()), texel.float("Alpha"))


_FAINT_CELLS_PER_RADIAN = 90.0
_FAINT_MARGIN_CELLS = 0.25  # so that no spot is cut by the side of its cell
_FAINT_PEAK, _FAINT_RARITY_POWER = 0.9, 5
_FAINT_IN_OPEN_SKY, _FAINT_PER_CROWDING = 0.6, 1.6


@node_group("Faint Stars")
def faint_stars(view: Equatorial, crowding: Float) -> Float:
    """Those past the catalogue's limit, which a camera sees. They are scattered at random."""
    cell = vector_math("FLOOR", view * _FAINT_CELLS_PER_RADIAN).vector()
    random = Node("ShaderNodeTexWhiteNoise", cell)
    place = cell + _FAINT_MARGIN_CELLS + (1 - 2 * _FAINT_MARGIN_CELLS) * random.vector("Color")
    radius = number("sky.star_radius")
    spot = _bell(length(view - normalize(place)), 0, radius)
    brightness = _FAINT_PEAK * random.float() ** _FAINT_RARITY_POWER
    return spot * brightness * (_FAINT_IN_OPEN_SKY + _FAINT_PER_CROWDING * crowding)


class _Patch(NamedTuple):
    """A glow in galactic coordinates, each as a centre and a width."""

    brightness: float
    longitude_deg: tuple[float, float]
    latitude_deg: tuple[float, float]

    def at(self, longitude: Float, latitude: Float) -> Float:
        along = _bell(longitude, *self.longitude_deg)
        return self.brightness * along * _bell(latitude, *self.latitude_deg)


_GALACTIC_POLE_DEG, _GALACTIC_CENTRE_DEG = (192.8595, 27.1283), (266.4051, -28.9362)

# The band is brighter, wider and warmer toward the inner galaxy.
_INNER_GALAXY_WIDTH_DEG = 75
_BAND_BRIGHTNESS, _INNER_BRIGHTENING = 0.3, 0.75
_BAND_WIDTH_DEG, _INNER_WIDENING_DEG = 6.5, 2.5
_OUTER_COLOR, _INNER_COLOR = (0.8, 0.95, 1.35), (0.9, 1.0, 1.1)
_SKIRT_BRIGHTNESS, _SKIRT_WIDTH_DEG = 0.22, 19
_CYGNUS_CLOUD = _Patch(0.55, longitude_deg=(74, 11), latitude_deg=(2, 5))
_BULGE, _BULGE_COLOR = _Patch(1.3, longitude_deg=(1, 13), latitude_deg=(-2, 9)), (1.2, 1.0, 0.72)
_MAGELLANIC_CLOUDS_DEG = (((80.9, -69.8), 2.6), ((13.2, -72.8), 1.4))  # place and radius
_MAGELLANIC_COLOR = (0.8, 0.9, 1.1)
_CLUMP_TILE_DEG, _CLUMP_CONTRAST, _DIMMEST_CLUMP = 90, 0.3, 0.2

# The Great Rift arches north of the plane. Longitudes are a centre and a width.
_RIFT_WIDTH_DEG, _RIFT_RAGGEDNESS_DEG = 2.4, 1.5
_RIFT_ARCH_DEG, _RIFT_ARCH_LONGITUDE_DEG = 2.5, (20, 22)
_RIFT_DUST, _RIFT_EXTRA_DUST, _RIFT_EXTRA_LONGITUDE_DEG = 0.2, 0.6, (15, 55)
_WISP_TILES_PER_DEG, _WISP_SEED = (1 / 180, 1.6 / 180, 0.0), 0.37
_WISP_DUST, _WISP_EDGE = 0.5, (0.2, 1.8)
_DUST_OPACITY = 0.9


def _dust(longitude: Float, latitude: Float) -> Float:
    wisps = pattern(vector(longitude, latitude, 0) * _WISP_TILES_PER_DEG + _WISP_SEED, "fractal")
    arch = _RIFT_ARCH_DEG * _bell(longitude, *_RIFT_ARCH_LONGITUDE_DEG)
    rift = _bell(latitude + _RIFT_RAGGEDNESS_DEG * wisps, arch, _RIFT_WIDTH_DEG)
    thickness = _RIFT_DUST + _RIFT_EXTRA_DUST * _bell(longitude, *_RIFT_EXTRA_LONGITUDE_DEG)
    return saturate(rift * thickness + _WISP_DUST * smoothstep(*_WISP_EDGE, wisps))


@node_group("Milky Way")
def milky_way(view: Equatorial) -> Color:
    """The band, its bulge in Sagittarius, the Great Rift and the Magellanic Clouds."""
    pole, centre = _toward(_GALACTIC_POLE_DEG), _toward(_GALACTIC_CENTRE_DEG)
    latitude = asin(dot(view, pole)) * math.degrees(1)
    longitude = atan2(dot(view, cross(pole, centre)), dot(view, centre)) * math.degrees(1)
    inner = _bell(longitude, 0, _INNER_GALAXY_WIDTH_DEG)
    width_deg = _BAND_WIDTH_DEG + _INNER_WIDENING_DEG * inner
    band = (_BAND_BRIGHTNESS + _INNER_BRIGHTENING * inner) * _bell(latitude, 0, width_deg)
    skirt = _SKIRT_BRIGHTNESS * _bell(latitude, 0, _SKIRT_WIDTH_DEG)
    band += skirt + _CYGNUS_CLOUD.at(longitude, latitude)
    bulge = _BULGE_COLOR * _BULGE.at(longitude, latitude)
    glow = mix(_OUTER_COLOR, _INNER_COLOR, inner) * band + bulge
    glow *= 1 - _DUST_OPACITY * _dust(longitude, latitude)
    for place_deg, radius_deg in _MAGELLANIC_CLOUDS_DEG:
        away = length(view - _toward(place_deg))
        glow += _MAGELLANIC_COLOR * _bell(away, 0, math.radians(radius_deg))
    clumps = pattern(vector(longitude, latitude, 0) / _CLUMP_TILE_DEG, "fractal")
    return glow * maximum(1 + _CLUMP_CONTRAST * clumps, _DIMMEST_CLUMP)


_MILKY_WAY_GAIN = 4.6
_EXTINCTION_PER_AIR_MASS, _HORIZON_AIR_MASS = 0.2, 40


def equatorial(view: Vector) -> Vector:
    equinox, pole = triple("sky.equinox"), triple("sky.pole")
    return normalize(vector(dot(view, equinox), dot(view, cross(pole, equinox)), dot(view, pole)))


def extinction(view: Vector) -> Float:
    return exp(-_EXTINCTION_PER_AIR_MASS / (maximum(view.z, 0) + 1 / _HORIZON_AIR_MASS))


@node_group("Night Sky")
@compiled_apart
def night_sky(view: Direction) -> Color:
    """Stars and Milky Way, turned about the pole and dimmed toward the horizon."""
    fixed = equatorial(view)
    band = milky_way(fixed)
    points = stars(fixed) + faint_stars(fixed, band.y)
    light = points * triple("sky.stars") + band * (_MILKY_WAY_GAIN * number("sky.milky_way"))
    return light * extinction(view)
