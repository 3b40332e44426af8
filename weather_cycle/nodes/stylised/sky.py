"""A painted sky, with a graphic sun, moon and stars."""

from typing import Annotated, NamedTuple

from ..air.haze import haze_color
from ..blender.channels import number, triple
from ..blender.images import pattern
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
)
from ..sky.clear import Direction

_SUN_RADIUS, _MOON_GROWTH, _STAR_CELLS, _BANDS = 0.05, 9.0, 15.0, 7.0


class Sticker(NamedTuple):
    color: Color
    coverage: Float


@node_group("Painted Gradient")
def painted_gradient(view: Annotated[Vector, Port("A unit vector in the scene's axes")]) -> Color:
    """From the horizon's colour to the zenith's, in soft brushed bands."""
    strokes = pattern(vector(view.x * 0.05, view.y * 0.05 + view.z * 0.9, 0), "fractal")
    height = sqrt(saturate(view.z * 1.5)) * (strokes * 0.035 + 1.0) * _BANDS
    banded = mix(height, floor(height) + smoothstep(0.35, 0.65, fract(height)), 0.4) / _BANDS
    horizon = haze_color(view)
    sky = mix(horizon, triple("sky.ambient"), smoothstep(0.0, 1.0, banded) ** 0.7)
    return mix(sky, triple("sky.ground"), smoothstep(0.0, 0.5, -view.z))


@node_group("Graphic Sun")
def graphic_sun(view: Direction) -> Sticker:
    """A flat disc in two pale rings."""
    radius = length(view - triple("sky.sun_direction")) / _SUN_RADIUS
    rings = maximum(radius < 1, (radius < 1.5) * 0.22 + (radius < 2.2) * 0.12)
    disc = triple("sky.sun_disc")
    return Sticker(normalize(disc) * 1.7, rings * saturate(disc.x))


@node_group("Graphic Moon")
def graphic_moon(view: Direction) -> Sticker:
    """A flat disc in its true phase, with a few round craters."""
    centre = triple("sky.moon_direction")
    right = normalize(cross(centre, triple("sky.moon_pole")))
    offset = (view - centre) / (number("sky.moon_radius") * _MOON_GROWTH)
    radius, face = length(offset), vector(dot(offset, right), dot(offset, cross(right, centre)), 0)
    lit = dot(offset - centre * sqrt(1 - radius * radius), triple("sky.moon_light")) > 0
    craters = (length(face - (0.35, 0.3, 0)) < 0.24) + (length(face - (-0.4, -0.1, 0)) < 0.17)
    craters += length(face - (0.15, -0.5, 0)) < 0.12
    disc = triple("sky.moon_disc")
    coverage = mix((radius < 1.45) * 0.025, lit * 0.96 + 0.04, radius < 1)
    return Sticker(normalize(disc) * (1.55 - craters * 0.4), coverage * saturate(disc.y))


@node_group("Graphic Stars")
def graphic_stars(view: Direction) -> Color:
    """Four-pointed sparkles that turn about the true pole."""
    equinox, pole = triple("sky.equinox"), triple("sky.pole")
    fixed = vector(dot(view, equinox), dot(view, cross(pole, equinox)), dot(view, pole))
    cell = vector_math("FLOOR", fixed * _STAR_CELLS).vector()
    dice = Node("ShaderNodeTexWhiteNoise", cell).vector("Color")
    star = normalize(dice * 0.5 + (cell + 0.25))
    is_whole = length(vector_math("FLOOR", star * _STAR_CELLS).vector() - cell) < 0.5
    across = normalize(cross(star, (0.0, 0.0, 1.0)))
    spread = sqrt(abs(dot(fixed, across))) + sqrt(abs(dot(fixed, cross(across, star))))
    size = fract(dice.x * 17) ** 3 * 0.07 + 0.055
    return triple("sky.stars") * (1.0, 0.95, 0.75) * ((spread < size) * is_whole)


def painted_world() -> Shader:
    scene_view = normalize(Node("ShaderNodeTexCoord").vector("Generated"))
    view, sky = rotate_z(scene_view, number("sky.north")), painted_gradient(scene_view)
    shown = graphic_stars(view) * smoothstep(0.03, 0.2, view.z) + sky
    for body in (graphic_moon(view), graphic_sun(view)):
        shown = mix(shown, body.color, body.coverage * (view.z > 0))
    # A painted noon would wash out the shadows, and a painted night would light nothing.
    lighting = mix(haze_color(scene_view), triple("sky.ambient"), linearstep(-0.4, 1.6, view.z))
    strength = 0.47 * luminance(triple("haze.color") + triple("sky.ambient") + 0.01) ** -0.6
    ray = Node("ShaderNodeLightPath")
    is_seen = maximum(ray.float("Is Camera Ray"), ray.float("Is Singular Ray"))
    return mix(
        Node("ShaderNodeBackground", lighting, strength).shader(),
        Node("ShaderNodeBackground", shown).shader(),
        is_seen,
    )
