"""The night: crickets close by, each to its own beat, over a far chorus."""

import math

import numpy as np

from ..arrays import Array, smoothstep
from .cues import LEAD_TICKS, Cues
from .grid import RATE_HZ, TICK_S, add_clip, cells, seeded_rng, wander
from .noise import above, around, at_level, below

_CRICKETS = 6


def chorus(cues: Cues) -> Array:
    """With the murmur of the landscape, which stays when the crickets are hushed."""
    gain = cues.gains["night"]
    murmur = at_level(above(50, 2) * below(160, 0.9) * below(5000), 0.0015 * (1 - cues.day) * gain)
    swell = [1 + 0.3 * wander(cues.seed, f"chorus {ear}", cues.times_s, 2.7) for ear in "LR"]
    shape = around(4500, 0.11) + 0.5 * around(2900, 0.05)
    return np.asarray(murmur + at_level(shape, 0.0016 * cues.crickets * gain * np.array(swell)))


def chirps(cues: Cues) -> Array:
    samples = cues.silence()
    if not (cues.crickets * cues.gains["night"]).any():
        return samples
    for cricket in range(_CRICKETS):
        own = seeded_rng(cues.seed, "cricket", cricket)
        bearing, beat_s = own.uniform(0, math.tau), own.uniform(0.33, 0.62)
        pitch_hz, pulse_s = own.uniform(3900, 5100), own.uniform(0.028, 0.04)
        shyness = 0.6 * cricket / _CRICKETS
        bouts = smoothstep(-0.6, -0.2, wander(cues.seed, f"bouts {cricket}", cues.times_s, 4.3))
        level = smoothstep(shyness, shyness + 0.4, cues.crickets) * bouts * cues.gains["night"]
        gains = 0.04 / (1 + 0.6 * cricket) * level
        gains = gains * cues.pan_from(np.array([math.sin(bearing), math.cos(bearing), 0.0]))

        first_s = cues.times_s[0] + LEAD_TICKS * TICK_S - 2.5 * beat_s - 5 * pulse_s
        beats = np.array(cells(first_s, cues.times_s[-1], beat_s))
        lateness = 0.75 + 0.75 * wander(cues.seed, f"tempo {cricket}", beats * beat_s, 3.1)
        for beat, late in zip(beats.tolist(), lateness.tolist(), strict=True):
            random = seeded_rng(cues.seed, "chirp", cricket, beat)
            start = round((beat + late + 0.08 * random.random()) * beat_s * RATE_HZ)
            gain = np.array([cues.at(channel, np.array([start])) for channel in gains])
            if gain.any():
                chirp = _chirp(random, pitch_hz, pulse_s)
                add_clip(samples, gain * chirp, start - cues.samples.start)
    return samples


def _chirp(random: np.random.Generator, pitch_hz: float, pulse_s: float) -> Array:
    """A pulse for each stroke of the wings, whose pitch sags as they slow."""
    along = np.linspace(0, 1, round(pulse_s * RATE_HZ))
    turns = pitch_hz * random.uniform(0.993, 1.007) * pulse_s * (along - 0.04 * along**2)
    pulse = np.sin(math.tau * turns) * np.sin(np.pi * np.minimum(along / 0.7, 1)) ** 2
    strengths = np.array([0.55, 0.9, 1.0, 0.9])[: random.choice((3, 3, 4))]
    return np.outer(strengths * random.uniform(0.75, 1.0, len(strengths)), pulse).ravel()
