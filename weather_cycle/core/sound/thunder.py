"""Thunder. The whole crooked channel bangs at once, and its parts are heard in order of distance.

A stretch that lies across the line of sight arrives all together, as a clap. The air takes the
high notes first, so near strikes crack and far ones only rumble.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array, smoothstep
from ..lightning.strikes import Strike
from ..timeline.timeline import Timeline
from .cues import Cues
from .grid import RATE_HZ, TICK_S, seeded_rng
from .listener import Listener
from .noise import BANDS_HZ, above, at_level
from .reel import Reel

SPEED_M_S = 343.0
AUDIBLE_M = 20_000.0
LONGEST_ROLL_S = 20.0

_CLOUD_M = 1500.0  # where the channel turns level
_SEGMENT_M = 8.0
_CRACKS_WITHIN_M = 2500.0
_CRACK_SAMPLES = 2**16
_ABSORBED_HZ_M = 1.5e6  # the amplitude falls by e when frequency times distance is this


class Peal(NamedTuple):
    strike: Strike
    time_s: float  # on the track, when the first of it arrives
    distance_m: float  # to the nearest part of the channel
    listener_m: Array
    direction: Array  # to the strike; shorter than 1 where it is overhead

    @property
    def strength(self) -> float:
        """Gentler than nature's, so that far thunder is still heard through the rain."""
        nearness = (700 / max(self.distance_m, 350)) ** 0.55
        return float(nearness * smoothstep(AUDIBLE_M, AUDIBLE_M / 2, self.distance_m))


def strikes_in_earshot(timeline: Timeline, reel: Reel) -> list[Strike]:
    """From long before the first frame, as their thunder may still be on its way."""
    first_s, last_s = (reel.frames[[0, -1]] - reel.start_frame) / reel.fps
    return timeline.strikes(first_s - AUDIBLE_M / SPEED_M_S - LONGEST_ROLL_S - 2, last_s + 1)


def peals(strikes: Iterable[Strike], reel: Reel, listener: Listener) -> Iterator[Peal]:
    for strike in strikes:
        flash_frame = reel.start_frame + strike.time_s * reel.fps
        place_m = listener.at(np.array([math.ceil(flash_frame)])).place_m[0]
        to_foot_m = np.array([strike.east_m, strike.north_m, strike.up_m]) - place_m
        height_m = np.clip(-to_foot_m[2], 0, _CLOUD_M) if strike.grounded else _CLOUD_M
        to_nearest_m = to_foot_m + (0, 0, height_m)
        distance_m = max(float(np.linalg.norm(to_nearest_m)), 1.0)
        # Never ahead of the frame that shows the flash.
        frame = max(flash_frame + distance_m / SPEED_M_S * reel.fps, math.ceil(flash_frame))
        if distance_m < AUDIBLE_M and (time_s := reel.time_s(frame)) is not None:
            yield Peal(strike, time_s, distance_m, place_m, to_nearest_m / distance_m)


def sounding(all_peals: Iterable[Peal], cues: Cues) -> list[Peal]:
    from_s, to_s = cues.times_s[0] - LONGEST_ROLL_S, cues.times_s[-1]
    return [peal for peal in all_peals if from_s < peal.time_s < to_s]


def through_air(distance_m: Array | float, at_hz: Array) -> Array:
    """The share of the amplitude that is not absorbed."""
    return np.asarray(np.exp(-distance_m / _ABSORBED_HZ_M * at_hz))


def add_rumble(power: Array, cues: Cues, peal: Peal) -> None:
    ages_s = cues.times_s - peal.time_s
    envelope = _roll(cues.seed, peal)
    # A tick's grain begins a tick before it, and nothing may be heard early.
    rms = np.interp(ages_s / TICK_S - 1, np.arange(len(envelope)), envelope, left=0, right=0)
    live = slice(*np.searchsorted(ages_s, (0, LONGEST_ROLL_S)))
    ages_s, rms = ages_s[live], rms[live]
    path_m = peal.distance_m + SPEED_M_S * ages_s[:, None]
    # Shock waves lengthen as they travel, and the loudest claps are the brightest.
    corner_hz = (90 + 160 * rms[:, None]) * (1000 / (path_m + 300)) ** 0.25
    shape = above(32, 2) / (1 + BANDS_HZ**2.2 * corner_hz**-2.2) * through_air(2 * path_m, BANDS_HZ)
    spread = smoothstep(0.0, 7.0, ages_s)  # echoes come from all round
    sides = np.sqrt(cues.pan_from(peal.direction)[:, live] ** 2 * (1 - 0.7 * spread) + 0.7 * spread)
    power[:, live] += at_level(
        shape, 0.3 * peal.strength * rms * cues.gains["thunder"][live] * sides
    )


