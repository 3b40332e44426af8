"""The clouds in one tap: for the rays that only light the scene, and for Draft quality."""

from typing import NamedTuple

from ..blender.channels import number, triple
from ..builder import Color, Float, maximum, minimum, node_group, saturate
from ..sky.clear import Direction
from .light import cloud_radiance
from .shape import Octaves, cloud_distance, cloud_path

# Lengths are cloud units.
_TAP_SHARE_OF_DEPTH, _LIT_HEIGHT = 0.15, 0.2
_SIDES_OVERHEAD, _WIDEST_SIDES = 0.02, 0.2  # toward the horizon, the clouds' sides fill the gaps
_EDGE_WIDTH = 1 / 9
_LEAST_OPTICAL_DEPTH, _ROOF_SHADE_AT_HORIZON = 2.0, 0.4


class FlatCloud(NamedTuple):
    color: Color
    opacity: Float
    distance_km: Float


@node_group("Flat Clouds")
def flat_clouds(view: Direction, octaves: Octaves) -> FlatCloud:
    """The footprint where the ray is a little way into the layer."""
    path = cloud_path(triple("sky.eye_km"), view)
    height = minimum(_TAP_SHARE_OF_DEPTH * number("clouds.depth"), path.climb)
    here = cloud_distance(path.entry + path.heading * height, 0.0, path.inset, octaves)
    sides = minimum(_SIDES_OVERHEAD / path.climb, _WIDEST_SIDES)
    inside = here.inside - here.billow * number("clouds.lobes") + sides
    roof = maximum(inside, 0) * number("clouds.depth")
    distance_km = path.approach * number("clouds.size_km")
    shade = roof * number("clouds.density") * (_ROOF_SHADE_AT_HORIZON + view.z)
    toward_light = _LEAST_OPTICAL_DEPTH + shade
    color = cloud_radiance(view, distance_km, _LIT_HEIGHT, toward_light, roof, here.billow)
    return FlatCloud(color, saturate(inside / _EDGE_WIDTH), distance_km)
