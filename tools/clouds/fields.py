"""Random fields that tile, for the pictures of the high clouds. Lengths are in texels."""

import numpy as np
from numpy.random import Generator
from scipy import fft, ndimage

from weather_cycle.core.arrays import Array


def standardised(field: Array) -> Array:
    return np.asarray((field - field.mean()) / field.std(), np.float32)


def fractal(
    rng: Generator, size: int, longest: float, shortest: float, slope: float, stretch: float = 1.0
) -> Array:
    """Mean 0 and deviation 1. Amplitude goes with wavelength to the power `slope`."""
    cycles = np.hypot(fft.fftfreq(size)[:, None], stretch * fft.rfftfreq(size)).astype(np.float32)
    gain = (cycles**2 + longest**-2) ** (-(slope + 1) / 2) * np.exp(-((cycles * shortest) ** 2))
    gain *= 1 - np.exp(-((cycles * longest) ** 2))
    white = fft.rfft2(rng.standard_normal((size, size), np.float32))
    return standardised(fft.irfft2(white * gain))


def blurred(field: Array, radius: float) -> Array:
    spectrum = ndimage.fourier_gaussian(fft.rfft2(field), radius, n=len(field))
    return np.asarray(fft.irfft2(spectrum), np.float32)


def sampled(field: Array, at: Array) -> Array:
    """At places given as x + iy."""
    size = len(field)
    closed = np.pad(field, (0, 1), mode="wrap")
    rows_and_columns = [at.imag % size, at.real % size]
    return np.asarray(ndimage.map_coordinates(closed, rows_and_columns, order=1, mode="nearest"))


def texels(size: int) -> Array:
    """The place of each, as x + iy."""
    return np.asarray(np.arange(size) + 1j * np.arange(size)[:, None], np.complex64)


def slopes(field: Array) -> Array:
    """Along x and y, as x + iy."""
    along_y, along_x = (np.roll(field, -1, axis) - np.roll(field, 1, axis) for axis in (0, 1))
    return np.asarray((along_x + 1j * along_y) / 2)


def eddies(rng: Generator, size: int, longest: float, shortest: float, slope: float) -> Array:
    """A flow that neither gathers nor spreads, as x + iy, with a typical speed of 1."""
    flow = 1j * slopes(fractal(rng, size, longest, shortest, slope + 1))
    return np.asarray(flow / flow.std(), np.complex64)


def in_steps(field: Array, step: int) -> Array:
    """Rounded to every `step`th of a byte's levels, which makes a smaller file."""
    return np.asarray(np.rint(field * (255 / step)) * (step / 255))
