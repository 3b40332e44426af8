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


class Moon(NamedTuple):
    light: Color
    coverage: Float


@node_group("Sun Disc")
def sun_disc(view: Direction) -> Color:
    """Darker and redder at the limb, and squashed by refraction near the horizon."""
    offset = (view - triple("sky.sun_direction")) * vector(1, 1, number("sky.sun_flattening"))
    radius = length(offset) / (DISC_WIDTH / 2)
    cosine = sqrt(1 - radius * radius)
    limb = (_LIMB_DARKENING * (cosine - 1) + 1.0) * (radius < 1)
    glare = gated((radius * radius + 14.0) ** -1.1, number("sky.aureole"))
    return (limb + glare) * triple("sky.sun_disc")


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
    lit = maximum(dot(right * x + up * y - centre * facing, triple("sky.moon_light")), 0)
    dusty = 2 * lit / (lit + facing + 0.05)  # Lommel-Seeliger: a full moon is bright to its rim
    albedo = look_up(table_image("Moon", _face_pixels), vector(x, y, 0) * 0.5 + 0.5).vector()
    coverage = smoothstep(0.0, 0.03, 1 - radius)
    surface = albedo * (coverage * (dusty + number("sky.earthshine")))
    fullness = linearstep(1.0, -1.0, dot(centre, triple("sky.moon_light")))
    glare = 0.02 * fullness * fullness * (1 - coverage) / (1 + 0.5 * radius * radius)
    return Moon((surface + glare) * triple("sky.moon_disc"), coverage)
