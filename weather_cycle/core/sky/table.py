"""The precomputed clear sky, and how its table is laid out. tools/make_sky_table.py writes it.

The shader reads the same table as an image, so the sky costs nothing when the sun moves, and the
lamps, the haze and the sky agree on every colour.
"""

from bisect import bisect
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..arrays import Array

TABLE_PATH = Path(__file__).parents[2] / "data" / "sky.npz"
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])  # Rec. 709

# One slice for each elevation of the sun, close together round sunset.
SUN_ELEVATIONS_DEG = np.concatenate(
    [[-18, -15, -12, -10, -8], np.arange(-7, 4, 0.5), [4, 5, 6, 8, 10, 12], np.arange(15, 91, 3)]
)
# In a slice, row i looks up by 90° (i / last)², and column j looks 180° (j / last)² from the sun.
VIEW_SINES = np.sin(np.pi / 2 * np.linspace(0, 1, 48) ** 2)
VIEW_AZIMUTHS = np.pi * np.linspace(0, 1, 32) ** 2
# Direct light that reaches a height, by the sun's elevation there.
BEAM_HEIGHTS_KM = np.linspace(0, 12, 25)
BEAM_ELEVATIONS_DEG = np.concatenate([np.arange(-4, 6, 0.1), np.arange(6, 91, 1.0)])
_SLICE_ELEVATIONS, _BEAM_ELEVATIONS = SUN_ELEVATIONS_DEG.tolist(), BEAM_ELEVATIONS_DEG.tolist()


class SkyTable(NamedTuple):
    radiance: Array  # (sun, row, column, RGB), each slice scaled to light level ground with 1
    irradiance: Array  # what each slice was divided by, as a share of the sun in space
    beam: Array  # (height, sun, RGB) transmittance


@cache
def sky_table() -> SkyTable:
    with np.load(TABLE_PATH) as stored:
        return SkyTable(*(stored[name].astype(float) for name in SkyTable._fields))


def level_irradiance(radiance: Array) -> Array:
    """RGB light on level ground under each slice."""
    rows = np.gradient(VIEW_SINES) * VIEW_SINES
    columns = np.gradient(VIEW_AZIMUTHS)
    weights = np.outer(rows / rows.sum(), columns / columns.sum())
    return np.asarray(np.pi * np.einsum("srck,rc->sk", radiance, weights))


def slice_position(elevation_deg: float) -> float:
    """The fractional index of the slice for this elevation."""
    return _position(_SLICE_ELEVATIONS, elevation_deg)


def between(rows: Array, position: float) -> Array:
    """Linear interpolation along the first axis."""
    index = min(int(position), len(rows) - 2)
    lower = rows[index]
    return np.asarray(lower + (rows[index + 1] - lower) * (position - index))


def beam_transmittance(elevation_deg: float) -> Array:
    """The RGB share of direct light that gets through the air to the ground."""
    return between(sky_table().beam[0], _position(_BEAM_ELEVATIONS, elevation_deg))


def beam_at_all_heights(elevation_deg: float) -> Array:
    by_elevation = sky_table().beam.transpose(1, 0, 2)
    return between(by_elevation, _position(_BEAM_ELEVATIONS, elevation_deg))


def _position(marks: list[float], value: float) -> float:
    """As np.interp, which is ten times slower for one number."""
    upper = min(max(bisect(marks, value), 1), len(marks) - 1)
    share = (value - marks[upper - 1]) / (marks[upper] - marks[upper - 1])
    return upper - 1 + min(max(share, 0.0), 1.0)
