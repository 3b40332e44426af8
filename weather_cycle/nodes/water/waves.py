"""What moves on open water. Nothing here pans at the wind's speed, so nothing can jump."""

import math
from typing import Annotated, NamedTuple

from ...core.patterns import DEVIATIONS
from ...core.water.patterns import water_patterns
from ..blender.channels import surface_number
from ..blender.images import look_up, table_image
from ..builder import (
    Float,
    Node,
    Port,
    Vector,
    dot,
    length,
    node_group,
    noise,
    rotate_z,
    saturate,
    sign,
    smoothstep,
    sqrt,
    vector,
)
from ..precipitation.shelter import sheltered
from ..surfaces.wet.ripples import rain_rings, wind_slant

# Each train's bearing in radians, its tile in metres and its speed in metres a second.
_TRAINS = ((0.3, 3.1, 0.42), (1.35, 4.3, 0.5), (2.4, 5.9, 0.6))
_SHARP_WITHIN_M = 25.0  # farther off, ripples are smaller than a pixel, and act as roughness


class Texel(NamedTuple):
    slope: Annotated[Vector, Port("With a deviation of 1 along X")]
    foam: Annotated[Float, Port("Spread evenly", 0, 1)]


class Waves(NamedTuple):
    slope: Annotated[Vector, Port("Subtract it from the normal")]
    roughness: Annotated[Float, Port("Stands in for ripples too small to see", 0, 1)]


def seconds() -> Float:
    return surface_number("rain.time_s")


def spate() -> Float:
    """Run-off: it builds in a long rain, and outlasts it."""
    return surface_number("state.puddles")


@node_group("Water Pattern")
def water_pattern(tiles: Annotated[Vector, Port("The pattern repeats at whole numbers")]) -> Texel:
    """Ripples that run along X, and foam."""
    image = table_image("Water", water_patterns, precise=False)
    texel = look_up(image, tiles, extension="REPEAT").vector()
    return Texel((texel - 0.5) * (DEVIATIONS, DEVIATIONS, 0.0), texel.z)


def _train(place: Vector, bearing: float, tile_m: float, speed_m_s: float) -> Vector:
    """It runs with the wind along a fixed line, and turns round only while it has no height."""
    push = dot(wind_slant(), (math.cos(bearing), math.sin(bearing), 0.0))
    moved = seconds() * sign(push) * (-speed_m_s, 0.0, 0.0) + rotate_z(place, -bearing)
    return rotate_z(water_pattern(moved * (1 / tile_m)).slope, bearing) * push


@node_group("Waves")
def waves(
    unit_m: Annotated[Float, Port("Metres in one of the scene's units", 0, None, 1)],
    height: Annotated[Float, Port("Multiplies the wind's waves", 0, 4, 1)],
) -> Waves:
    """Wind ruffles the water in patches, and rain rings it where nothing is overhead."""
    position = Node("ShaderNodeNewGeometry").vector("Position")
    place, wind = position * unit_m, length(wind_slant())
    patch = noise(seconds() * (0.0, 0.0, 0.8) + place * (1.0, 1.0, 0.0), 0.22, 1.0)
    ruffled = smoothstep(0.4, 0.62, saturate(wind * 0.7) * 0.3 + (patch - 0.14))
    steepness = (ruffled * 0.05 + 0.012) * height / sqrt((wind * wind + 0.3) ** 0.6)
    first, *others = (_train(place, *train) for train in _TRAINS)
    drift = vector(place.x * 0.09, seconds() * 0.011 + place.y * 0.09, 0)
    swell = water_pattern(patch * (0.05, 0.0, 0.0) + drift).slope * (height * 0.004)

    wet = 1 - sheltered(position, wind_slant())
    distance_m = Node("ShaderNodeCameraData").float("View Distance") * unit_m
    sharp = 1 / (distance_m / _SHARP_WITHIN_M + 1.0)
    slope = sum(others, first) * (steepness * sqrt(sharp)) + swell
    blur = surface_number("state.rain") * wet * 0.035 + steepness * wind * 0.5
    rings = rain_rings(place * 0.6) * (wet * sharp * 1.7)
    return Waves(slope + rings, sqrt(blur * (1.1 - sharp) + 0.0004))
