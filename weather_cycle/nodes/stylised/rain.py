"""Graphic rain: a few bold, even dashes."""

from ..blender.channels import number, triple
from ..blender.loop import particle_clock
from ..blender.working_space import in_working_space
from ..builder import (
    Geometry,
    Node,
    Shader,
    length,
    mix,
    node_group,
    normalize,
)
from ..builder.geometry import capture, index, keep, only_if, points
from ..precipitation.rain import MovingShelters, in_the_open
from ..precipitation.streaks import CORNER, OPACITY, streaks
from ..precipitation.view import camera_view, in_view, random_vector, thinned, wrapped

_MOST_DASHES, _BOX_M = 2000, 14.0
_PLACE_DRAW, _SIZE_DRAW = 22, 23  # arbitrary, to decorrelate the draws
_LEAST_FADE, _NEAREST_M = 0.3, 1.2
# At a distance of 1 m. Farther ones are drawn larger, by a power of the distance.
_SHORTEST_M, _LENGTH_RANGE_M, _LENGTH_POWER = 0.14, 0.2, 0.5
_WIDTH_M, _WIDTH_POWER = 0.0036, 0.6
_FAINTEST, _OPACITY_RANGE = 0.2, 0.45
_INK_STRENGTH = 1.7


@node_group("Graphic Rain")
def graphic_rain(shelters: MovingShelters) -> Geometry:
    """As a pen draws them: all parallel, and about as wide near and far."""
    count = number("state.rain") * (1 - number("state.snow_share")) * _MOST_DASHES
    box = wrapped(
        random_vector(index(), _PLACE_DRAW),
        particle_clock(index()).travel_m,
        _BOX_M,
        (1.0, 1.0, 1.0),
    )
    fields = (*box, random_vector(index(), _SIZE_DRAW).x)
    dashes, (place, fade, size) = capture(points(thinned(count)), fields)
    velocity, distance_m = triple("rain.velocity_m_s"), length(place - camera_view().eye)
    dashes = keep(dashes, in_view(place) * (fade > _LEAST_FADE) * (distance_m > _NEAREST_M))
    length_m = (_SHORTEST_M + _LENGTH_RANGE_M * size) * distance_m**_LENGTH_POWER
    trail, width = normalize(velocity) * length_m, _WIDTH_M * distance_m**_WIDTH_POWER
    opacity = in_the_open(place, velocity, shelters) * (_FAINTEST + _OPACITY_RANGE * size)
    return only_if(count > 0, streaks(dashes, place, trail, width, opacity))


@node_group("Rain Ink")
def rain_ink() -> Shader:
    """A flat, hard-edged sliver, paler than the sky."""
    corner = Node("ShaderNodeAttribute", attribute_name=CORNER).vector("Vector")
    opacity = Node("ShaderNodeAttribute", attribute_name=OPACITY).float("Fac")
    coverage = opacity * (corner.y * corner.y + abs(corner.x) < 1)
    color = in_working_space(triple("air.color") + triple("sky.key_light"))
    ink = Node("ShaderNodeEmission", color, _INK_STRENGTH).shader()
    clear = Node("ShaderNodeBsdfTransparent").shader()
    over_plate = clear + mix(Node("ShaderNodeEmission", 0.0).shader(), ink, coverage)
    return mix(mix(clear, ink, coverage), over_plate, number("stage.clear_film"))
