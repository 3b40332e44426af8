"""Light that the lens scatters: a glow round highlights, and the sun's veil, star and ghosts."""

import math
from typing import Annotated, NamedTuple

from ...core.sky.lamps import DISC_WIDTH
from ..builder import (
    Color,
    Float,
    Node,
    Port,
    Vector,
    atan2,
    cos,
    dot,
    exp,
    length,
    luminance,
    maximum,
    minimum,
    node_group,
    normalize,
    saturate,
    sin,
    smoothstep,
    vector,
)
from .frame import alpha_of, blurred, pixels_per_unit, place, size_px, with_alpha
from .inputs import number, setting, triple

_GLOWS = ((0.02, 0.07), (0.09, 0.12), (0.35, 0.2))  # radius in half frames, share of the light
_BRIGHTEST = 40.0  # so that one noisy pixel cannot flash
_GLOWS_FROM_GREYS = 24.0
_DISC_FILL = 0.7  # the disc is darker at its limb
_BLADES = 7
# Reflections between the glasses: place along the line through the middle, radius, colour.
_GHOSTS = (
    (0.45, 0.030, (0.030, 0.022, 0.008)),
    (-0.30, 0.055, (0.006, 0.018, 0.010)),
    (-0.62, 0.022, (0.018, 0.030, 0.022)),
    (-1.05, 0.130, (0.007, 0.005, 0.010)),
)


class Sun(NamedTuple):
    place: Annotated[Vector, Port("In half frames from the middle")]
    seen: Annotated[Float, Port("The share of its disc that the picture shows", 0, 1)]


@node_group("Sun in Frame")
def sun_in_frame(image: Color) -> Sun:
    """Measured in the picture, so clouds, leaves and fog all dim its glare."""
    right, up, back = (
        dot(
            normalize(vector(*(setting(f"camera.matrix_world[{axis}][{n}]") for n in range(3)))),
            triple("lens.sun_direction"),
        )
        for axis in range(3)
    )
    ahead, span = maximum(-back, 1e-3), 2 * number("stage.sensor_share")
    focal = span * setting("camera.data.lens") / number("stage.sensor_mm")
    shift = vector(setting("camera.data.shift_x"), setting("camera.data.shift_y"), 0)
    middle = vector(right, up, 0) * (focal / ahead) - shift * span

    unit_px = pixels_per_unit(image)
    half, radius = size_px(image) / (2 * unit_px), focal * (DISC_WIDTH / 2)
    near = length(place(image) - middle) < 1.5 * radius / (ahead * ahead) + 2 / unit_px
    disc = luminance(triple("lens.sun_disc"))
    share = saturate(luminance(image) / disc - 0.02) * near  # less the bright sky
    area = Node("CompositorNodeLevels", share).float("Mean") * (4 * half.x * half.y)
    whole = _DISC_FILL * math.pi * radius * radius / ahead**3
    # The picture cannot tell of a sun outside it, so the glare eases off before the edge.
    inside = minimum(half.x - abs(middle.x), half.y - abs(middle.y))
    return Sun(middle, saturate(area / whole) * smoothstep(0.0, 0.08, inside))


@node_group("Sun Flare")
def sun_flare(at: Vector, sun: Vector) -> Color:
    """A veil that falls off with distance, the iris's star, and faint ghosts."""
    offset = at - sun
    reach, angle = length(offset), atan2(offset.y, offset.x)
    veil = 5.0 / (1 + (reach / 0.022) ** 2) ** 1.25 + 0.12 / (1 + (reach / 0.22) ** 2)
    spoke = exp(-((sin(angle * _BLADES + 0.9) * reach / (reach * 0.2 + 0.014)) ** 2))
    uneven = sin(angle * 4 + 1) * cos(angle * 6) * 0.45 + 0.75
    around = normalize(offset)
    scratches = Node("ShaderNodeTexNoise", around, 9.0, 2.0, 0.7, noise_dimensions="2D").float()
    star = spoke * 2.2 * exp(reach / uneven * -24)
    flare = (veil * (scratches * 0.6 + 0.7) + star) * (1.0, 0.94, 0.86)
    for along, radius, color in _GHOSTS:
        within = length(at - sun * along) / radius
        flare = smoothstep(1.0, 0.75, within) * (within * 0.5 + 0.6) * color + flare
    return flare


@node_group("Glare")
def glare(image: Color, unobstructed: Annotated[Color, Port("Where to look for the sun")]) -> Color:
    """Adds nothing where the picture is transparent."""
    light, unit_px = luminance(image), pixels_per_unit(image)
    knee = maximum(number("grade.grey") * _GLOWS_FROM_GREYS, 0.15)
    excess = minimum(light, _BRIGHTEST) * smoothstep(0.5 * knee, 2 * knee, light)
    highlights = image * (excess / maximum(light, 1e-9))
    glow, *wider = (blurred(highlights, unit_px * radius) * share for radius, share in _GLOWS)
    for each in wider:
        glow += each

    sun, disc = sun_in_frame(unobstructed), triple("lens.sun_disc")
    hue = disc / maximum(disc.x, maximum(disc.y, disc.z))
    flare = sun_flare(place(image), sun.place) * (hue * (sun.seen * number("lens.sun_glare")))
    alpha = alpha_of(image)
    return with_alpha((glow * number("lens.bloom") + flare) * alpha + image, alpha)
