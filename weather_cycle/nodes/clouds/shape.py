"""The shape of the low clouds, as an approximate distance. Lengths are in cloud units."""

from typing import Annotated, NamedTuple

from ...core.clouds import (
    FOOTPRINT_DEVIATION,
    FOOTPRINT_FREQUENCY,
    FOOTPRINT_LACUNARITY,
    FOOTPRINT_LEAN,
    FOOTPRINT_ROUGHNESS,
    TAPER_CURVE,
)
from ..builder import (
    Float,
    Node,
    Port,
    Scalar,
    Vector,
    dot,
    length,
    madd,
    maximum,
    mix,
    node_group,
    normalize,
    scalar_math,
    smoothstep,
    sqrt,
    vector,
)
from ..channels import number, triple

Point = Annotated[Vector, Port("In the drifting field; Z is the height above the cloud base")]
Threshold = Annotated[Float, Port("The footprint's level at the clouds' edge")]
Octaves = Annotated[Float, Port("Octaves of billows beyond the first", 0, 8)]

EARTH_KM = 6371.0
_SLOPE = 0.33  # distance for each deviation of the footprint
_BILLOW_FREQUENCY = 1.7
_BILLOW_ROUGHNESS = 0.56
_BILLOW_LACUNARITY = 2.37
_RIDGE_MEAN = 0.655


class Path(NamedTuple):
    """A ray's way through the layer."""

    entry: Vector
    heading: Vector
    span: Float
    approach: Float  # the distance to the entry
    threshold: Float


class Probe(NamedTuple):
    distance: Float  # negative inside a cloud
    billow: Float  # -0.5 on a lobe, 0.5 in a crease
    inside: Float  # how far within the outline, whatever the height


def reach(rise: Float, height: Scalar, radius: Scalar) -> Float:
    """The distance to a height above the round Earth, along a ray whose Z is `rise`."""
    along, twice = rise * radius, 2 * radius * height
    return twice / (sqrt(madd(along, along, twice)) + along)


@node_group("Cloud Path")
def cloud_path(start_km: Vector, direction: Vector) -> Path:
    """Where a ray from a place near the site enters the layer, and how far it runs in it."""
    size, depth = number("clouds.size_km"), number("clouds.depth")
    start, rise = start_km / size, maximum(direction.z, 0.002)
    clearance = maximum(number("clouds.base") - start.z, 0.1)
    approach = reach(rise, clearance, EARTH_KM / size)
    span = reach(rise, clearance + depth, EARTH_KM / size) - approach
    level = direction * (1.0, 1.0, 0.0)
    from_site = madd(level, approach, start * (1.0, 1.0, 0.0))

    remote = smoothstep(2.8, 7.0, length(from_site) / number("clouds.base"))
    threshold = mix(number("clouds.threshold_overhead"), number("clouds.threshold"), remote)
    from_eye = normalize(
        from_site + vector(0, 0, number("clouds.base")) - triple("sky.eye_km") / size
    )
    parting = smoothstep(0.86, 0.997, dot(from_eye, triple("sky.key_direction")))
    threshold = madd(parting * parting * number("keep_sun_clear"), 4.5 - threshold, threshold)
    heading = level + vector(0, 0, depth / span)
    return Path(from_site + triple("clouds.origin"), heading, span, approach, threshold)


def _outline(point: Vector, threshold: Float, detail: float) -> tuple[Float, Float]:
    """The distance to a smooth dome over the footprint, and the same at the base."""
    at = madd(point, (1.0, 1.0, FOOTPRINT_LEAN), vector(0, 0, number("clouds.renewal")))
    inputs = (at, FOOTPRINT_FREQUENCY, detail, FOOTPRINT_ROUGHNESS, FOOTPRINT_LACUNARITY)
    footprint = Node("ShaderNodeTexNoise", *inputs, normalize=False).float()
    at_base = madd(footprint, -_SLOPE / FOOTPRINT_DEVIATION, threshold * _SLOPE)
    depth, shrink = number("clouds.depth"), number("clouds.taper") * _SLOPE
    narrowing = madd(
        point.z, shrink * TAPER_CURVE / (depth * depth), shrink * (1 - TAPER_CURVE) / depth
    )
    return madd(point.z, narrowing, at_base), at_base


def _floor(point: Vector) -> Float:
    return madd(point.z, -2.5, number("clouds.relief") * 1.25)


@node_group("Cloud Outline")
def cloud_outline(point: Point, threshold: Threshold) -> Float:
    """The distance to the clouds without their billows."""
    return maximum(_outline(point, threshold, 1.0)[0], _floor(point))


@node_group("Cloud Distance")
def cloud_distance(point: Point, threshold: Threshold, octaves: Octaves) -> Probe:
    """Ridged noise, pushed into the outline, leaves round lobes with creases between them."""
    dome, at_base = _outline(point, threshold, 2.0)
    at = point - vector(0, 0, number("clouds.boil"))
    inputs = (at, _BILLOW_FREQUENCY, octaves, _BILLOW_ROUGHNESS, _BILLOW_LACUNARITY, 1.0, 9.0)
    ridges = Node("ShaderNodeTexNoise", *inputs, noise_type="RIDGED_MULTIFRACTAL", normalize=False)
    gain = 0.62 * _RIDGE_MEAN / (1 - _BILLOW_ROUGHNESS)
    less_mean = madd(
        scalar_math("POWER", _BILLOW_ROUGHNESS, octaves), gain * _BILLOW_ROUGHNESS, -gain
    )
    billow = madd(ridges.float(), 0.62, less_mean)
    sides = madd(billow, number("clouds.lobes"), dome)
    floor = madd(billow, number("clouds.relief") * 2.5, _floor(point))
    return Probe(maximum(sides, floor), billow, -at_base)
