"""Tiling random patterns for the sky, made from spectra.

A texture costs Cycles a third of three octaves of noise, and adds no loop to EEVEE's shader,
whose compile time on software renderers doubles with each loop past a dozen.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from .arrays import Array, smoothstep

DEVIATIONS = 9.0  # a texture's range from 0 to 1 spans this many, with the mean at 0.5
FOOTPRINT_TILE = 48.0  # cloud units


def gaussian_field(size: int, seed: int, amplitude: Callable[[Array, Array], Array]) -> Array:
    """Mean 0 and deviation 1. `amplitude` takes cycles per tile along x and y."""
    x, y = np.meshgrid(np.arange(size // 2 + 1.0), np.fft.fftfreq(size, 1 / size))
    # RandomState is frozen, so every version of numpy draws the same sky.
    turns = np.random.RandomState(seed).random_sample(x.shape).astype(np.float32) * (2 * np.pi)
    spectrum = amplitude(x, y) * (np.cos(turns) + 1j * np.sin(turns))
    spectrum[0, 0] = 0
    field = np.fft.irfft2(spectrum)
    return np.asarray(field / field.std())


def bilinear(table: Array, x: Array, y: Array) -> Array:
    """Look up a square tiling table at coordinates that run from 0 to 1 across it."""
    size = len(table)
    x, y = x * size - 0.5, y * size - 0.5
    left, below = np.floor(x), np.floor(y)
    across, up = (part.reshape(x.shape + (1,) * (table.ndim - 2)) for part in (x - left, y - below))
    column, row = left.astype(int) % size, below.astype(int) % size
    right, above = (column + 1) % size, (row + 1) % size
    lower = table[row, column] * (1 - across) + table[row, right] * across
    upper = table[above, column] * (1 - across) + table[above, right] * across
    return np.asarray(lower * (1 - up) + upper * up)


def as_texture(fields: Array) -> Array:
    return np.clip(fields / DEVIATIONS + 0.5, 0, 1)


@cache
def footprints() -> Array:
    """Three fields of where low cloud stands. Any blend of them with unit weights is another."""

    def amplitude(x: Array, y: Array) -> Array:
        cycles = np.hypot(x, y) / FOOTPRINT_TILE
        cells = (
            smoothstep(0.05, 0.3, cycles) * (cycles + 0.2) ** -2.3 * smoothstep(2.4, 1.2, cycles)
        )
        clusters = 9.0 * smoothstep(0.2, 0.03, cycles)
        return np.asarray(cells + clusters)

    return np.dstack([gaussian_field(512, seed, amplitude) for seed in (1, 2, 3)])


def fine_patterns() -> Array:
    """Cirrus fibres, altocumulus cells, and a plain fractal."""
    size = 768

    def swirl(x: Array, y: Array) -> Array:
        return np.asarray((np.hypot(x, y) + 2.0) ** -3.1)

    def fibres(x: Array, y: Array) -> Array:
        return np.asarray((np.hypot(x * 7, y) + 9) ** -1.45 + 0.22 * (np.hypot(x, y) + 9) ** -1.45)

    def cells(x: Array, y: Array) -> Array:
        cycles = np.hypot(x, y * 0.8)
        return np.asarray((smoothstep(15.0, 50.0, cycles) + 0.25) * (cycles + 18) ** -2.0)

    def fractal(x: Array, y: Array) -> Array:
        return np.asarray((np.hypot(x, y) + 3.0) ** -1.65)

    x, y = np.meshgrid(*[(np.arange(size) + 0.5) / size] * 2)
    bend = gaussian_field(size, 4, swirl)
    combed = bilinear(gaussian_field(size, 5, fibres), x + 0.02 * bend.T, y + 0.022 * bend)
    return np.dstack([combed, gaussian_field(size, 6, cells), gaussian_field(size, 7, fractal)])
