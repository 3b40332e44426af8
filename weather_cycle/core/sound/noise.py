"""Noise whose spectrum changes from tick to tick: the body of rain, wind and thunder."""

import numpy as np

from ..arrays import Array, Numeric
from .cues import LEAD_TICKS, Cues
from .grid import RATE_HZ, TICK, cells, seeded_rng

# Spectra are drawn on these few bands, and spread over the transform's bins only once.
BANDS_HZ = np.geomspace(10.0, RATE_HZ / 2, 256)

_BINS_HZ = np.fft.rfftfreq(2 * TICK, 1 / RATE_HZ)
_BAND_OF_BIN = np.interp(_BINS_HZ, BANDS_HZ, np.arange(len(BANDS_HZ)))
_BAND_BELOW = np.minimum(_BAND_OF_BIN.astype(int), len(BANDS_HZ) - 2)
_PAST_BAND = (_BAND_OF_BIN - _BAND_BELOW).astype(np.float32)
_BINS_IN_BAND = np.gradient(BANDS_HZ) / _BINS_HZ[1]
# Overlapping windows keep the power steady, and end gently enough to leave no hiss on a rumble.
_WINDOW = np.sin(np.pi / 2 * np.sin(np.pi * (np.arange(2 * TICK) + 0.5) / (2 * TICK)) ** 2)
# Long waves reach both ears alike.
_COHERENCE = (0.9 / (1 + (_BINS_HZ / 350) ** 2)).astype(np.float32)
_TICKS_DRAWN = 8
_DRAWN_POWER = 1 / 12


def above(corner_hz: Numeric, order: float = 1, at_hz: Array = BANDS_HZ) -> Array:
    """The power that a high-pass filter lets through."""
    return 1 - below(corner_hz, order, at_hz)


def below(corner_hz: Numeric, order: float = 1, at_hz: Array = BANDS_HZ) -> Array:
    return np.asarray(1 / (1 + (at_hz / corner_hz) ** (2 * order)))


def around(center_hz: Numeric, octaves: float) -> Array:
    return np.asarray(np.exp(-0.5 * (np.log2(BANDS_HZ / center_hz) / octaves) ** 2))


def at_level(shape: Array, rms: Array) -> Array:
    """The power spectrum of this shape that has this level. The last axis of `rms` is ticks."""
    return np.asarray(shape / (shape @ _BINS_IN_BAND)[..., None] * rms[..., None] ** 2)


def shaped_noise(cues: Cues, power: Array) -> Array:
    """`power` is by channel, tick and band."""
    bands = np.sqrt(power[:, LEAD_TICKS:] / _DRAWN_POWER).astype(np.float32) * TICK
    amplitude = np.diff(bands).take(_BAND_BELOW, axis=-1) * _PAST_BAND
    amplitude += bands.take(_BAND_BELOW, axis=-1)
    amplitude[..., 0] = 0
    batches = cells(cues.ticks.start, cues.ticks.stop, _TICKS_DRAWN)
    shape = (2, _TICKS_DRAWN, 2 * len(_BINS_HZ))
    # Uniform numbers are quicker to draw, and thousands of bins sum to a Gaussian all the same.
    drawn = [seeded_rng(cues.seed, "noise", n).random(shape, np.float32) - 0.5 for n in batches]
    skipped = cues.ticks.start - batches[0] * _TICKS_DRAWN
    white = np.concatenate(drawn, axis=1).view(np.complex64)[:, skipped:][:, : bands.shape[1]]
    white[1] = _COHERENCE * white[0] + np.sqrt(1 - _COHERENCE**2) * white[1]
    white *= amplitude
    grains = np.multiply(np.fft.irfft(white), _WINDOW, dtype=np.float32)
    return np.asarray((grains[:, :-1, TICK:] + grains[:, 1:, :TICK]).reshape(2, -1))
