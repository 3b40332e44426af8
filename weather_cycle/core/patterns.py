"""Tiling random patterns for the sky and the ground, made from spectra.

A texture costs Cycles a third of three octaves of noise, and adds no loop to EEVEE's shader,
whose compile time on software renderers doubles with each loop past a dozen.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from .arrays import Array, mix, smoothstep

DEVIATIONS = 9.0  # a texture's range from 0 to 1 spans this many, with the mean at 0.5
FOOTPRINT_TILE = 48.0  # cloud units
_NEIGHBOURS = np.array([[0], [1]])


def gaussian_field(size: int, seed: int, amplitude: Callable[[Array, Array], Array]) -> Array:
    """Mean 0 and deviation 1. `amplitude` takes cycles per tile along x and y."""
    x, y = np.meshgrid(np.arange(size // 2 + 1.0), np.fft.fftfreq(size, 1 / size))
    # RandomState is frozen, so every version of numpy draws the same sky.
    turns = np.random.RandomState(seed).random_sample(x.shape).astype(np.float32) * (2 * np.pi)
    spectrum = amplitude(x.astype(np.float32), y.astype(np.float32)) * (
        np.cos(turns) + 1j * np.sin(turns)
    )
    spectrum[0, 0] = 0
    field = np.fft.irfft2(spectrum)
    return np.asarray(field / field.std())


def bilinear(table: Array, x: Array, y: Array) -> Array:
    """Look up a square tiling table at coordinates that run from 0 to 1 across it."""
    size = len(table)
    x, y = x.ravel() * size - 0.5, y.ravel() * size - 0.5
    left, below = np.floor(x), np.floor(y)
    columns, rows = ((edge.astype(int) + _NEIGHBOURS) % size for edge in (left, below))
    corners = table.reshape(size * size, -1).take(rows[:, None] * size + columns, axis=0)
    lower, upper = mix(corners[:, 0], corners[:, 1], (x - left)[:, None])
    return np.asarray(mix(lower, upper, (y - below)[:, None]))


def as_texture(fields: Array) -> Array:
    return np.asarray(np.clip(fields / DEVIATIONS + 0.5, 0, 1))


@cache
def footprints() -> Array:
    """Three fields of where showers and the tops of a cloud sea stand.

    Any blend of them with unit weights is another.
    """

    def amplitude(x: Array, y: Array) -> Array:
        cycles = np.hypot(x, y) / FOOTPRINT_TILE
        cells = (
            smoothstep(0.05, 0.3, cycles) * (cycles + 0.2) ** -2.3 * smoothstep(2.4, 1.2, cycles)
        )
        clusters = 9.0 * smoothstep(0.2, 0.03, cycles)
        return np.asarray(cells + clusters)

    return np.dstack([gaussian_field(512, seed, amplitude) for seed in (1, 2, 3)])


def fine_patterns() -> Array:
    """Cells, and a plain fractal."""
    size = 768

    def cells(x: Array, y: Array) -> Array:
        cycles = np.hypot(x, y * 0.8)
        return np.asarray((smoothstep(15.0, 50.0, cycles) + 0.25) * (cycles + 18) ** -2.0)

    def fractal(x: Array, y: Array) -> Array:
        return np.asarray((np.hypot(x, y) + 3.0) ** -1.65)

    first = gaussian_field(size, 6, cells)
    return np.dstack([first, gaussian_field(size, 7, fractal), first])


def ground_patterns() -> Array:
    """Smooth dips for puddles, and ragged blotches for drying. About 25 fit across the tile."""

    def dips(x: Array, y: Array) -> Array:
        return np.asarray(smoothstep(2.0, 14.0, np.hypot(x, y)) * (np.hypot(x, y) + 22) ** -2.7)

    def blotches(x: Array, y: Array) -> Array:
        return np.asarray(smoothstep(2.0, 12.0, np.hypot(x, y)) * (np.hypot(x, y) + 16) ** -1.6)

    first = gaussian_field(512, 8, dips)
    return np.dstack([first, gaussian_field(512, 9, blotches), first])
