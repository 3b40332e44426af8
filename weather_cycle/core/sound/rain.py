"""Rain: the wash of far drops, the near ones singly, and their drumming on a roof."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from .cues import Cues
from .grid import RATE_HZ, cells, seeded_rng, wander
from .listener import pan
from .noise import above, at_level, below

_DROP_SHAPES = 256


class _Surface(NamedTuple):
    name: str
    pitch_hz: tuple[float, float]
    ring_s: tuple[float, float]
    samples: int  # in one drop
    most_a_second: int


_GROUND = _Surface("ground", (800.0, 6500.0), (0.0004, 0.0018), 448, 240)
_ROOF = _Surface("roof", (130.0, 900.0), (0.002, 0.006), 1280, 90)


def loudness(cues: Cues) -> Array:
    """RMS. Gusts sweep denser sheets past."""
    sheets = 1 + 0.3 * cues.gust_share + 0.1 * wander(cues.seed, "sheets", cues.times_s, 1.3)
    return np.asarray(0.052 * cues.rain**1.25 * sheets * cues.gains["rain"])


def wash(cues: Cues) -> Array:
    """Drizzle is a thin hiss; bigger drops fill in the lower octaves."""
    rain = cues.rain[:, None]
    shape = above(1800 * 0.14**rain) * below(mix(4500, 1300, rain), 0.7) * below(10_000, 2)
    sway = 0.18 * wander(cues.seed, "rain side", cues.times_s, 2.1)
    return at_level(shape * above(60, 2), loudness(cues) * pan(sway))


def drops(cues: Cues) -> Array:
    size = smoothstep(0.0, 0.08, cues.rain) * mix(0.3, 1.0, cues.rain) * cues.gains["rain"]
    density = cues.rain * (1 + 0.4 * cues.gust_share) + 0.03
    on_roof = _patter(cues, _ROOF, density, 0.16 * size * cues.listener.shelter)
    return np.asarray(_patter(cues, _GROUND, density, 0.3 * size) + on_roof)


def _patter(cues: Cues, surface: _Surface, density: Array, peak: Array) -> Array:
    """Each second has its full count of possible drops, and the rain decides which of them fall."""
    if not peak.any():
        return cues.silence()
    first, stop = cues.samples.start - surface.samples, cues.samples.stop
    seconds = np.array(cells(first, stop, RATE_HZ))
    drawn = [
        seeded_rng(cues.seed, surface.name, n).random((5, surface.most_a_second)) for n in seconds
    ]
    when, chance, nearness, side, shape = np.concatenate(drawn, axis=1)
    starts = (when * RATE_HZ).astype(int) + seconds.repeat(surface.most_a_second) * RATE_HZ
    falls = (chance < cues.at(density, starts)) & (first <= starts) & (starts < stop)
    starts = starts[falls]
    # Few drops land close by, and those stand out.
    strength = cues.at(peak, starts) / np.sqrt(1 + 60 * nearness[falls])
    gains = (strength * pan(2 * side[falls] - 1)).T[..., None].astype(np.float32)
    waves, shapes = _drop_shapes(surface), (shape[falls] * _DROP_SHAPES).astype(int)
    samples = np.zeros((2, stop - first + surface.samples), np.float32)
    for place, gain, index in zip((starts - first).tolist(), gains, shapes.tolist(), strict=True):
        samples[:, place : place + surface.samples] += gain * waves[index]
    return samples[:, surface.samples : stop - first]


@cache
def _drop_shapes(surface: _Surface) -> Array:
    """Several damped modes each: one alone would be a beep."""
    random = seeded_rng(0, f"{surface.name} drops")
    time_s = np.arange(surface.samples) / RATE_HZ
    shape = (_DROP_SHAPES, 4, 1)
    low_hz, high_hz = surface.pitch_hz
    pitch_hz = low_hz * (high_hz / low_hz) ** random.random(shape)
    fading = np.exp(-time_s / random.uniform(*surface.ring_s, shape))
    waves = (np.sin(2 * np.pi * pitch_hz * time_s) * fading).sum(axis=1)
    waves *= smoothstep(0.0, surface.ring_s[0] / 2, time_s) * smoothstep(time_s[-1], 0.0, time_s)
    return np.asarray(waves / abs(waves).max(axis=1, keepdims=True), np.float32)
