"""A lit cloud as it looks from the ground, through the air in front of it."""

from ..blender.channels import number
from ..builder import Color, Float, Vector, blend, exp, node_group, smoothstep, vector_math
from ..sky.clear import Direction
from ..sky.contrast import Steepening
from .deck import deck_thickness
from .light import cloud_radiance
from .path import Path
from .surroundings import cloud_depths

_LOG_TRANSMITTANCE_PER_KM = (-0.04, -0.046, -0.056)  # of red, green and blue, through clear air
_STORM_FADING_PER_KM = 0.04  # a storm has an edge, with brighter sky beyond it
# Under a low sun the nearest air is in shade, so far clouds stand dark against the glow.
_SHADED_AIR_POWER, _SHADED_AIR_SINES = 1.7, (0.0, 0.25)


def air_under_clouds(clear_sky: Vector, haze: Vector) -> Vector:
    """Under a deck it is in shade."""
    return blend(clear_sky, haze / number("sky.seen"), number("clouds.closed"))


@node_group("Aerial Perspective")
def through_air(cloud: Color, distance_km: Float, air: Color) -> Color:
    """Far clouds take the colour of the air in front of them."""
    distance_km *= number("altitude.haze_share")
    storm_km = distance_km * distance_km * (_STORM_FADING_PER_KM * number("clouds.storm"))
    through = exp(_LOG_TRANSMITTANCE_PER_KM * (distance_km + storm_km))
    sunlit = smoothstep(*_SHADED_AIR_SINES, number("sky.key_direction", 2))
    power = (1 - sunlit) * (1 - number("clouds.closed")) * (_SHADED_AIR_POWER - 1) + 1
    veil = vector_math("POWER", 1 - through, power).vector()
    return (air * veil + cloud * through) * number("sky.seen")


@node_group("Lit Cloud")
def lit_cloud(
    view: Direction, air: Color, steepening: Steepening, along: Float, path: Path
) -> Color:
    """The cloud so far along a ray's path."""
    point, distance_km = path.at(along), (path.approach + along) * number("clouds.size_km")
    around = (cloud_depths(point, path.inset), deck_thickness(point, path.heading, path.inset))
    cloud = cloud_radiance(view, distance_km, point.z, steepening, *around, path.sealed)
    return through_air(cloud, distance_km, air)
