"""The site plan, in metres.

It is drawn as the main camera sees it, `right` of and `ahead` of the origin, because that is
where composition is decided. `from_view` turns it to the world's east (x) and north (y).
"""

from __future__ import annotations

import math

import numpy as np

from ...core.arrays import Alike, Numeric
from .fields import Array, noise, smoothstep

# Late October's sun sets on a bearing of 253° at 47°N.
VIEW_BEARING_DEG = 252.0
_AHEAD_X = math.sin(math.radians(VIEW_BEARING_DEG))
_AHEAD_Y = math.cos(math.radians(VIEW_BEARING_DEG))


def from_view(right: Numeric, ahead: Numeric) -> tuple[Alike, Alike]:
    return right * _AHEAD_Y + ahead * _AHEAD_X, ahead * _AHEAD_Y - right * _AHEAD_X


def to_view(x: Numeric, y: Numeric) -> tuple[Alike, Alike]:
    return x * _AHEAD_Y - y * _AHEAD_X, x * _AHEAD_X + y * _AHEAD_Y


CABIN_XY = from_view(10.2, 22.5)
CABIN_TURN_RAD = math.radians(48)  # the porch, on the cabin's own -y side, faces south-east
CABIN_GROUND_Z = 0.15
POND_VIEW = (-6.8, 22.0)
POND_RADII_M = (5.6, 8.5)
WATER_Z = -0.75
ROAD_HALF_WIDTH_M = 1.45
ROAD_SPAN_AHEAD_M = (-70.0, 150.0)
RUT_OFFSET_M = 0.72


def from_cabin(along: Numeric, back: Numeric) -> tuple[Alike, Alike]:
    """World x and y of a point given along the cabin's ridge and towards its back wall."""
    cos, sin = math.cos(CABIN_TURN_RAD), math.sin(CABIN_TURN_RAD)
    return CABIN_XY[0] + along * cos - back * sin, CABIN_XY[1] + along * sin + back * cos


def cabin_distance_m(x: Array, y: Array) -> Array:
    """How far outside the footprint of the cabin and its porch; 0 within."""
    cos, sin = math.cos(CABIN_TURN_RAD), math.sin(CABIN_TURN_RAD)
    east, north = x - CABIN_XY[0], y - CABIN_XY[1]
    along, back = east * cos + north * sin, north * cos - east * sin
    beyond = np.maximum(np.abs(along) - 3.2, 0), np.maximum(np.abs(back + 1.1) - 3.4, 0)
    return np.asarray(np.hypot(*beyond))


def road_centre_m(ahead: Numeric) -> Alike:
    """How far to the right the road's crown lies."""
    near_bend = 2.7 * smoothstep(0, 24, ahead) - 0.55
    return near_bend - 6.5 * smoothstep(22, 58, ahead) + 26 * smoothstep(48, 150, ahead)


def road_offset_m(x: Array, y: Array) -> Array:
    """Signed distance from the road's crown, which grows beyond the road's ends."""
    right, ahead = to_view(x, y)
    offset = right - road_centre_m(ahead)
    beyond = np.abs(ahead - np.clip(ahead, *ROAD_SPAN_AHEAD_M))
    return np.asarray(offset + np.copysign(beyond, offset))


def pond_reach(x: Array, y: Array) -> Array:
    """0 in the middle of the pond, about 1 at its shore."""
    right, ahead = to_view(x, y)
    oval = np.hypot(
        (right - POND_VIEW[0]) / POND_RADII_M[0], (ahead - POND_VIEW[1]) / POND_RADII_M[1]
    )
    return np.asarray(oval * (1 + 0.17 * noise(x, y, 4.0, 2, seed=3)))


def woodland(x: Array, y: Array) -> Array:
    """1 under forest, 0 in the clearing and in the meadow that opens the view to the west."""
    right, ahead = to_view(x, y)
    clearing = np.hypot((right + 3) / 31, (ahead - 10) / 42)
    meadow = np.hypot((right + 4) / 42, (ahead - 95) / 85)
    edge = np.minimum(clearing, meadow) + 0.12 * noise(x, y, 16, 2, seed=4)
    return smoothstep(0.95, 1.05, edge)


def birch_share(x: Array, y: Array) -> Array:
    """Birch and spruce grow in stands, not evenly mixed."""
    stands = noise(x, y, 230, 3, seed=5) + 0.5 * noise(x, y, 30, seed=6)
    return 0.08 + 0.72 * smoothstep(-0.25, 0.55, stands)
