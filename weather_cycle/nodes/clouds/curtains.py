"""The curtains of rain under a storm cell. Lengths are in the storm's units."""

from typing import NamedTuple

from ..blender.channels import triple
from ..blender.images import pattern
from ..builder import (
    LEVEL,
    Float,
    Vector,
    clamp,
    dot,
    exp,
    length,
    maximum,
    minimum,
    mix,
    node_group,
    repeat,
    smoothstep,
    sqrt,
    vector,
)
from ..builder.geometry import capture
from ..sky.rainbow import bows
from .body import Body, Found, backdrop, flash_within, seen_at
from .card import Deep
from .depth_bands import Bands
from .path import Path

BASE, RAIN_RADIUS = 0.38, 1.3

_OUTER_RADIUS, _EDGE_RADII, _TOP = 2.2, (2.0, 0.8), BASE + 0.06
_TAPS = 6  # in each third of the way through
_EXTINCTION, _SHOWER_TILE, _STREAK_TILE = 4.0, 30.0, 7.0
_RAGGEDNESS, _STREAKINESS, _FOOT_SPREAD = 0.22, 0.45, 0.9
_SLANT = (0.25, 0.15, -1.0)  # the last drops the height
_DARK_HEART = 0.55


class _Rain(NamedTuple):
    shares: Vector  # of each third
    middles: Vector


@node_group("Rain Density")
def _density(point: Vector) -> Float:
    """It falls in streaks, and spreads where it meets the ground."""
    foot = _SLANT * point.z + point
    radius = (point.z - BASE) * _FOOT_SPREAD * 0.5 + length(point * LEVEL)
    radius += pattern(foot / _SHOWER_TILE, "cells") * _RAGGEDNESS
    streaks = exp(pattern(foot / _STREAK_TILE, "cells") * _STREAKINESS)
    return smoothstep(*_EDGE_RADII, radius) ** 2 * streaks * _EXTINCTION


@node_group("Rain Curtains")
def _rain(path: Path, cloud_at: Float, cloud_opacity: Float) -> _Rain:
    """What of it the cloud leaves in sight."""
    start, level = path.entry * LEVEL, path.heading * LEVEL
    nearest = -dot(start, level) / dot(level, level)
    aside = length(level * nearest + start)
    half = sqrt(maximum(_OUTER_RADIUS**2 - aside * aside, 0)) / length(level)
    to_top, is_rising = (_TOP - path.entry.z) / path.heading.z, path.heading.z > 0.0
    first = clamp(maximum(nearest - half, to_top * (1 - is_rising)), 0, path.span)
    last = minimum(nearest + half, mix(path.span, to_top, is_rising))
    third = maximum(minimum(last, path.span) - first, 0) / 3

    def tap(index: Float, *depths: Float) -> list[Float]:
        ends = [((index + 0.5) / _TAPS + part) * third + first for part in range(3)]
        return [
            _density(path.at(at)) * (third / _TAPS) + sum_
            for at, sum_ in zip(ends, depths, strict=True)
        ]

    near, middle, far = repeat(_TAPS, [0.0] * 3, tap)
    shares = exp(-vector(0, near, near + middle)) * (1 - exp(-vector(near, middle, far)))
    middles = third * (0.5, 1.5, 2.5) + first
    behind = vector(
        *(smoothstep(-third, third, each - cloud_at) for each in (middles.x, middles.y, middles.z))
    )
    return _Rain(shares * (1 - behind * cloud_opacity), middles)


def with_curtains(found: Found, path: Path, body: Body, bow: Float) -> Found:
    """The rain takes the front bands, and the cloud the back ones."""
    rays, cloud = found.rays, found.deep
    cloud_at = cloud.moments.total / cloud.shares.total / body.size_km
    grid, (shares, middles) = capture(rays.grid, list(_rain(path, cloud_at, cloud.shares.total)))
    opacity = dot(shares, (1, 1, 1))
    along = dot(shares, middles) / opacity
    light = triple("sky.rain_color") * (1 - opacity * _DARK_HEART)
    light += flash_within(path.at(along) * body.size_km + body.origin_km, 20.0)
    color = seen_at(light, (path.approach + along) * body.size_km, rays.view, *backdrop(rays))
    color += bows(rays.view) * triple("sky.bow_light") * bow

    left = 1 - opacity
    both = Bands(shares, (cloud.shares.front + cloud.shares.back) * left)
    moments = Bands(
        shares * middles * body.size_km, (cloud.moments.front + cloud.moments.back) * left
    )
    deep = Deep(mix(cloud.color, color, opacity / both.total), both, moments)
    return Found(rays._replace(grid=grid), deep, found.from_km)
