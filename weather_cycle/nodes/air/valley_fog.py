"""Valley fog, from above its top. Lengths are in its own units."""

from ..blender.channels import number, pair, triple
from ..builder import (
    Color,
    Geometry,
    Vector,
    length,
    linearstep,
    minimum,
    node_group,
    saturate,
    vector,
)
from ..builder.geometry import only_if
from ..clouds.body import Body, Box, marched_body, path_through
from ..clouds.camera_rays import camera_rays
from ..clouds.helper import shown_card
from ..clouds.shape import Probe, billows
from ..clouds.sheet import DEVIATIONS, changing, texels
from ..clouds.surroundings import Medium

_HEADROOM, _WIDEST, _LONGEST_SPAN = 0.26, 3000.0, 14.0
_DENSITY, _CRISPNESS, _SOFTNESS = 110.0, 9.0, 0.3
_SWELL_TILE, _SWELL_HEIGHT, _BURNT_SWELL_HEIGHT, _SWELL_RAD_PER_BOIL = 47.0, 0.03, 0.06, 0.4
_ROLL_TILE, _ROLL_HEIGHT = 31.0, 0.016
_OCTAVES, _SQUASH = ((0.3, 0.17), (1.1, 0.085)), (1.0, 1.0, 1.6)  # frequency and height
_SKIN, _VIGOUR, _VIGOUR_PER_DEPTH = 0.06, 0.5, 3.0
_SHARP_WITHIN = (0.03, 0.006)  # the width of a pixel
_ALBEDO = (1.25, 1.25, 1.25)  # a sheet throws back more than a heap of the same depth


@node_group("Fog Outline")
def _outline(point: Vector) -> Probe:
    """A level top that heaves, and opens as it burns off."""
    at = point + pair("valley.origin")
    heaving = number("valley.burnt") * _BURNT_SWELL_HEIGHT + _SWELL_HEIGHT
    swell = changing(texels("Wisps", at / _SWELL_TILE), _SWELL_RAD_PER_BOIL) * heaving
    rolls = (texels("Altocumulus", at / _ROLL_TILE).x - 0.5) * (DEVIATIONS * _ROLL_HEIGHT)
    distance = point.z - (number("valley.top") + _SKIN) + swell + rolls
    return Probe(distance, saturate(distance * -_VIGOUR_PER_DEPTH + _VIGOUR))


@node_group("Fog Distance")
def _distance(point: Vector) -> Probe:
    """With billows, as far off as a pixel can show them."""
    outline, at = _outline(point), (point + pair("valley.origin")) * _SQUASH
    first, second = ((billows(at, frequency) - 0.5) * height for frequency, height in _OCTAVES)
    away = length(point - triple("sky.eye_km") / number("valley.size_km"))
    sharp = linearstep(*_SHARP_WITHIN, away * number("stage.pixel_angle"))
    return Probe(second * sharp + first + outline.distance, outline.vigour)


def _tint(_: Vector) -> Color:
    return vector(*_ALBEDO)


def valley_fog() -> Geometry:
    """Once the camera is inside it, the haze takes over."""
    size_km, shown = number("valley.size_km"), number("valley.shown")
    medium = Medium(_distance, _outline, _DENSITY * (1 - number("valley.burnt") * 0.7), _CRISPNESS)
    body = Body(medium, vector(0, 0, 0), size_km, _tint)
    top = number("valley.top") + _HEADROOM
    box = Box(vector(-_WIDEST, -_WIDEST, -1), vector(_WIDEST, _WIDEST, top), top * 0.0)
    rays = camera_rays(number("stage.card_rays"))
    path = path_through(rays, body, box)
    longest = path.approach + _LONGEST_SPAN
    found = marched_body(rays, body, path._replace(span=minimum(path.span, longest)))
    return only_if(shown > 0.0, shown_card(found, size_km * _SOFTNESS, shown))
