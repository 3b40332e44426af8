"""What moves on open water. Nothing here pans at the wind's speed, so nothing can jump."""

import math
from typing import Annotated, NamedTuple

from ...core.patterns import DEVIATIONS
from ...core.water.patterns import water_patterns
from ..blender.channels import surface_number
from ..blender.images import look_up, table_image
from ..blender.loop import circling, closing, surface_clock
from ..builder import (
    Float,
    Node,
    Port,
    Scalar,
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


def scrolled(tiles_per_s: Scalar) -> Float:
    """How many tiles have gone by. In a loop, a whole number do."""
    time_s, lap_s = surface_clock()
    return closing(tiles_per_s, lap_s) * time_s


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
    passed = scrolled(speed_m_s / tile_m) * sign(push) * (-1.0, 0.0, 0.0)
    return (
        rotate_z(water_pattern(rotate_z(place, -bearing) / tile_m + passed).slope, bearing) * push
    )


# Cat's paws: patches of ripples, which cover more of the water as the wind rises.
_PATCH_CHANGE_M_S = 0.8
_PATCH_EDGE, _CALM_SHRINK = (0.4, 0.62), 0.14
_WIND_SPREAD, _SPREAD_RATE = 0.3, 0.7
_GLASSY_STEEPNESS, _RUFFLED_STEEPNESS = 0.012, 0.05
_LIGHT_AIR_SQUARED, _LEVELLING = 0.3, 0.6  # past light air, waves grow more slowly than the wind


def _steepness(patch: Float, wind: Float, height: Float) -> Float:
    """For each unit of the wind's slant."""
    spread = _WIND_SPREAD * saturate(_SPREAD_RATE * wind)
    ruffled = smoothstep(*_PATCH_EDGE, patch - _CALM_SHRINK + spread)
    levelling = sqrt((wind * wind + _LIGHT_AIR_SQUARED) ** _LEVELLING)
    return (_GLASSY_STEEPNESS + _RUFFLED_STEEPNESS * ruffled) * height / levelling


_SWELL_TILES_PER_M, _SWELL_TILES_PER_S = 0.09, 0.011
_SWELL_BEND_TILES = (0.05, 0.0, 0.0)
_SWELL_STEEPNESS = 0.004


def _swell(place: Vector, patch: Float, height: Float) -> Vector:
    """A slow heave, even in calm air."""
    along = scrolled(_SWELL_TILES_PER_S) + _SWELL_TILES_PER_M * place.y
    tiles = vector(_SWELL_TILES_PER_M * place.x, along, 0) + patch * _SWELL_BEND_TILES
    return water_pattern(tiles).slope * (_SWELL_STEEPNESS * height)


_RING_FINENESS, _RING_STEEPNESS = 0.6, 1.7  # against those on puddles
# Blurs add as squares of roughness.
_RAIN_BLUR, _WAVE_BLUR, _LEAST_BLUR = 0.035, 0.5, 0.0004
_NEAR_BLUR_SHARE = 0.1


@node_group("Waves")
def waves(
    unit_m: Annotated[Float, Port("Metres in one of the scene's units", 0, None, 1)],
    height: Annotated[Float, Port("Multiplies the wind's waves", 0, 4, 1)],
) -> Waves:
    """Wind ruffles the water in patches, and rain rings it where nothing is overhead."""
    position = Node("ShaderNodeNewGeometry").vector("Position")
    place, wind = position * unit_m, length(wind_slant())
    along_s, aside_s = circling(*surface_clock())
    changing = vector(aside_s, 0, along_s) * _PATCH_CHANGE_M_S + place * (1.0, 1.0, 0.0)
    patch = noise(changing, scale=0.22, detail=1.0)
    steepness = _steepness(patch, wind, height)
    first, *others = (_train(place, *train) for train in _TRAINS)

    wet = 1 - sheltered(position, wind_slant())
    distance_m = Node("ShaderNodeCameraData").float("View Distance") * unit_m
    sharp = 1 / (1 + distance_m / _SHARP_WITHIN_M)
    slope = sum(others, first) * (steepness * sqrt(sharp)) + _swell(place, patch, height)
    rings = rain_rings(_RING_FINENESS * place) * (wet * sharp * _RING_STEEPNESS)
    blur = surface_number("state.rain") * wet * _RAIN_BLUR + steepness * wind * _WAVE_BLUR
    return Waves(slope + rings, sqrt(_LEAST_BLUR + blur * (1 + _NEAR_BLUR_SHARE - sharp)))
