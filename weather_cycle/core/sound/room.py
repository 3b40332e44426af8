"""Under a roof the outside is muffled, and rings a little."""

from functools import lru_cache

import numpy as np

from ..arrays import Array, mix, smoothstep
from .grid import RATE_HZ, TICK, seeded_rng
from .noise import above, below

RING_TICKS = 18

_MUFFLED_HZ = 1500.0
# The middle of each band, and the time that it takes to fall by 60 dB.
_DECAYS = ((150.0, 0.85), (600.0, 0.75), (2400.0, 0.5))


def under_shelter(samples: Array, shelter: Array) -> Array:
    """The first RING_TICKS of the result lack their past, and are not to be used."""
    if not shelter.any():
        return samples
    count = samples.shape[1]
    size = min(n << ((count - 1) // n).bit_length() for n in (2, 3, 5))  # quick to transform
    inside = np.fft.irfft(np.fft.rfft(samples, size) * _response(size), size)[:, :count]
    return np.asarray(mix(samples, inside.astype(np.float32), shelter))


@lru_cache(maxsize=1)
def _response(size: int) -> Array:
    count = RING_TICKS * TICK
    time_s, at_hz = np.arange(count) / RATE_HZ, np.fft.rfftfreq(count, 1 / RATE_HZ)
    white = np.fft.rfft(seeded_rng(0, "room").standard_normal((2, count)))
    tail = np.zeros((2, count))
    for middle_hz, decay_s in _DECAYS:
        band = above(middle_hz / 2, 2, at_hz) * below(middle_hz * 2, 2, at_hz)
        tail += np.fft.irfft(white * band) * 10 ** (-3 * time_s / decay_s)
    tail *= 0.013 * smoothstep(0.004, 0.012, time_s)  # the walls are a few metres off
    tail[:, 0] = 0.65
    wall = 1 / (1 + 1j * at_hz / _MUFFLED_HZ) / (1 + 1j * at_hz / (4 * _MUFFLED_HZ))
    ring = np.fft.irfft(np.fft.rfft(tail) * wall) * smoothstep(time_s[-1], 0.6, time_s)
    return np.asarray(np.fft.rfft(ring, size), np.complex64)
