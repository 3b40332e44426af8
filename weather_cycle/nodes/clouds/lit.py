"""A lit cloud as it looks from the ground, through the air in front of it."""

from ..blender.channels import number
from ..builder import Color, Float, Vector, blend, exp, node_group, smoothstep, vector_math
from ..sky.clear import Direction
from ..sky.contrast import Steepening
from .deck import deck_thickness
from .light import cloud_radiance
from .shape import Drying, Inset, Point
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
    storm_km = distance_km * distance_km * (_STORM_FADING_PER_KM * number("clouds.storm"))
    through = exp(_LOG_TRANSMITTANCE_PER_KM * (distance_km + storm_km))
    sunlit = smoothstep(*_SHADED_AIR_SINES, number("sky.key_direction", 2))
    power = (1 - sunlit) * (1 - number("clouds.closed")) * (_SHADED_AIR_POWER - 1) + 1
    veil = vector_math("POWER", 1 - through, power).vector()
    return (air * veil + cloud * through) * number("sky.seen")


@node_group("Lit Cloud")
def lit_cloud(
    view: Direction,
    air: Color,
    steepening: Steepening,
    height: Float,
    entry: Point,
    heading: Vector,
    climb: Float,
    approach: Float,
    inset: Inset,
    drying: Drying,
) -> Color:
    """The cloud at a height along a ray's path."""
    distance_km = (approach + height / climb) * number("clouds.size_km")
    point = heading * height + entry
    around = (*cloud_depths(point, inset, drying), deck_thickness(point, heading, inset, drying))
    return through_air(
        cloud_radiance(view, distance_km, height, steepening, *around), distance_km, air
    )
