"""The low clouds from above: a height field over their footprint."""

from ...core.patterns import DEVIATIONS, FOOTPRINT_TILE
from ..blender.channels import number, triple
from ..blender.images import footprint_texels, pattern
from ..builder import (
    Color,
    Float,
    Node,
    Vector,
    dot,
    exp,
    maximum,
    minimum,
    mix,
    node_group,
    repeat,
    saturate,
    smoothstep,
)
from ..sky.clear import Direction
from ..sky.contrast import with_contrast
from .light import key_light_at

# Heights are in deviations of the footprint.
_TALLEST = 4.5  # from the lowest wisps to the highest tops
_HIGHEST_TOPS = 2.3  # above the footprint's mean
_CLOUD_UNITS_PER_DEVIATION = 0.17
_LUMP_FREQUENCY, _LUMP_HEIGHT = 1.3, 0.3
_LUMP_ALLOWANCE = 0.25  # about their mean height, so that they add no cover
_EDGE_HEIGHTS = (-0.25, 0.6)

_STEPS = 8
_LONGEST_STRIDE, _START_JITTER = 1.5 * _TALLEST / _STEPS, 0.5
_LEVEL_STRIDE, _STRIDE_PER_SINE = 0.3, 0.8  # of the clearance: a steep ray may take more of it
_SHALLOWEST_MARCH_SINE = 0.06

_TOPS_KM, _CLEAR_AIR_KM = 2.5, 90.0
_SUNWARD_TILES = 0.003  # over which the slope toward the light is taken
_FACING_AT_SUNSET, _FACING_PER_SINE, _FACING_PER_SLOPE = 0.2, 0.7, 0.3
_DIFFUSE, _HOLLOW_SHADING = 0.3, 0.1


@node_group("Cloud Tops")
def tops(tiles: Vector) -> Float:
    """Their height in deviations, which is negative in a gap."""
    field = DEVIATIONS * dot(footprint_texels(tiles) - 0.5, triple("clouds.blend"))
    lumps = _LUMP_HEIGHT * abs(pattern(tiles * _LUMP_FREQUENCY, "cells"))
    return field - _LUMP_ALLOWANCE + lumps - number("sea.threshold")


@node_group("Cloud Sea")
def over_cloud_sea(ground: Color, view: Direction, haze: Color) -> Color:
    """What lies below the horizon, for a camera above the clouds."""
    down, key = maximum(-view.z, 1e-3), triple("sky.key_direction")
    distance_km, highest = number("sea.drop_km") / down, _HIGHEST_TOPS - number("sea.threshold")
    place = (triple("sky.eye_km") + view * distance_km) / number("clouds.size_km")
    entry = (place + triple("clouds.origin")) / FOOTPRINT_TILE
    tiles_per_deviation = _CLOUD_UNITS_PER_DEVIATION / FOOTPRINT_TILE
    heading = view * (tiles_per_deviation / maximum(down, _SHALLOWEST_MARCH_SINE))
    jitter = Node("ShaderNodeTexWhiteNoise", view).float()

    def descend(_: Float, fallen: Float) -> list[Float]:
        clearance = highest - fallen - tops(heading * fallen + entry)
        stride = minimum(clearance * (_LEVEL_STRIDE + _STRIDE_PER_SINE * down), _LONGEST_STRIDE)
        return [minimum(fallen + stride, highest)]

    (fallen,) = repeat(_STEPS, [_START_JITTER * jitter], descend)
    hit = heading * fallen + entry
    height = tops(hit)
    slope = height - tops(hit + key * _SUNWARD_TILES)
    facing = saturate(_FACING_PER_SLOPE * slope + (_FACING_AT_SUNSET + _FACING_PER_SINE * key.z))
    light = key_light_at(view, distance_km, _TOPS_KM) * (_DIFFUSE * facing) + triple("sky.ambient")
    light *= exp(-_HOLLOW_SHADING * fallen) * number("sky.seen")
    light = with_contrast(light, number("sky.contrast.steepening"))
    cloud = mix(haze, light, exp(-distance_km / _CLEAR_AIR_KM))
    return mix(ground, cloud, smoothstep(*_EDGE_HEIGHTS, height) * number("sea.share"))
