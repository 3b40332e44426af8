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


class Sun(NamedTuple):
    place: Annotated[Vector, Port("In half frames from the middle")]
    seen: Annotated[Float, Port("The share of its disc that the picture shows", 0, 1)]


_SEARCH_RADII, _SEARCH_MARGIN_PX = 1.5, 2  # round where the disc should be
_BRIGHT_SKY = 0.02  # against the disc
_DISC_FILL = 0.7  # the disc is darker at its limb
# The picture cannot tell of a sun outside it, so the glare eases off before the edge.
_EDGE_FADE_HALF_FRAMES = (0.0, 0.08)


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
    search = _SEARCH_RADII * radius / (ahead * ahead) + _SEARCH_MARGIN_PX / unit_px
    is_near = length(place(image) - middle) < search
    disc = luminance(triple("lens.sun_disc"))
    share = saturate(luminance(image) / disc - _BRIGHT_SKY) * is_near
    area = Node("CompositorNodeLevels", share).float("Mean") * (4 * half.x * half.y)
    whole = _DISC_FILL * math.pi * radius * radius / ahead**3
    inside = minimum(half.x - abs(middle.x), half.y - abs(middle.y))
    return Sun(middle, saturate(area / whole) * smoothstep(*_EDGE_FADE_HALF_FRAMES, inside))


class _Ghost(NamedTuple):
    """A reflection between the glasses, on the line from the middle (0) to the sun (1)."""

    along: float
    radius: float
    color: tuple[float, float, float]


# Lengths are half frames.
_FLARE_COLOR = (1.0, 0.94, 0.86)
_CORE_PEAK, _CORE_RADIUS, _CORE_FALLOFF = 5.0, 0.022, 1.25
_VEIL_PEAK, _VEIL_RADIUS = 0.12, 0.22
_SCRATCH_NOISE = {"Scale": 9.0, "Detail": 2.0, "Roughness": 0.7}
_SCRATCH_CONTRAST = 0.6
_BLADES, _IRIS_PHASE_RAD = 7, 0.9
_SPOKE_PEAK, _SPOKE_FADING = 2.2, 24
_SPOKE_WIDTH, _SPOKE_SPREAD = 0.014, 0.2
_SPOKE_LENGTH, _SPOKE_UNEVENNESS = 0.75, 0.45
_UNEVEN_WAVES_PER_TURN, _UNEVEN_SEED = (4, 6), 1  # arbitrary, but out of step with the blades
_GHOSTS = (
    _Ghost(0.45, 0.030, (0.030, 0.022, 0.008)),
    _Ghost(-0.30, 0.055, (0.006, 0.018, 0.010)),
    _Ghost(-0.62, 0.022, (0.018, 0.030, 0.022)),
    _Ghost(-1.05, 0.130, (0.007, 0.005, 0.010)),
)
_GHOST_EDGE_RADII, _GHOST_AT_MIDDLE, _GHOST_EXTRA_AT_RIM = (1.0, 0.75), 0.6, 0.5


def _veil(offset: Vector) -> Float:
    """Streaked by scratches on the glass."""
    distance = length(offset)
    core = _CORE_PEAK / (1 + (distance / _CORE_RADIUS) ** 2) ** _CORE_FALLOFF
    wide = _VEIL_PEAK / (1 + (distance / _VEIL_RADIUS) ** 2)
    around = normalize(offset)
    scratches = Node("ShaderNodeTexNoise", around, named=_SCRATCH_NOISE, noise_dimensions="2D")
    return (core + wide) * (1 + _SCRATCH_CONTRAST * (scratches.float() - 0.5))


def _star(offset: Vector) -> Float:
    distance, angle = length(offset), atan2(offset.y, offset.x)
    off_spoke = distance * sin(_BLADES * angle + _IRIS_PHASE_RAD)
    spoke = exp(-((off_spoke / (_SPOKE_WIDTH + _SPOKE_SPREAD * distance)) ** 2))
    slow, fast = _UNEVEN_WAVES_PER_TURN
    uneven = sin(slow * angle + _UNEVEN_SEED) * cos(fast * angle)
    reach = _SPOKE_LENGTH + _SPOKE_UNEVENNESS * uneven
    return _SPOKE_PEAK * spoke * exp(-_SPOKE_FADING * distance / reach)


@node_group("Sun Flare")
def sun_flare(at: Vector, sun: Vector) -> Color:
    """A veil that falls off with distance, the iris's star, and faint ghosts."""
    offset = at - sun
    flare = _FLARE_COLOR * (_veil(offset) + _star(offset))
    for ghost in _GHOSTS:
        radii = length(at - ghost.along * sun) / ghost.radius
        brightness = _GHOST_AT_MIDDLE + _GHOST_EXTRA_AT_RIM * radii
        flare += ghost.color * (brightness * smoothstep(*_GHOST_EDGE_RADII, radii))
    return flare


_GLOWS = ((0.02, 0.07), (0.09, 0.12), (0.35, 0.2))  # radius in half frames, share of the light
_BRIGHTEST = 40.0  # so that one noisy pixel cannot flash
_KNEE_GREYS, _LOWEST_KNEE = 24.0, 0.15  # highlights begin to glow within a stop of the knee


@node_group("Glare")
def glare(image: Color, unobstructed: Annotated[Color, Port("Where to look for the sun")]) -> Color:
    """Adds nothing where the picture is transparent."""
    light, unit_px = luminance(image), pixels_per_unit(image)
    knee = maximum(_KNEE_GREYS * number("grade.grey"), _LOWEST_KNEE)
    excess = minimum(light, _BRIGHTEST) * smoothstep(knee / 2, knee * 2, light)
    highlights = image * (excess / maximum(light, 1e-9))
    glow, *wider = (blurred(highlights, unit_px * radius) * share for radius, share in _GLOWS)
    for each in wider:
        glow += each

    sun, disc = sun_in_frame(unobstructed), triple("lens.sun_disc")
    hue = disc / maximum(disc.x, maximum(disc.y, disc.z))
    flare = sun_flare(place(image), sun.place) * (hue * (sun.seen * number("lens.sun_glare")))
    alpha = alpha_of(image)
    return with_alpha(image + (glow * number("lens.bloom") + flare) * alpha, alpha)
