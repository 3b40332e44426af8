"""The clouds in one tap: for the rays that only light the scene, and for Draft quality."""

from typing import NamedTuple

from ..builder import Color, Float, clamp, madd, maximum, minimum, node_group
from ..channels import number, triple
from ..sky.air import Direction
from .light import cloud_radiance
from .shape import Octaves, cloud_distance, cloud_path


class FlatCloud(NamedTuple):
    color: Color
    opacity: Float
    distance_km: Float


@node_group("Flat Clouds")
def flat_clouds(view: Direction, octaves: Octaves) -> FlatCloud:
    """The footprint where the ray is a little way into the layer."""
    path = cloud_path(triple("sky.eye_km"), view)
    point = madd(path.heading, minimum(path.span * 0.2, 1.0), path.entry)
    here = cloud_distance(point, path.threshold, octaves)
    # Toward the horizon the sides of the clouds fill the gaps.
    inside = here.inside - here.billow * number("clouds.lobes") + minimum(path.span * 0.015, 0.2)
    depth = maximum(inside, 0) * number("clouds.density") * number("clouds.depth") * 0.8
    distance_km = path.approach * number("clouds.size_km")
    color = cloud_radiance(view, distance_km, 0.2, madd(depth, view.z, 3.0), depth, here.billow)
    return FlatCloud(color, clamp(inside, 9.0), distance_km)
