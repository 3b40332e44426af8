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
from .light import key_light_at

_TOPS_KM = 2.5
_TALLEST = 4.5  # deviations of the footprint, from the lowest wisps to the highest tops
_RISE = 0.17  # cloud units for each deviation
_STEPS = 8
_SUNWARD = 0.003  # tiles, over which the slope toward the light is taken
_CLEAR_AIR_KM = 90.0


@node_group("Cloud Tops")
def tops(tiles: Vector) -> Float:
    """Their height in deviations, which is negative in a gap."""
    field = dot(footprint_texels(tiles) - 0.5, triple("clouds.blend")) * DEVIATIONS
    lumps = abs(pattern(tiles * 1.3, "cells"))
    return lumps * 0.3 + (field - 0.25) - number("sea.threshold")


@node_group("Cloud Sea")
def over_cloud_sea(ground: Color, view: Direction, haze: Color) -> Color:
    """What lies below the horizon, for a camera above the clouds."""
    sink, key, size_km = (
        maximum(-view.z, 1e-3),
        triple("sky.key_direction"),
        number("clouds.size_km"),
    )
    distance_km, highest = number("sea.drop_km") / sink, 2.3 - number("sea.threshold")
    place = (view * distance_km + triple("sky.eye_km")) / size_km
    entry = (place + triple("clouds.origin")) / FOOTPRINT_TILE
    heading = view * (_RISE / FOOTPRINT_TILE / maximum(sink, 0.06))
    jitter = Node("ShaderNodeTexWhiteNoise", view).float()

    def descend(_: Float, fallen: Float) -> list[Float]:
        clearance = highest - fallen - tops(heading * fallen + entry)
        stride = minimum(clearance * (sink * 0.8 + 0.3), _TALLEST / _STEPS * 1.5)
        return [minimum(fallen + stride, highest)]

    (fallen,) = repeat(_STEPS, [jitter * 0.5], descend)
    hit = heading * fallen + entry
    height = tops(hit)
    facing = saturate((height - tops(key * _SUNWARD + hit)) * 0.3 + (key.z * 0.7 + 0.2))
    light = key_light_at(view, distance_km, _TOPS_KM) * (facing * 0.3) + triple("sky.ambient")
    light *= exp(fallen * -0.1) * number("sky.seen")
    cloud = mix(haze, light, exp(distance_km / -_CLEAR_AIR_KM))
    return mix(ground, cloud, smoothstep(-0.25, 0.6, height) * number("sea.share"))
