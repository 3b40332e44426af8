"""The precomputed clear sky, and how its table is laid out. tools/make_sky_table.py writes it.

The shader reads the same table as an image, so the sky costs nothing when the sun moves, and the
lamps, the haze and the sky agree on every colour.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .arrays import Array

TABLE_PATH = Path(__file__).parent.parent / "data" / "sky.npz"
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])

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
    return float(np.interp(elevation_deg, SUN_ELEVATIONS_DEG, np.arange(len(SUN_ELEVATIONS_DEG))))


def between(rows: Array, position: float) -> Array:
    """Linear interpolation along the first axis."""
    index = min(int(position), len(rows) - 2)
    return np.asarray(rows[index] + (rows[index + 1] - rows[index]) * (position - index))


def beam_transmittance(elevation_deg: float, height_km: float = 0.0) -> Array:
    """The RGB share of direct light that gets through the air to a height."""
    column = np.interp(elevation_deg, BEAM_ELEVATIONS_DEG, np.arange(len(BEAM_ELEVATIONS_DEG)))
    row = min(height_km / BEAM_HEIGHTS_KM[1], len(BEAM_HEIGHTS_KM) - 1)
    return between(between(sky_table().beam.transpose(1, 0, 2), float(column)), row)
