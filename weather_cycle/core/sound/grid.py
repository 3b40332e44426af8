"""The sample clock, and random numbers that belong to places on it."""

import math
import zlib

import numpy as np

from ..arrays import Array, mix, smoothstep

RATE_HZ = 48_000
TICK = 2048  # samples between two settings of each level and spectrum
TICK_S = TICK / RATE_HZ

_WANDER_STEPS = 64  # drawn at a time


def seeded_rng(seed: int, stream: str, *place: int) -> np.random.Generator:
    words = [number % 2**32 for number in (seed, zlib.crc32(stream.encode()), *place)]
    return np.random.default_rng(words)


def cells(first: float, last: float, size: float) -> range:
    """The cells of a regular grid that reach from `first` to `last`."""
    return range(math.floor(first / size), math.floor(last / size) + 1)


def wander(seed: int, stream: str, times_s: Array, step_s: float) -> Array:
    """A smooth curve between -1 and 1 that takes a new value every `step_s`, and never repeats."""
    steps = times_s / step_s
    batches = cells(steps[0], steps[-1] + 1, _WANDER_STEPS)
    values = np.concatenate(
        [seeded_rng(seed, stream, n).uniform(-1, 1, _WANDER_STEPS) for n in batches]
    )
    whole = np.floor(steps)
    index = whole.astype(int) - batches[0] * _WANDER_STEPS
    return np.asarray(mix(values[index], values[index + 1], smoothstep(0.0, 1.0, steps - whole)))


def add_clip(samples: Array, clip: Array, offset: int) -> None:
    """Add the part of `clip` that falls inside `samples`."""
    first, stop = max(offset, 0), min(offset + clip.shape[-1], samples.shape[-1])
    if first < stop:
        samples[..., first:stop] += clip[..., first - offset : stop - offset]
