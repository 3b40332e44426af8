"""Graphic rain: a few bold, even dashes."""

from ..blender.channels import number, triple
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
from ..precipitation.streaks import (
    CORNER,
    OPACITY,
    camera_view,
    dice,
    in_view,
    streaks,
    thinned,
    wrapped,
)

_MOST_DASHES, _BOX_M = 2000, 14.0


@node_group("Graphic Rain")
def graphic_rain(shelters: MovingShelters) -> Geometry:
    """As a pen draws them: all parallel, and about as wide near and far."""
    count = number("state.rain") * (1 - number("state.snow_share")) * _MOST_DASHES
    box = wrapped(dice(index(), 22), triple("rain.travel_m"), _BOX_M, (1.0, 1.0, 1.0))
    dashes, (place, fade, size) = capture(points(thinned(count)), (*box, dice(index(), 23).x))
    velocity, distance = triple("rain.velocity_m_s"), length(place - camera_view().eye)
    dashes = keep(dashes, in_view(place) * (fade > 0.3) * (distance > 1.2))
    trail = normalize(velocity) * ((size * 0.2 + 0.14) * distance**0.5)
    width = distance**0.6 * 0.0036
    opacity = in_the_open(place, velocity, shelters) * (size * 0.45 + 0.2)
    return only_if(count > 0, streaks(dashes, place, trail, width, opacity))


@node_group("Rain Ink")
def rain_ink() -> Shader:
    """A flat, hard-edged sliver, paler than the sky."""
    corner = Node("ShaderNodeAttribute", attribute_name=CORNER).vector("Vector")
    opacity = Node("ShaderNodeAttribute", attribute_name=OPACITY).float("Fac")
    coverage = opacity * (corner.y * corner.y + abs(corner.x) < 1)
    ink = Node("ShaderNodeEmission", triple("haze.color") + triple("sky.key_light"), 1.7).shader()
    clear = Node("ShaderNodeBsdfTransparent").shader()
    over_plate = clear + mix(Node("ShaderNodeEmission", 0.0).shader(), ink, coverage)
    return mix(mix(clear, ink, coverage), over_plate, number("stage.clear_film"))
