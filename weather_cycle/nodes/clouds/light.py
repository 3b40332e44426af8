"""The light of the low clouds, worked out once for each ray."""

import math
from typing import NamedTuple

from ..builder import Color, Float, Vector, clamp, dot, exp, madd, maximum, minimum, mix, node_group
from ..channels import number, triple
from ..sky.air import Direction, beam
from .shape import EARTH_KM, Octaves, Point, Threshold, cloud_distance, cloud_outline

# How far toward the light each tap's stretch ends, and its octaves: None is the bare outline.
_TAPS = ((0.05, 9), (0.15, 2), (0.38, 1), (0.9, None), (2.4, None))


class Depths(NamedTuple):
    toward_light: Float
    above: Float
    billow: Float


def phase(cosine: Float, g: float) -> Float:
    """Henyey-Greenstein."""
    return madd(cosine, -2 * g, 1 + g * g) ** -1.5 * ((1 - g * g) / (4 * math.pi))


def key_light_at(view: Vector, distance_km: Float, height_km: Float) -> Vector:
    """The Earth curves, so far clouds toward a set sun still see it."""
    key = triple("sky.key_direction")
    tilt = dot(view, key) * distance_km / EARTH_KM
    return beam(key.z + tilt + 0.008, height_km) * triple("sky.key_light")


@node_group("Cloud Depths")
def cloud_depths(point: Point, threshold: Threshold, octaves: Octaves) -> Depths:
    """Optical depths from a point inside a cloud, toward the light and straight up."""
    density, key = number("clouds.density"), triple("sky.key_direction")
    depth: Float | float = 0.0
    start = 0.0
    for end, most_octaves in _TAPS:
        at = madd(key, (start + end) / 2, point)
        if most_octaves is None:
            distance = cloud_outline(at, threshold)
        else:
            distance = cloud_distance(at, threshold, minimum(octaves, most_octaves)).distance
        filled = clamp(distance, -1 / ((end - start) * 0.6 + 0.08), 0.15)
        depth, start = madd(filled, density * (end - start), depth), end
    here = cloud_distance(point, threshold, octaves)
    roof = maximum(here.inside - here.billow * number("clouds.lobes"), 0) * 0.8
    above = maximum(roof * number("clouds.depth") - point.z * 0.8, 0) * density
    return Depths(madd(depth, 1.0, 0.0), above, here.billow)


@node_group("Cloud Radiance")
def cloud_radiance(
    view: Direction,
    distance_km: Float,
    height: Float,
    toward_light: Float,
    above: Float,
    billow: Float,
) -> Color:
    """Direct light, light scattered many times, and the light of the sky and the ground."""
    closed, size = number("clouds.closed"), number("clouds.size_km")
    cosine = dot(view, triple("sky.key_direction"))
    open_air = madd(billow, -0.8, 0.97)
    once = madd(phase(cosine, 0.8), 0.55, phase(cosine, -0.2) * 0.45) * exp(toward_light * -0.7)
    few = phase(cosine, 0.45) * exp(toward_light * -0.2) * 0.55
    many = (exp(toward_light * -0.16) * 0.12 + 0.075 / madd(toward_light, 0.16, 1.0)) * open_air
    key = key_light_at(view, distance_km, (number("clouds.base") + height) * size)
    sky = triple("sky.ambient") * madd(1 / madd(above, 0.12, 1.0), 0.85, 0.25)
    ground = triple("sky.ground") * madd(height / number("clouds.depth"), -0.3, 0.5)
    separate = madd(key, once + few + many, (sky + ground) * madd(open_air, 0.5, 0.5))

    # Under a deck, light comes through from above: thin parts are bright, and the zenith most.
    typical = number("clouds.density") * number("clouds.depth") * 0.9
    thinness = (typical * 1.25) / madd(typical, 0.25, above)
    deck = triple("sky.deck") * (
        minimum(thinness, 2.5) * madd(view.z, 0.5, 0.62) * madd(billow, 0.5, 1.0)
    )
    return mix(separate, deck, closed * closed)
