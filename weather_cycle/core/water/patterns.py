"""One tiling picture of ripples and foam, made from spectra."""

import numpy as np

from ..arrays import Array, smoothstep
from ..patterns import as_texture, bilinear, gaussian_field

_SIZE = 512


def water_patterns() -> Array:
    """The slopes along X and Y of waves that run along X; and foam, even from 0 to 1."""
    return np.dstack([as_texture(_wave_slopes()), _foam()])


def _wave_slopes() -> Array:
    def amplitude(x: Array, y: Array) -> Array:
        cycles = np.hypot(x, y) + 1e-3
        band = smoothstep(3.0, 12.0, cycles) * smoothstep(90.0, 35.0, cycles)
        return np.asarray(band * (cycles + 2) ** -2.3 * (0.15 + (x / cycles) ** 4))

    heights = gaussian_field(_SIZE, 21, amplitude)
    slopes = np.dstack([np.roll(heights, -1, axis) - np.roll(heights, 1, axis) for axis in (1, 0)])
    return np.asarray(slopes / slopes[..., 0].std())


def _foam() -> Array:
    """Clumps, joined by lace. Each value is a rank, so a threshold is the share that is covered."""

    def fractal(seed: int, knee: float, power: float) -> Array:
        return gaussian_field(_SIZE, seed, lambda x, y: (np.hypot(x, y) + knee) ** power)

    def lace(seed: int, cycles: float) -> Array:
        cells = gaussian_field(_SIZE, seed, lambda x, y: np.exp(-((np.hypot(x, y) / cycles) ** 2)))
        return np.asarray(-(abs(cells) ** 0.7))

    x, y = np.meshgrid(*[(np.arange(_SIZE) + 0.5) / _SIZE] * 2)
    foam = fractal(22, 6.0, -1.35) + 1.1 * lace(23, 16.0) + 0.9 * lace(24, 45.0)
    swirl = 0.008 * fractal(25, 8.0, -3.0)
    foam = bilinear(foam, x + swirl, y + swirl.T).ravel()
    return np.asarray(foam.argsort().argsort().reshape(_SIZE, _SIZE) / foam.size)
