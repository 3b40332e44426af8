"""The wall of a dust storm. Lengths are in its own units, and it travels along its +Y."""

from ..blender.channels import number, pair
from ..builder import (
    Color,
    Geometry,
    Vector,
    minimum,
    mix,
    node_group,
    rotate_z,
    saturate,
    scalar_math,
    sin,
    smoothstep,
    vector,
)
from ..builder.geometry import only_if
from ..clouds.body import Body, Box, marched_body, path_through
from ..clouds.camera_rays import camera_rays
from ..clouds.helper import shown_card
from ..clouds.shape import Probe, billows, bulges
from ..clouds.surroundings import Medium

# It reaches below the ground, to meet the World's plain, which is drawn from higher up.
_SIZE_KM, _LOW, _HIGH, _LONGEST_SPAN = 1.0, (-80.0, -30.0, -0.15), (80.0, 1.6, 2.2), 12.0
_DENSITY, _CRISPNESS, _SOFTNESS = 110.0, 12.0, 0.15
_HEIGHT, _ROUNDING, _NOSE_HEIGHT, _OVERHANG = 1.15, 0.7, 0.2, 0.55
_LOBES = ((1.3, 0.3), (0.47, 0.45))  # radians for each unit along the front, and reach
_BOW = 0.004  # its ends trail
_BULGES, _BILLOWS = ((0.95, 0.7), (2.6, 0.2)), (0.55, 0.34)  # frequency and height
_LOW_ALBEDO, _HIGH_ALBEDO, _PALES_AT = (0.23, 0.16, 0.075), (0.47, 0.39, 0.24), (0.0, 1.3)


def _front(point: Vector) -> Vector:
    return rotate_z(point, -number("dust.turn"))


@node_group("Dust Outline")
def _outline(point: Vector) -> Probe:
    """A gravity current: a nose just off the ground, and a head that rolls back over it."""
    at = _front(point)
    first, second = (sin(at.x * rate + rate) * reach for rate, reach in _LOBES)
    face = (
        abs(at.z - _NOSE_HEIGHT) * _OVERHANG + (at.x * at.x * _BOW + at.y) + (first + second) * 0.6
    )
    distance = scalar_math("SMOOTH_MAX", face * 0.8, at.z - _HEIGHT + second * 0.3, _ROUNDING)
    distance += bulges(at, *_BULGES[0])
    return Probe(distance, saturate(distance * -2.0 + (0.75 - at.z * 0.3)))


@node_group("Dust Distance")
def _distance(point: Vector) -> Probe:
    """With billows on its billows."""
    outline, at, (frequency, height) = _outline(point), _front(point), _BILLOWS
    lumps = (billows(at, frequency) - 0.5) * height + bulges(at, *_BULGES[1])
    return Probe(lumps + outline.distance, outline.vigour)


def _tint(point: Vector) -> Color:
    return mix(_LOW_ALBEDO, _HIGH_ALBEDO, smoothstep(*_PALES_AT, point.z))


def dust_wall() -> Geometry:
    """Once it has reached the camera, the haze takes over."""
    shown = number("dust.shown")
    medium = Medium(_distance, _outline, _DENSITY, _CRISPNESS)
    body = Body(medium, pair("dust.place_km"), shown * 0.0 + _SIZE_KM, _tint)
    rays = camera_rays(number("stage.card_rays"))
    path = path_through(rays, body, Box(vector(*_LOW), vector(*_HIGH), number("dust.turn")))
    found = marched_body(
        rays, body, path._replace(span=minimum(path.span, path.approach + _LONGEST_SPAN))
    )
    return only_if(shown > 0.0, shown_card(found, _SOFTNESS, shown))
