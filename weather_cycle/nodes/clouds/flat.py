"""The clouds in one tap: for the rays that only light the scene, and for Draft quality."""

from typing import NamedTuple

from ..blender.channels import number, triple
from ..builder import Color, Float, maximum, minimum, node_group, saturate
from ..sky.clear import Direction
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
    height = minimum(number("clouds.depth") * 0.15, path.climb)
    here = cloud_distance(path.heading * height + path.entry, 0.0, path.inset, octaves)
    # Toward the horizon the sides of the clouds fill the gaps.
    inside = here.inside - here.billow * number("clouds.lobes") + minimum(0.02 / path.climb, 0.2)
    roof = maximum(inside, 0) * number("clouds.depth")
    distance_km = path.approach * number("clouds.size_km")
    toward_light = roof * number("clouds.density") * (view.z + 0.4) + 2.0
    color = cloud_radiance(view, distance_km, 0.2, toward_light, roof, here.billow)
    return FlatCloud(color, saturate(inside * 9.0), distance_km)
