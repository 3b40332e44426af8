"""The clouds without a march: for Draft quality, and for the rays that only light the scene."""

from typing import NamedTuple

from ...core.clouds.cover import FLOOR
from ..blender.channels import number
from ..builder import Color, Float, maximum, minimum, mix, node_group, saturate
from ..sky.clear import Direction
from ..sky.contrast import Steepening
from .deck import deck_thickness
from .light import cloud_radiance
from .path import Path
from .shape import cloud_distance

# Lengths are cloud units.
_TAP_RISE = 0.08  # above the base
_SIDES_OVERHEAD, _WIDEST_SIDES = 0.025, 0.15  # toward the horizon, the clouds' sides fill the gaps
_EDGE_WIDTH, _ROOF_PER_INSIDE, _DECK_ROOF = 0.05, 0.8, 0.2
_NEAR_DEPTH, _BEHIND_DEPTH, _ROOF_SHADE_AT_HORIZON = 1.0, 7.0, 0.4
_TOPS_ROOF_SHARE, _SHORTEST_SPAN = 0.05, 1e-4

# What the scene is lit by: depths as `Depths` has them, and how the cover grows toward the horizon.
_MEAN_DEPTHS, _MEAN_ROOF, _SIDES_PER_COTANGENT = (1.5, 6.0, 5.0), 0.12, 0.25
_TOPS_SHARE, _LOWEST_SINE = 0.6, 0.02


class FlatCloud(NamedTuple):
    color: Color
    opacity: Float
    distance_km: Float


@node_group("Flat Clouds")
def flat_clouds(view: Direction, steepening: Steepening, path: Path) -> FlatCloud:
    """The clouds where the ray is a little way above their base."""
    height = number("clouds.sheet_lift") + (FLOOR + _TAP_RISE)
    point = path.at(path.crossing(height))
    inside = -cloud_distance(point, path.inset).distance
    inside += minimum(_SIDES_OVERHEAD / abs(path.heading.z), _WIDEST_SIDES)
    roof = maximum(inside, 0) * _ROOF_PER_INSIDE + _DECK_ROOF * number("clouds.closed")
    above = roof * number("clouds.density") * mix(1.0, _TOPS_ROOF_SHARE, number("altitude.above"))
    distance_km = path.approach * number("clouds.size_km")
    far = above * (_ROOF_SHADE_AT_HORIZON + abs(view.z))
    depths = (_NEAR_DEPTH, far, _BEHIND_DEPTH, above)
    thickness = deck_thickness(point, path.heading, path.inset)
    color = cloud_radiance(
        view, distance_km, height - _TAP_RISE, steepening, depths, thickness, path.sealed
    )
    opacity = maximum(saturate(inside / _EDGE_WIDTH), path.sealed)
    return FlatCloud(color, opacity * (path.span > _SHORTEST_SPAN), distance_km)


@node_group("Mean Clouds")
def mean_clouds(view: Direction) -> FlatCloud:
    """Their average in this direction, which lights a scene as well as they do."""
    sine, is_above = maximum(abs(view.z), _LOWEST_SINE), number("altitude.above")
    distance_km = (number("clouds.base") * number("clouds.size_km")) / sine
    height = number("clouds.sheet_lift") + FLOOR
    above = _MEAN_ROOF * number("clouds.density") * (1 - is_above)
    color = cloud_radiance(
        view, distance_km, height, 0.0, (*_MEAN_DEPTHS, above), 0.0, number("clouds.sealed")
    )
    crossings = _SIDES_PER_COTANGENT / sine + _TOPS_SHARE
    cover = number("clouds.cover") * mix(1 - is_above, number("altitude.aloft"), view.z < 0.0)
    return FlatCloud(color, 1 - (1 - cover) ** crossings, distance_km)
