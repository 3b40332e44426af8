"""The shape of the low clouds, as an approximate distance.

Lengths are in cloud units, except that points are in tiles of the footprint. This runs a dozen
times for each ray, so it is written for few nodes: Cycles folds whatever a frame holds constant.
"""

from typing import Annotated, NamedTuple

from ...core.clouds.uniforms import TAPER_CURVE
from ...core.patterns import DEVIATIONS, FOOTPRINT_TILE
from ..blender.channels import number, triple
from ..blender.images import footprint_texels
from ..builder import (
    Float,
    Node,
    Port,
    Scalar,
    Vector,
    dot,
    length,
    maximum,
    mix,
    node_group,
    normalize,
    scalar_math,
    smoothstep,
    sqrt,
    vector,
)

Point = Annotated[Vector, Port("A place in the drifting field, in tiles")]
Height = Annotated[Float, Port("Above the cloud base, in cloud units")]
Inset = Annotated[Float, Port("Shrinks the clouds' outline, which sets the cover")]
Octaves = Annotated[Float, Port("Octaves of billows beyond the first", 0, 8)]

EARTH_KM = 6371.0
_SLOPE = 0.36  # distance for each deviation of the footprint
_BILLOW_FREQUENCY = 1.65
_BILLOW_ROUGHNESS = 0.62
_BILLOW_LACUNARITY = 2.37
_BILLOW_GAIN = 0.62
_RIDGES_MEAN = 0.655 * (1 - _BILLOW_ROUGHNESS**5) / (1 - _BILLOW_ROUGHNESS)  # of five octaves
_FLOOR_SLOPE = 2.5


class Path(NamedTuple):
    """A ray's way through the layer."""

    entry: Point
    heading: Vector  # tiles for each unit of height
    climb: Float  # height for each unit of length
    approach: Float  # the distance to the entry
    inset: Inset


class Probe(NamedTuple):
    distance: Float  # negative inside a cloud
    billow: Float  # about -0.25 on a lobe and 0.25 in a crease
    inside: Float  # how far within the outline at the base


def reach(rise: Float, height: Scalar, radius: Scalar) -> Float:
    """The distance to a height above the round Earth, along a ray whose Z is `rise`."""
    along, twice = rise * radius, 2 * radius * height
    return twice / (sqrt(along * along + twice) + along)


@node_group("Cloud Path")
def cloud_path(start_km: Vector, direction: Vector) -> Path:
    """Where a ray from a place near the site enters the layer, and how it runs in it."""
    size, base, depth = (number(f"clouds.{name}") for name in ("size_km", "base", "depth"))
    start, rise = start_km / size, maximum(direction.z, 0.002)
    clearance = maximum(base - start.z, 0.1)
    approach = reach(rise, clearance, EARTH_KM / size)
    climb = depth / (reach(rise, clearance + depth, EARTH_KM / size) - approach)
    level = direction * (1.0, 1.0, 0.0)
    from_site = level * approach + start * (1.0, 1.0, 0.0)

    # Over the whole lower sky: a quicker change would smear the clouds sideways.
    remote = 1 - base * 2.9 / length(from_site)
    threshold = mix(number("clouds.threshold_overhead"), number("clouds.threshold"), remote)
    from_eye = normalize(from_site + (vector(0, 0, base) - triple("sky.eye_km") / size))
    parting = smoothstep(0.8, 0.998, dot(from_eye, triple("sky.key_direction"))) ** 3
    threshold = mix(threshold, 5.0, parting * number("look.keep_sun_clear"))

    # The footprint's mean and the billows' mean are taken out here, once for the whole ray.
    texel_mean = dot(triple("clouds.blend"), (0.5, 0.5, 0.5)) * (DEVIATIONS * _SLOPE)
    inset = threshold * _SLOPE + (texel_mean - _lobes() * _RIDGES_MEAN)
    origin = (triple("clouds.origin") - vector(0, 0, number("clouds.boil"))) / FOOTPRINT_TILE
    entry = from_site / FOOTPRINT_TILE + origin
    heading = level * ((1 / FOOTPRINT_TILE) / climb) + (0.0, 0.0, 1 / FOOTPRINT_TILE)
    return Path(entry, heading, climb, approach, inset)


def _lobes() -> Float:
    return number("clouds.lobes") * _BILLOW_GAIN


def _outline(point: Vector, inset: Float) -> Float:
    return dot(footprint_texels(point), triple("clouds.blend") * (-DEVIATIONS * _SLOPE)) + inset


def _dome(outline: Float, height: Float) -> Float:
    """The outline shrinks with height, slowly and then fast."""
    depth, shrink = number("clouds.depth"), number("clouds.taper") * _SLOPE
    rate = height * (shrink * TAPER_CURVE / (depth * depth)) + shrink * (1 - TAPER_CURVE) / depth
    return height * rate + outline


def _ridges(point: Vector, octaves: Scalar) -> Float:
    """Pushed into a surface, ridged noise leaves round lobes with creases between them."""
    inputs = (
        point,
        _BILLOW_FREQUENCY * FOOTPRINT_TILE,
        octaves,
        _BILLOW_ROUGHNESS,
        _BILLOW_LACUNARITY,
    )
    settings = {"noise_type": "RIDGED_MULTIFRACTAL", "normalize": False}
    return Node("ShaderNodeTexNoise", *inputs, 1.0, 9.0, **settings).float()


def _carve(dome: Float, height: Float, ridges: Scalar) -> Float:
    relief = number("clouds.relief") * _FLOOR_SLOPE
    floor = relief * (0.5 - _BILLOW_GAIN * _RIDGES_MEAN) - height * _FLOOR_SLOPE
    return maximum(ridges * _lobes() + dome, ridges * (relief * _BILLOW_GAIN) + floor)


def _missing_octaves(octaves: Scalar) -> Float:
    """The mean of the octaves left out, which keeps the clouds' size at any level of detail."""
    gain = 0.655 / (1 - _BILLOW_ROUGHNESS)
    kept = scalar_math("POWER", _BILLOW_ROUGHNESS, octaves)
    return kept * (gain * _BILLOW_ROUGHNESS) + (_RIDGES_MEAN - gain)


@node_group("Cloud Outline")
def cloud_outline(point: Point, height: Height, inset: Inset) -> Float:
    """The distance to the clouds without their billows."""
    return _carve(_dome(_outline(point, inset), height), height, _RIDGES_MEAN)


@node_group("Cloud Distance")
def cloud_distance(point: Point, height: Height, inset: Inset, octaves: Octaves) -> Probe:
    """The distance to the clouds. Far from any, one octave of billows is enough."""
    outline = _outline(point, inset)
    dome = _dome(outline, height)
    near = dome < _lobes() * -0.8
    coarse = _missing_octaves(0.0)
    ridges = _ridges(point, octaves * near) + (near * (_missing_octaves(octaves) - coarse) + coarse)
    billow = ridges * _BILLOW_GAIN + -_BILLOW_GAIN * _RIDGES_MEAN
    return Probe(_carve(dome, height, ridges), billow, _lobes() * -_RIDGES_MEAN - outline)
