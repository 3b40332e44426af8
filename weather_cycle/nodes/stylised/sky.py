"""A painted sky, with a graphic sun, moon and stars."""

from typing import Annotated, NamedTuple

from ..air.haze import haze_color
from ..blender.channels import number, triple
from ..blender.images import pattern
from ..blender.working_space import in_working_space
from ..builder import (
    Color,
    Float,
    Node,
    Port,
    Shader,
    Vector,
    cross,
    dot,
    floor,
    fract,
    length,
    linearstep,
    luminance,
    maximum,
    mix,
    node_group,
    normalize,
    rotate_z,
    saturate,
    smoothstep,
    sqrt,
    vector,
    vector_math,
    white_noise,
)
from ..sky.clear import Direction


class Sticker(NamedTuple):
    color: Color
    coverage: Float


_BANDS, _BAND_EDGE, _BANDING = 7.0, (0.35, 0.65), 0.4
_STROKE_TILES_ALONG, _STROKE_TILES_UP, _STROKE_WOBBLE = 0.05, 0.9, 0.035
_ZENITH_FROM_SINE, _ZENITH_BIAS = 2 / 3, 0.7  # an exponent under 1 brings its colour lower
_GROUND_SINES = (0.0, 0.5)


@node_group("Painted Gradient")
def painted_gradient(view: Annotated[Vector, Port("A unit vector in the scene's axes")]) -> Color:
    """From the horizon's colour to the zenith's, in soft brushed bands."""
    up = _STROKE_TILES_ALONG * view.y + _STROKE_TILES_UP * view.z
    strokes = pattern(vector(_STROKE_TILES_ALONG * view.x, up, 0), "fractal")
    band = sqrt(saturate(view.z / _ZENITH_FROM_SINE)) * (1 + _STROKE_WOBBLE * strokes) * _BANDS
    stepped = floor(band) + smoothstep(*_BAND_EDGE, fract(band))
    height = smoothstep(0.0, 1.0, mix(band, stepped, _BANDING) / _BANDS)
    sky = mix(haze_color(view), triple("sky.ambient"), height**_ZENITH_BIAS)
    return mix(sky, triple("sky.ground"), smoothstep(*_GROUND_SINES, -view.z))


_SUN_RADIUS_RAD, _SUN_RADIANCE = 0.05, 1.7
_SUN_RINGS = ((1.5, 0.22), (2.2, 0.12))  # reach in radii, and opacity


@node_group("Graphic Sun")
def graphic_sun(view: Direction) -> Sticker:
    """A flat disc in two pale rings."""
    radius = length(view - triple("sky.sun_direction")) / _SUN_RADIUS_RAD
    inner, outer = (opacity * (radius < reach) for reach, opacity in _SUN_RINGS)
    coverage, disc = maximum(radius < 1, inner + outer), triple("sky.sun_disc")
    return Sticker(_SUN_RADIANCE * normalize(disc), coverage * saturate(disc.x))


_MOON_GROWTH, _MOON_RADIANCE = 9.0, 1.55
_CRATERS = ((0.35, 0.3, 0.24), (-0.4, -0.1, 0.17), (0.15, -0.5, 0.12))  # x, y and size, in radii
_CRATER_DARKENING = 0.4
_HALO_RADII, _HALO_OPACITY, _DARK_SIDE_OPACITY = 1.45, 0.025, 0.04


@node_group("Graphic Moon")
def graphic_moon(view: Direction) -> Sticker:
    """A flat disc in its true phase, with a few round craters."""
    centre = triple("sky.moon_direction")
    right = normalize(cross(centre, triple("sky.moon_pole")))
    offset = (view - centre) / (number("sky.moon_radius") * _MOON_GROWTH)
    radius, face = length(offset), vector(dot(offset, right), dot(offset, cross(right, centre)), 0)
    lit = dot(offset - centre * sqrt(1 - radius * radius), triple("sky.moon_light")) > 0
    first, *others = (length(face - (x, y, 0)) < size for x, y, size in _CRATERS)
    radiance = _MOON_RADIANCE - _CRATER_DARKENING * sum(others, first)
    opacity = _DARK_SIDE_OPACITY + (1 - _DARK_SIDE_OPACITY) * lit
    coverage = mix(_HALO_OPACITY * (radius < _HALO_RADII), opacity, radius < 1)
    disc = triple("sky.moon_disc")
    return Sticker(normalize(disc) * radiance, coverage * saturate(disc.y))


_STAR_CELLS = 15.0
_STAR_MARGIN = 0.25  # of a cell, on every side
_SMALLEST_STAR, _STAR_SIZE_RANGE, _SMALL_STAR_BIAS = 0.055, 0.07, 3  # in square roots of radians
_DECORRELATE_SIZE = 17
_STAR_TINT = (1.0, 0.95, 0.75)


@node_group("Graphic Stars")
def graphic_stars(view: Direction) -> Color:
    """Four-pointed sparkles that turn about the true pole."""
    equinox, pole = triple("sky.equinox"), triple("sky.pole")
    fixed = vector(dot(view, equinox), dot(view, cross(pole, equinox)), dot(view, pole))
    cell = vector_math("FLOOR", fixed * _STAR_CELLS).vector()
    random = white_noise(cell)
    star = normalize(cell + _STAR_MARGIN + (1 - 2 * _STAR_MARGIN) * random)
    is_whole = length(vector_math("FLOOR", star * _STAR_CELLS).vector() - cell) < 0.5
    across = normalize(cross(star, (0.0, 0.0, 1.0)))
    spread = sqrt(abs(dot(fixed, across))) + sqrt(abs(dot(fixed, cross(across, star))))
    size = (
        _SMALLEST_STAR + _STAR_SIZE_RANGE * fract(_DECORRELATE_SIZE * random.x) ** _SMALL_STAR_BIAS
    )
    return triple("sky.stars") * _STAR_TINT * ((spread < size) * is_whole)


_STARS_RISE_SINES = (0.03, 0.2)
_LIGHTING_SINES = (-0.4, 1.6)  # from the horizon's colour to the zenith's
_LIGHTING_GAIN, _LIGHTING_COMPRESSION, _DARKEST_SKY = 0.47, 0.6, 0.01


def painted_world() -> Shader:
    scene_view = normalize(Node("ShaderNodeTexCoord").vector("Generated"))
    view, sky = rotate_z(scene_view, number("sky.north")), painted_gradient(scene_view)
    shown = sky + graphic_stars(view) * smoothstep(*_STARS_RISE_SINES, view.z)
    for body in (graphic_moon(view), graphic_sun(view)):
        shown = mix(shown, body.color, body.coverage * (view.z > 0))
    # A painted noon would wash out the shadows, and a painted night would light nothing.
    horizon, zenith = haze_color(scene_view), triple("sky.ambient")
    lighting = mix(horizon, zenith, linearstep(*_LIGHTING_SINES, view.z))
    brightness = luminance(triple("air.color") + zenith + _DARKEST_SKY)
    strength = _LIGHTING_GAIN * brightness**-_LIGHTING_COMPRESSION
    ray = Node("ShaderNodeLightPath")
    is_seen = maximum(ray.float("Is Camera Ray"), ray.float("Is Singular Ray"))
    return mix(
        Node("ShaderNodeBackground", in_working_space(lighting), strength).shader(),
        Node("ShaderNodeBackground", in_working_space(shown)).shader(),
        is_seen,
    )
