"""The discs of the sun and the moon."""

from typing import NamedTuple

import numpy as np

from ...core.arrays import Array
from ...core.sky.lamps import DISC_WIDTH
from ...core.sky.moon_face import moon_face
from ..blender.channels import number, triple
from ..blender.images import look_up, table_image
from ..builder import (
    Color,
    Float,
    cross,
    dot,
    gated,
    length,
    linearstep,
    maximum,
    node_group,
    normalize,
    smoothstep,
    sqrt,
    vector,
)
from .clear import Direction

_LIMB_DARKENING = (0.52, 0.62, 0.75)  # of red, green and blue, in the linear law
_AUREOLE_CORE, _AUREOLE_FALLOFF = 14.0, 1.1  # the core is in squared radii of the disc

_MOON_EDGE_RADII = (0.0, 0.03)  # inward from the rim
_TERMINATOR_SOFTNESS = 0.05
_MOON_GLARE, _MOON_GLARE_FALLOFF = 0.02, 0.5


class Moon(NamedTuple):
    light: Color
    coverage: Float


@node_group("Sun Disc")
def sun_disc(view: Direction) -> Color:
    """Darker and redder at the limb, and squashed by refraction near the horizon."""
    offset = (view - triple("sky.sun_direction")) * vector(1, 1, number("sky.sun_flattening"))
    radius = length(offset) / (DISC_WIDTH / 2)
    cosine = sqrt(1 - radius * radius)
    limb = (1 + _LIMB_DARKENING * (cosine - 1)) * (radius < 1)
    aureole = gated((_AUREOLE_CORE + radius * radius) ** -_AUREOLE_FALLOFF, number("sky.aureole"))
    return (limb + aureole) * triple("sky.sun_disc")


def _face_pixels() -> Array:
    return moon_face()[..., None] * np.ones(3)


@node_group("Moon Disc")
def moon_disc(view: Direction) -> Moon:
    """A ball lit from the true direction of the sun, with its seas and earthshine."""
    centre = triple("sky.moon_direction")
    right = normalize(cross(centre, triple("sky.moon_pole")))
    up = cross(right, centre)
    offset = (view - centre) / number("sky.moon_radius")
    x, y, radius = dot(offset, right), dot(offset, up), length(offset)
    facing = sqrt(maximum(1 - radius * radius, 0))
    normal = right * x + up * y - centre * facing
    lit = maximum(dot(normal, triple("sky.moon_light")), 0)
    # Lommel-Seeliger: a full moon is bright to its rim.
    sunlit = 2 * lit / (lit + facing + _TERMINATOR_SOFTNESS)
    albedo = look_up(table_image("Moon", _face_pixels), 0.5 + 0.5 * vector(x, y, 0)).vector()
    coverage = smoothstep(*_MOON_EDGE_RADII, 1 - radius)
    surface = albedo * (coverage * (sunlit + number("sky.earthshine")))
    fullness = linearstep(1.0, -1.0, dot(centre, triple("sky.moon_light")))
    brightest_glare = _MOON_GLARE * fullness * fullness
    glare = brightest_glare * (1 - coverage) / (1 + _MOON_GLARE_FALLOFF * radius * radius)
    return Moon((surface + glare) * triple("sky.moon_disc"), coverage)
