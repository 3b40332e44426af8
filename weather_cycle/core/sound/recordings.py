"""Users' own recordings, in place of a layer's synthesis. They come as stereo at RATE_HZ."""

import math

import numpy as np

from ..arrays import Array, smoothstep
from ..errors import InputError
from .cues import Cues
from .grid import RATE_HZ, add_clip, cells, seeded_rng
from .thunder import LONGEST_ROLL_S, Peal, through_air

SHORTEST_S = 0.25
LONGEST_USED_S = 120.0

_CROSSFADE_S = 1.0
_QUIETEST = 1e-4
_RECORDED_FROM_M = 500.0  # a recording has been through some air already


def checked(samples: Array, name: str) -> Array:
    """The samples without any offset, which would thump as they fade."""
    if samples.shape[1] < SHORTEST_S * RATE_HZ:
        raise InputError(f"The recording {name} is shorter than {SHORTEST_S} seconds.")
    if not np.isfinite(samples).all():
        raise InputError(f"The recording {name} is damaged: some samples are not numbers.")
    samples = samples - samples.mean(axis=1, keepdims=True)
    if abs(samples).max() < _QUIETEST:
        raise InputError(f"The recording {name} is silent.")
    return samples


class Bed:
    """A recording made endless: excerpts from seeded places, each fading into the next."""

    def __init__(self, layer: str, samples: Array) -> None:
        self._layer, self._samples = layer, samples / np.sqrt(np.mean(samples**2))
        self._step = samples.shape[1] // 3
        self._fade = min(self._step // 2, round(_CROSSFADE_S * RATE_HZ))
        rising = np.sin(np.pi / 2 * np.linspace(0, 1, self._fade))
        whole = np.ones(self._step - self._fade)
        self._window = np.concatenate([rising, whole, rising[::-1]], dtype=np.float32)

    def play(self, cues: Cues, rms: Array) -> Array:
        samples, length = cues.silence(), len(self._window)
        spare = self._samples.shape[1] - length
        for turn in cells(cues.samples.start - self._fade, cues.samples.stop, self._step):
            first = seeded_rng(cues.seed, f"{self._layer} excerpt", turn).integers(spare)
            excerpt = self._samples[:, first : first + length] * self._window
            add_clip(samples, excerpt, turn * self._step - cues.samples.start)
        return np.asarray(samples * cues.smooth(rms))


class Clap:
    """A recording of one peal of thunder, which is duller and quieter from farther off."""

    def __init__(self, samples: Array) -> None:
        loudness = abs(samples).max(axis=0)
        onset = int(np.argmax(loudness > 0.05 * loudness.max()))  # so that it arrives on time
        self._samples = samples[:, onset:][:, : int(LONGEST_ROLL_S * RATE_HZ)] / loudness.max()
        self._by_octave: dict[int, Array] = {}

    def heard_as(self, peal: Peal) -> Array:
        octave = max(round(math.log2(peal.distance_m / _RECORDED_FROM_M)), 0)
        if octave not in self._by_octave:
            self._by_octave[octave] = self._from_afar(_RECORDED_FROM_M * (2**octave - 1))
        return self._by_octave[octave] * (0.6 * peal.strength)

    def _from_afar(self, distance_m: float) -> Array:
        count = self._samples.shape[1]
        size = 1 << count.bit_length()
        air = through_air(distance_m, np.fft.rfftfreq(size, 1 / RATE_HZ))
        wave = np.fft.irfft(np.fft.rfft(self._samples, size) * air)[:, :count]
        fades = smoothstep(0, 96, np.arange(count)) * smoothstep(1, 0.8, np.linspace(0, 1, count))
        return np.asarray(wave * fades, np.float32)
