"""The stars and the Milky Way."""

import math
from typing import Annotated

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

_GALACTIC_POLE = (192.8595, 27.1283)
_GALACTIC_CENTRE = (266.4051, -28.9362)
_MAGELLANIC_CLOUDS = (((80.9, -69.8), 2.6), ((13.2, -72.8), 1.4))
_ZERO_MAGNITUDE_PEAK, _FAINT_PEAK = 36.0, 0.9
_FAINT_CELLS = 90.0  # in a radian
_REFERENCE_RADIUS = 6e-4  # a star's width at 1280 pixels behind a 28 mm lens


def _toward(place: tuple[float, float]) -> tuple[float, float, float]:
    x, y, z = unit_vector(*place).tolist()
    return (x, y, z)


def _bell(value: Float, centre: Scalar, width: Scalar) -> Float:
    deviation = (value - centre) / width
    return exp(deviation * deviation * -1.0)


@node_group("Stars")
def stars(view: Equatorial) -> Color:
    """Each star is a spot a little over a pixel wide, so it holds steady as it moves."""
    at = vector(atan2(view.y, view.x) / math.tau + 0.5, asin(view.z) / math.pi + 0.5, 0)
    texel = look_up(table_image("Stars", star_map), at, "Closest")
    amplitude, radius = length(texel.vector()), number("sky.star_radius")
    width = radius * (amplitude * 0.55 + 1.0)  # bright stars look larger
    spot = _bell(length(view - normalize(texel.vector())), 0, width)
    peak = amplitude**1.3 * _ZERO_MAGNITUDE_PEAK * (_REFERENCE_RADIUS / maximum(radius, 4e-4))
    warmth = texel.float("Alpha")
    white = mix((0.6, 0.8, 1.5), (0.92, 0.98, 1.15), warmth * 2.5)
    return mix(white, (1.6, 0.85, 0.4), warmth * 1.7 - 0.7) * (spot * peak)


@node_group("Faint Stars")
def faint_stars(view: Equatorial, crowding: Float) -> Float:
    """Those past the catalogue's limit, which a camera sees. They are scattered at random."""
    cell = vector_math("FLOOR", view * _FAINT_CELLS).vector()
    luck = Node("ShaderNodeTexWhiteNoise", cell)
    place = normalize(luck.vector("Color") * 0.5 + (cell + 0.25))
    radius = number("sky.star_radius")
    peak = luck.float() ** 5 * _FAINT_PEAK * (_REFERENCE_RADIUS / maximum(radius, 4e-4)) ** 1.6
    return _bell(length(view - place), 0, radius) * peak * (crowding * 1.6 + 0.6)


@node_group("Milky Way")
def milky_way(view: Equatorial) -> Color:
    """The band, its bulge in Sagittarius, the Great Rift and the Magellanic Clouds."""
    pole, centre = _toward(_GALACTIC_POLE), _toward(_GALACTIC_CENTRE)
    latitude = asin(dot(view, pole)) * (180 / math.pi)
    longitude = atan2(dot(view, cross(pole, centre)), dot(view, centre)) * (180 / math.pi)
    inner = _bell(longitude, 0, 75)
    band = (inner * 0.75 + 0.3) * _bell(latitude, 0, inner * 2.5 + 6.5)
    band += 0.22 * _bell(latitude, 0, 19) + 0.55 * _bell(longitude, 74, 11) * _bell(latitude, 2, 5)
    bulge = 1.3 * _bell(longitude, 1, 13) * _bell(latitude, -2, 9)
    tiles = vector(longitude, latitude, 0) / 180
    clumps, wisps = (
        pattern(tiles * 2, "fractal"),
        pattern(tiles * (1.0, 1.6, 0.0) + 0.37, "fractal"),
    )
    rift = _bell(wisps * 1.5 + latitude, 2.5 * _bell(longitude, 20, 22), 2.4)
    dust = saturate(
        rift * (_bell(longitude, 15, 55) * 0.6 + 0.2) + 0.5 * smoothstep(0.2, 1.8, wisps)
    )
    glow = mix((0.8, 0.95, 1.35), (0.9, 1.0, 1.1), inner) * band + bulge * (1.2, 1.0, 0.72)
    glow = glow * (1 - 0.9 * dust)
    for place, radius_deg in _MAGELLANIC_CLOUDS:
        glow += _bell(length(view - _toward(place)), 0, math.radians(radius_deg)) * (0.8, 0.9, 1.1)
    return glow * maximum(clumps * 0.3 + 1.0, 0.2)


@node_group("Night Sky")
def night_sky(view: Direction) -> Color:
    """Stars and Milky Way, turned about the pole and dimmed toward the horizon."""
    equinox, pole = triple("sky.equinox"), triple("sky.pole")
    fixed = normalize(vector(dot(view, equinox), dot(view, cross(pole, equinox)), dot(view, pole)))
    band = milky_way(fixed)
    points = stars(fixed) + faint_stars(fixed, band.y)
    light = points * triple("sky.stars") + band * (number("sky.milky_way") * 4.6)
    return light * exp(-0.2 / (maximum(view.z, 0) + 0.025))
