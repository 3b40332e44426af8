"""The clear sky, read from the precomputed table."""

import math
from typing import Annotated

import numpy as np

from ...core.arrays import Array
from ...core.needs import Need
from ...core.sky.table import (
    BEAM_ELEVATIONS_DEG,
    BEAM_HEIGHTS_KM,
    SUN_ELEVATIONS_DEG,
    VIEW_AZIMUTHS,
    VIEW_SINES,
    beam_at_all_heights,
    sky_table,
)
from ..blender.channels import number, triple
from ..blender.images import look_up, table_image
from ..blender.needs import if_needed
from ..builder import (
    Color,
    Float,
    Port,
    Scalar,
    Vector,
    acos,
    asin,
    blend,
    dot,
    floor,
    fract,
    gated,
    luminance,
    maximum,
    node_group,
    normalize,
    saturate,
    sqrt,
    vector,
    vector_math,
)

Direction = Annotated[Vector, Port("A unit vector: east, north and up")]

_MARGIN = 2  # texels round each slice, for the cubic filter
_COLUMNS, _ROWS, _SLICES = len(VIEW_AZIMUTHS), len(VIEW_SINES), len(SUN_ELEVATIONS_DEG)
_WIDTH, _SLICE_HEIGHT = _COLUMNS + 2 * _MARGIN, _ROWS + 2 * _MARGIN
_LOWEST_SINE = math.sin(math.radians(BEAM_ELEVATIONS_DEG[0]))
_BEAM_COLUMNS = 160
# The glow round a set sun comes with its beam, and turns pure red into orange and pink.
_REDDEST_BEAM = (1.0, 0.25, 0.06)


def _sky_pixels() -> Array:
    margins = ((0, 0), (_MARGIN, _MARGIN), (_MARGIN, _MARGIN), (0, 0))
    return np.pad(sky_table().radiance, margins, mode="edge").reshape(-1, _WIDTH, 3)


def _beam_pixels() -> Array:
    """Column u holds the elevation whose sine lies u² of the way up."""
    u = (np.arange(_BEAM_COLUMNS) + 0.5) / _BEAM_COLUMNS
    sines = _LOWEST_SINE + (1 - _LOWEST_SINE) * u**2
    elevations = np.degrees(np.arcsin(sines))
    direct = np.stack([beam_at_all_heights(each) for each in elevations], axis=1)
    return np.asarray(np.maximum(direct, direct[..., :1] * _REDDEST_BEAM))


def vivid(color: Vector, share: Scalar = 1.0) -> Vector:
    """As in `core.sky.light`."""
    tint = color / maximum(luminance(color), 1e-20)
    return color * vector_math("POWER", tint, number("sky.vividness") * share).vector()


@node_group("Scattered Light")
def scattered_light(
    view: Direction, body: Direction, slice_index: Annotated[Float, Port("Its place in the table")]
) -> Color:
    """The sky that one body lights, scaled to give level ground an irradiance of 1."""
    level = (1.0, 1.0, 0.0)
    azimuth, elevation = acos(dot(normalize(view * level), normalize(body * level))), asin(view.z)
    first_texel = _MARGIN + 0.5
    column = first_texel + (_COLUMNS - 1) * sqrt(azimuth / math.pi)
    row = first_texel + (_ROWS - 1) * sqrt(saturate(elevation / (math.pi / 2)))
    at = vector(column / _WIDTH, (row / _SLICE_HEIGHT + floor(slice_index)) / _SLICES, 0)
    table = table_image("Sky", _sky_pixels)
    lower, upper = (look_up(table, each, "Cubic") for each in (at, at + (0, 1 / _SLICES, 0)))
    return blend(lower.vector(), upper.vector(), fract(slice_index))


# The glows of the night gather toward the horizon.
_HORIZON_GLOW_POWER = 4
_AIRGLOW_OVERHEAD, _AIRGLOW_EXTRA_LOW = 0.9, 1.3
_TOWN_GLOW_OVERHEAD, _TOWN_GLOW_EXTRA_LOW = 0.8, 3.0


@node_group("Clear Sky")
def clear_sky(view: Direction) -> Color:
    """Sunlit and moonlit air, airglow and the glow of towns."""
    sunlit, moonlit = (
        gated(
            scattered_light(view, triple(f"sky.{body}_direction"), number(f"sky.{body}_slice")),
            triple(f"sky.{body}_sky"),
        )
        for body in ("sun", "moon")
    )
    low = (1 - saturate(view.z)) ** _HORIZON_GLOW_POWER
    airglow = triple("sky.airglow") * (_AIRGLOW_OVERHEAD + _AIRGLOW_EXTRA_LOW * low)
    town_glow = gated(_TOWN_GLOW_OVERHEAD + _TOWN_GLOW_EXTRA_LOW * low, triple("sky.town_glow"))
    return vivid(sunlit) + if_needed(Need.NIGHT, moonlit + airglow + town_glow)


@node_group("Beam")
def beam(
    sine: Annotated[Float, Port("Sine of the light's elevation at that place", -1, 1)],
    height_km: Annotated[Float, Port("Above the ground", 0, 12)],
) -> Color:
    """The share of sunlight or moonlight that reaches a height: white, gold, red, then none."""
    column = sqrt(maximum(sine - _LOWEST_SINE, 0) / (1 - _LOWEST_SINE))
    row = (height_km / float(BEAM_HEIGHTS_KM[1]) + 0.5) / len(BEAM_HEIGHTS_KM)
    return look_up(table_image("Beam", _beam_pixels), vector(column, row, 0)).vector()