def cracks(cues: Cues, heard: Iterable[Peal]) -> Array:
    samples = cues.silence()
    for peal in heard:
        offset = round(peal.time_s * RATE_HZ) - cues.samples.start
        if peal.strike.grounded and peal.distance_m < _CRACKS_WITHIN_M and offset > -_CRACK_SAMPLES:
            add_from(samples, cues, peal, _crack(cues.seed, peal))
    return samples


def add_from(samples: Array, cues: Cues, peal: Peal, clip: Array) -> None:
    """Add a clip as the peal arrives, from its side even while the camera turns."""
    offset = round(peal.time_s * RATE_HZ) - cues.samples.start
    first, stop = max(offset, 0), min(offset + clip.shape[-1], len(cues.samples))
    if first < stop:
        gains = cues.smooth(cues.pan_from(peal.direction) * cues.gains["thunder"], first, stop)
        samples[:, first:stop] += clip[..., first - offset : stop - offset] * gains


def _own_dice(seed: int, stream: str, strike: Strike) -> np.random.Generator:
    return seeded_rng(seed, stream, strike.shape, round(strike.east_m), round(strike.north_m))


def _channel_m(random: np.random.Generator, strike: Strike) -> Array:
    """Points up from the ground, if it comes down, and then along inside the cloud."""
    rising = round(_CLOUD_M / _SEGMENT_M) * strike.grounded
    level = int(random.integers(250, 450))
    bearing = random.uniform(0, math.tau)
    course = np.repeat([[0, 0, 1], [math.sin(bearing), math.cos(bearing), 0.1]], [rising, level], 0)
    bends = random.normal(0, 0.7, (len(course) // 24 + 1, 3)).repeat(24, axis=0)[: len(course)]
    steps = course + bends + random.normal(0, 0.3, course.shape)
    steps *= _SEGMENT_M / np.linalg.norm(steps, axis=1, keepdims=True)
    start_m = (strike.east_m, strike.north_m, strike.up_m + _CLOUD_M * (not strike.grounded))
    return np.asarray(start_m + np.cumsum(steps, axis=0))


def _roll(seed: int, peal: Peal) -> Array:
    """The level at each tick since the peal arrived, at most 1."""
    random, ticks = _own_dice(seed, "channel", peal.strike), int(LONGEST_ROLL_S / TICK_S) - 2
    paths_m = np.linalg.norm(_channel_m(random, peal.strike) - peal.listener_m, axis=1)
    paths_m = peal.distance_m + paths_m - paths_m.min()
    energy = np.zeros(ticks)
    for delay_s, peak in peal.strike.strokes:
        arrivals = (((paths_m - peal.distance_m) / SPEED_M_S + delay_s) / TICK_S).astype(int)
        energy += np.bincount(arrivals, peak**2 * (paths_m + 300) ** -2.0, ticks)[:ticks]
    ages_s = np.arange(ticks) * TICK_S
    echoes = 0.05 * np.exp(-ages_s / 1.5) + np.exp(-ages_s / 0.08)  # off hills and clouds
    energy = np.convolve(energy, echoes)[:ticks]
    tumbling = np.interp(np.arange(ticks) / 3, np.arange(ticks), random.normal(0, 0.3, ticks))
    swell = smoothstep(-TICK_S, peal.distance_m / 6000, ages_s)
    rms = np.sqrt(energy) * np.exp(tumbling) * swell * smoothstep(ages_s[-1], 8.0, ages_s)
    return np.asarray(rms / rms.max())


def _crack(seed: int, peal: Peal) -> Array:
    """The nearest kinks of the channel, heard one by one as a tearing, for each stroke."""
    random = _own_dice(seed, "crack", peal.strike)
    shocks = np.zeros(_CRACK_SAMPLES)
    for delay_s, peak in peal.strike.strokes:
        ages_s = np.append(0.0, random.exponential(0.11, 260))
        sizes = random.lognormal(0, 0.8, len(ages_s)) * np.exp(-ages_s / 0.25)
        sizes *= random.choice((-1, 1), len(ages_s))
        sizes[0] = 7
        places = ((0.002 + delay_s + ages_s) * RATE_HZ).astype(int)
        shocks += np.bincount(places, peak * sizes, _CRACK_SAMPLES)[:_CRACK_SAMPLES]
    at_hz = np.fft.rfftfreq(_CRACK_SAMPLES, 1 / RATE_HZ)
    shock = 1j * at_hz / 120 / (1 + 1j * at_hz / 120) / (1 + 1j * at_hz / 700)
    along = np.linspace(0, 1, _CRACK_SAMPLES)
    spectrum = np.fft.rfft(shocks * smoothstep(0.95, 0.7, along))
    wave = np.fft.irfft(spectrum * shock * through_air(0.45 * peal.distance_m + 40, at_hz))
    wave *= smoothstep(0.0, 0.001, along) * smoothstep(1.0, 0.95, along)
    nearness = smoothstep(_CRACKS_WITHIN_M, 500.0, peal.distance_m) * peal.strength
    return np.asarray(wave * (0.8 * nearness / abs(wave).max()))
