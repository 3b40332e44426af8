"""The clouds in one tap: for the rays that only light the scene, and for Draft quality."""

from typing import NamedTuple

from ...core.clouds.cover import FLOOR
from ..blender.channels import number, triple
from ..builder import Color, Float, maximum, minimum, node_group, saturate
from ..sky.clear import Direction
from ..sky.contrast import Steepening
from .light import cloud_radiance
from .path import cloud_path
from .shape import cloud_distance, cloud_outline

# Lengths are cloud units.
_TAP_RISE = 0.08  # above the base
_SIDES_OVERHEAD, _WIDEST_SIDES = 0.025, 0.15  # toward the horizon, the clouds' sides fill the gaps
_EDGE_WIDTH, _ROOF_PER_INSIDE, _DECK_ROOF = 0.05, 0.8, 0.2
_NEAR_DEPTH, _BEHIND_DEPTH, _ROOF_SHADE_AT_HORIZON = 1.0, 7.0, 0.4


class FlatCloud(NamedTuple):
    color: Color
    opacity: Float
    distance_km: Float


@node_group("Flat Clouds")
def flat_clouds(view: Direction, steepening: Steepening) -> FlatCloud:
    """The clouds where the ray is a little way into the layer."""
    path, height = (
        cloud_path(triple("sky.eye_km"), view),
        number("clouds.sheet_lift") + (FLOOR + _TAP_RISE),
    )
    here = (path.heading * height + path.entry, path.inset, path.drying)
    inside = -cloud_distance(*here).distance
    inside += minimum(_SIDES_OVERHEAD / path.climb, _WIDEST_SIDES)
    roof = maximum(inside, 0) * _ROOF_PER_INSIDE + _DECK_ROOF * number("clouds.closed")
    above = roof * number("clouds.density")
    distance_km = path.approach * number("clouds.size_km")
    far = above * (_ROOF_SHADE_AT_HORIZON + view.z)
    depths = (_NEAR_DEPTH, far, _BEHIND_DEPTH, above, cloud_outline(*here).thickness)
    color = cloud_radiance(view, distance_km, height - _TAP_RISE, steepening, *depths)
    opacity = maximum(saturate(inside / _EDGE_WIDTH), number("clouds.sealed"))
    return FlatCloud(color, opacity, distance_km)
