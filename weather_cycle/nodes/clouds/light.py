"""The light of the low clouds, worked out once for each ray."""

import math
from typing import Annotated, NamedTuple

from ...core.patterns import FOOTPRINT_TILE
from ..blender.channels import number, triple
from ..builder import (
    Color,
    Float,
    Port,
    Scalar,
    Vector,
    blend,
    dot,
    exp,
    gated,
    maximum,
    minimum,
    mix,
    node_group,
    repeat,
    saturate,
    scalar_math,
    smoothstep,
    target_engine,
    vector,
)
from ..sky.clear import Direction, beam, vivid
from .shape import EARTH_KM, Height, Inset, Octaves, Point, cloud_distance, cloud_outline

# Toward the light, each tap stands for a longer stretch than the last.
_TAPS, _FIRST_TAP, _TAP_GROWTH = 4, 0.075, 2.9


class Depths(NamedTuple):
    toward_light: Annotated[Float, Port("Optical depth toward the sun or moon", 0)]
    roof: Annotated[Float, Port("How much cloud lies overhead, in cloud units", 0)]
    billow: Annotated[Float, Port("Negative on a lobe, positive in a crease")]


def phase(cosine: Float, g: float, weight: float = 1.0) -> Float:
    """Henyey-Greenstein."""
    return (cosine * (-2 * g) + (1 + g * g)) ** -1.5 * (weight * (1 - g * g) / (4 * math.pi))


def key_light_at(view: Vector, distance_km: Float, height_km: Scalar) -> Vector:
    """The Earth curves, so far clouds toward a set sun still see it."""
    key = triple("sky.key_direction")
    sine = dot(view, key) * (distance_km / EARTH_KM) + (key.z + 0.01)
    risen = smoothstep(-0.02, 0.005, key.z)  # or a set sun paints candy pink
    return vivid(beam(sine, height_km), risen) * triple("sky.key_light")


def _setting() -> Float:
    return 1 - smoothstep(0.0, 0.09, triple("sky.key_direction").z)


@node_group("Cloud Depths")
def cloud_depths(point: Point, height: Height, inset: Inset, octaves: Octaves) -> Depths:
    """How much cloud lies between a point and the light, and above it."""
    density, key = number("clouds.density"), triple("sky.key_direction")
    # Ragged bases catch a setting sun that these few taps would miss, so the taps dip with it.
    key = key - vector(0, 0, 0.11 * _setting())
    here = cloud_distance(point, height, inset, octaves)

    def tap(index: Scalar, depth: Scalar, outline_only: bool = False) -> list[Float]:
        stretch = scalar_math("POWER", _TAP_GROWTH, index) * _FIRST_TAP
        middle = (stretch - _FIRST_TAP) / (_TAP_GROWTH - 1) + stretch * 0.5
        at = (key * (middle / FOOTPRINT_TILE) + point, key.z * middle + height, inset)
        detail = octaves - index * 2.5
        distance = (
            cloud_outline(*at) if outline_only else cloud_distance(*at, maximum(detail, 0)).distance
        )
        filled = saturate(distance * (-1 / (stretch * 0.6 + 0.08)) + 0.15)
        return [filled * (density * stretch) + depth]

    depth = maximum(-here.distance, 0) * density * 0.1
    if target_engine() == "EEVEE":  # one copy to compile
        (depth,) = repeat(_TAPS, [depth], tap)
    else:
        for index in range(_TAPS):
            (depth,) = tap(index, depth, outline_only=index >= 2)
    top = maximum(here.inside - here.billow * number("clouds.lobes"), 0) * number("clouds.depth")
    return Depths(depth, maximum(top - height, 0), here.billow)


@node_group("Cloud Radiance")
def cloud_radiance(
    view: Direction,
    distance_km: Float,
    height: Height,
    toward_light: Float,
    roof: Float,
    billow: Float,
) -> Color:
    """Direct light, light scattered many times, and the light of the sky and the ground."""
    closed, storm = number("clouds.closed"), number("clouds.storm")
    cosine = dot(view, triple("sky.key_direction"))
    above = roof * number("clouds.density")
    open_air = 1.0 - billow * 0.75
    # Only what is thin glows at sunset; thick bases stay in their own shade.
    toward_light = above * (0.3 * _setting()) + toward_light
    once = (phase(cosine, 0.85, 0.9) + 0.033) * exp(toward_light * -0.5)
    few = (phase(cosine, 0.45, 0.42) + 0.15) * exp(toward_light * -0.2)
    many = 0.1 / ((above * mix(0.8, 0.35, _setting()) + toward_light) * 0.085 + 1.0)
    key = key_light_at(
        view, distance_km, (number("clouds.base") + height) * number("clouds.size_km")
    )
    sky = triple("sky.ambient") * (0.32 + 0.7 / (above * 0.1 + 1.0))
    ambient = (sky + triple("sky.ground") * 0.3) * (1.0 - billow * 0.3)
    grazing = mix(1.0, 0.42, _setting())  # a level base turns little of itself to a setting sun
    separate = key * grazing * ((few + many) * open_air + once) + ambient

    # Light comes down through a deck, so its thin parts and its hollows are the bright ones.
    thinness = 1 - roof / (number("clouds.depth") * 1.0)
    lift = billow * mix(0.25, 1.15, storm) + thinness * mix(0.5, 1.4, storm)
    gradient = view.z * mix(0.5, -0.05, storm) + mix(0.78, 0.55, storm)
    halo = phase(cosine, 0.55) * (triple("sky.key_direction").z * 0.7) + 0.95
    deck = triple("sky.deck") * (exp(minimum(lift, 1.3)) * gradient * halo)
    aside = 31.0 - dot(view, triple("flash.direction")) * 30.0
    flash = gated(exp(minimum(lift, 1.3) * 1.5) / aside**1.3, triple("flash.glow"))
    return blend(separate, deck, closed * closed) + flash
