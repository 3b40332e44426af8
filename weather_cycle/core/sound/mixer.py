"""The layers, mixed into one stereo track."""

import math
import wave
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from ..arrays import Array, smoothstep
from ..timeline.timeline import Timeline
from ..timeline.tracks import Track
from . import birds, crickets, rain, thunder, wind
from .cues import LEAD_TICKS, Cues
from .grid import RATE_HZ, TICK, TICK_S
from .limiter import REACH_TICKS, limited
from .listener import Listener
from .noise import BANDS_HZ, shaped_noise
from .recordings import Bed, Clap
from .reel import Reel
from .room import RING_TICKS, under_shelter

# How far before and after its ends a track needs the listener and the gains.
_MARGINS_S = ((LEAD_TICKS + RING_TICKS + REACH_TICKS + 1) * TICK_S, (REACH_TICKS + 1) * TICK_S)
_FOLLOW_STEP_S = 0.25
_CHUNK = 230 * TICK  # with its margins, just under a power of two
_END_FADE = 240  # samples; a track that began mid-wave would click
_LOOP_FADE = RATE_HZ // 4
_AMBIENCE_RMS = 0.012

# For each steady layer: its level as a recording, its share of the noise, and its single sounds.
_STEADY = {
    "rain": (rain.loudness, rain.wash, rain.drops),
    "wind": (wind.loudness, wind.roar, None),
    "day": (lambda cues: _AMBIENCE_RMS * cues.birds * cues.gains["day"], birds.air, birds.songs),
    "night": (
        lambda cues: _AMBIENCE_RMS * cues.crickets * cues.gains["night"],
        crickets.chorus,
        crickets.chirps,
    ),
}


def frames_to_follow(timeline: Timeline, reel: Reel, cuts: Sequence[int]) -> Array:
    """Where the mixer needs the listener and the gains. Few, as each may cost a scene's update.

    They lie on a grid from start_frame, so every range of frames hears the same camera move.
    """
    before, after = (math.ceil(margin_s * reel.fps * reel.pace) + 1 for margin_s in _MARGINS_S)
    strikes = thunder.strikes_in_earshot(timeline, reel)
    flashes = [math.ceil(reel.start_frame + strike.time_s * reel.fps) for strike in strikes]
    first, last = math.floor(reel.frames[0]), math.ceil(reel.frames[-1])
    needed = np.r_[first - before : first, reel.frames, last : last + after + 1, flashes]
    step = max(round(_FOLLOW_STEP_S * reel.fps), 1)
    steps = np.unique((needed - reel.start_frame) // step)
    sides = np.array([frame for cut in cuts for frame in (cut - 1, cut)])
    sides = sides[np.isin((sides - reel.start_frame) // step, steps)]
    return np.union1d(reel.start_frame + np.union1d(steps, steps + 1) * step, sides).astype(int)


class Mixer:
    """`gains` has every layer; `recordings` has those that are not to be synthesised."""

    def __init__(
        self,
        timeline: Timeline,
        reel: Reel,
        listener: Listener,
        gains: Mapping[str, Track],
        recordings: Mapping[str, Array],
        seed: int,
    ) -> None:
        self._lap = round(timeline.state(reel.start_frame).lap.closed_s / reel.pace * RATE_HZ)
        self._reel, self._sources = reel, (timeline, reel, listener, gains, seed)
        self._peals = list(
            thunder.peals(thunder.strikes_in_earshot(timeline, reel), reel, listener)
        )
        self._beds = {name: Bed(name, recordings[name]) for name in _STEADY if name in recordings}
        self._clap = Clap(recordings["thunder"]) if "thunder" in recordings else None

    def render(self, samples: range) -> Array:
        """Left and right. Sample 0 is at track time 0, and a sample is the same in any range."""
        if not self._lap:
            return self._mixed(samples)
        pieces, at = [], samples.start
        while at < samples.stop:
            first = at % self._lap
            pieces.append(self._of_the_lap(range(first, min(first + samples.stop - at, self._lap))))
            at += pieces[-1].shape[1]
        return np.hstack(pieces)

    def _of_the_lap(self, samples: range) -> Array:
        """It begins as the lap before would have gone on, and fades from that at even power."""
        mixed, fade = self._mixed(samples), min(_LOOP_FADE, self._lap)
        if early := range(samples.start, min(samples.stop, fade)):
            going_on = self._mixed(range(early.start + self._lap, early.stop + self._lap))
            turn = np.array(early) * (math.pi / 2 / fade)
            blended = mixed[:, : len(early)] * np.sin(turn) + going_on * np.cos(turn)
            mixed[:, : len(early)] = np.clip(blended, -1, 1)
        return mixed

    def _mixed(self, samples: range) -> Array:
        first = samples.start // TICK - RING_TICKS - REACH_TICKS
        cues = Cues(*self._sources, range(first, -(-samples.stop // TICK) + REACH_TICKS))
        heard = under_shelter(self._outdoors(cues), cues.smooth(cues.listener.shelter))
        skipped = samples.start - cues.samples.start
        return limited(heard)[:, skipped : skipped + len(samples)]

    def write_wav(self, path: Path) -> None:
        """The whole reel, a chunk at a time."""
        whole = self._reel.samples
        with wave.open(str(path), "wb") as file:
            file.setparams((2, 2, RATE_HZ, len(whole), "NONE", ""))
            for first in range(0, len(whole), _CHUNK):
                chunk = self.render(whole[first : first + _CHUNK])
                places = first + np.arange(chunk.shape[1])
                from_end = np.minimum(places, len(whole) - 1 - places)
                ends = (from_end < _END_FADE) & (not self._lap)
                chunk[:, ends] *= smoothstep(0, _END_FADE, from_end[ends])
                file.writeframes(np.rint(chunk.T * 32767).astype(np.int16).tobytes())

    def _outdoors(self, cues: Cues) -> Array:
        # Independent noises add by power, so one noise serves every layer.
        samples, power = cues.silence(), np.zeros((2, len(cues.times_s), len(BANDS_HZ)))
        for layer, (loudness, spectrum, singly) in _STEADY.items():
            if layer in self._beds:
                samples += self._beds[layer].play(cues, loudness(cues))
                continue
            power += spectrum(cues)
            if singly:
                samples += singly(cues)
        peals = thunder.sounding(self._peals, cues)
        if self._clap:
            for peal in peals:
                thunder.add_from(samples, cues, peal, self._clap.heard_as(peal))
        else:
            for peal in peals:
                thunder.add_rumble(power, cues, peal)
            samples += thunder.cracks(cues, peals)
        return np.asarray(samples + shaped_noise(cues, power))
