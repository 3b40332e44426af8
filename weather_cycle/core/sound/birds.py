"""The day: a few birds, each with a perch, a voice and songs that it never sings alike twice."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array, smoothstep
from .cues import LEAD_TICKS, Cues
from .grid import RATE_HZ, TICK, add_clip, cells, seeded_rng
from .noise import above, at_level, below

_LONGEST_SONG_S = 4.0
_ECHOES = 6
_ECHO_S = 0.22


class _Voice(NamedTuple):
    pitch_hz: float
    note_s: tuple[float, float]
    sweep_octaves: float
    repeats: tuple[int, int]  # of a note, before the next kind
    every_s: float


_WHISTLER = _Voice(2300.0, (0.1, 0.3), 0.25, (1, 3), 7.0)
_TRILLER = _Voice(4400.0, (0.03, 0.07), 0.5, (5, 13), 8.5)
_CHIRPER = _Voice(3600.0, (0.05, 0.13), 0.45, (1, 4), 5.0)
_VOICES = (_WHISTLER, _TRILLER, _CHIRPER) * 3


def air(cues: Cues) -> Array:
    """The murmur of a landscape, without which a calm would be dead silence."""
    gain = cues.day * cues.gains["day"]
    return at_level(above(50, 2) * below(220, 0.8) * below(6000), 0.0022 * gain)


def songs(cues: Cues) -> Array:
    samples = cues.silence()
    if not (cues.birds * cues.gains["day"]).any():
        return samples
    earliest = cues.samples.start - LEAD_TICKS * TICK
    for bird, voice in enumerate(_VOICES):
        perch = seeded_rng(cues.seed, "bird", bird)
        bearing, pitch = perch.uniform(0, math.tau), perch.uniform(0.85, 1.2)
        voice = voice._replace(pitch_hz=voice.pitch_hz * pitch)
        shyness = 0.75 * bird / len(_VOICES)  # the farther ones join only in a full chorus
        level = smoothstep(shyness, shyness + 0.3, cues.birds) * cues.gains["day"]
        gains = 0.1 / (1 + 0.7 * bird) * level
        gains = gains * cues.pan_from(np.array([math.sin(bearing), math.cos(bearing), 0.0]))
        echoes_s = perch.uniform(0.015, _ECHO_S, (2, _ECHOES))
        first_s = earliest / RATE_HZ - _LONGEST_SONG_S
        for turn in cells(first_s, cues.times_s[-1], voice.every_s):
            for start, shape in _song(cues.seed, bird, voice, turn):
                if earliest <= start < cues.samples.stop:
                    gain = np.array([cues.at(channel, np.array([start])) for channel in gains])
                    if gain.any():
                        note = _among_trees(_note(*shape), echoes_s, 0.16 + 0.025 * bird)
                        add_clip(samples, gain * note, start - cues.samples.start)
    return samples


def _song(
    seed: int, bird: int, voice: _Voice, turn: int
) -> Iterator[tuple[int, tuple[float, float, Array, float]]]:
    """Each note's first sample, and what `_note` needs."""
    random = seeded_rng(seed, "song", bird, turn)
    if random.random() < 0.2:
        return
    begins_s, elapsed_s = (turn + 0.7 * random.random()) * voice.every_s, 0.0
    for _ in range(random.integers(2, 5)):
        kind = seeded_rng(
            seed, "note", bird, int(random.integers(7))
        )  # from the bird's own repertoire
        length_s, rest = kind.uniform(*voice.note_s), kind.uniform(1.25, 1.9)
        contour = kind.uniform(-1, 1, 4) * voice.sweep_octaves * (0.6, 0.8, 0.5, 0.3)
        slide = random.uniform(-0.025, 0.015)
        for repeat in range(random.integers(*voice.repeats)):
            if elapsed_s > _LONGEST_SONG_S:
                return
            pitch_hz = voice.pitch_hz * 2 ** (slide * repeat + random.normal(0, 0.02))
            strength = random.uniform(0.6, 1.0) * min(0.5 + elapsed_s, 1.0)
            bent = contour * random.uniform(0.85, 1.15, 4)
            shape = (length_s * random.uniform(0.9, 1.1), pitch_hz, bent, strength)
            yield round((begins_s + elapsed_s) * RATE_HZ), shape
            elapsed_s += length_s * rest * random.uniform(0.94, 1.06)
        elapsed_s += random.uniform(0.02, 0.15)


def _note(length_s: float, pitch_hz: float, contour: Array, strength: float) -> Array:
    along = np.linspace(0, np.pi, round(length_s * RATE_HZ), dtype=np.float32)
    octaves = sum(float(part) * np.cos(n * along) for n, part in enumerate(contour))
    warble = 0.4 * float(contour[3]) * np.sin(along * (130 * length_s))
    phase = np.cumsum(np.exp((octaves + warble) * math.log(2)), dtype=float) * (
        math.tau * pitch_hz / RATE_HZ
    )
    phase = phase.astype(np.float32)
    tone = np.sin(phase) + 0.05 * np.sin(2 * phase)
    return np.asarray(strength * np.sin(along) ** 2 * tone, np.float32)


def _among_trees(note: Array, echoes_s: Array, strength: float) -> Array:
    heard = np.zeros((2, len(note) + math.ceil(_ECHO_S * RATE_HZ)), np.float32)
    heard[:, : len(note)] = note
    for channel, delays_s in zip(heard, echoes_s.tolist(), strict=True):
        for delay_s in delays_s:
            fading = strength * math.exp(-2.5 * delay_s / _ECHO_S)
            add_clip(channel, note * fading, int(delay_s * RATE_HZ))
    return heard
