"""What a stretch of the track has to follow: the weather and the listener, tick by tick."""

from collections.abc import Mapping
from operator import attrgetter

import numpy as np

from ..arrays import Array, smoothstep
from ..timeline.timeline import Timeline
from ..timeline.tracks import Track
from .grid import RATE_HZ, TICK, TICK_S
from .listener import Listener, pan
from .reel import Reel

LEAD_TICKS = 16  # a drop, note or chirp that began earlier than this is over

_STEP_S = 1 / 12  # between two States
_SETTLED_STEP_S = 0.5  # before the history starts, where a State costs many times more
_read = attrgetter(
    "rain", "snow_share", "snow_cover", "gust_m_s", "wind_m_s", "sun_elevation", "temperature"
)


class Cues:
    """Arrays have one row for each of `times_s`, which begin a little before the samples do."""

    def __init__(
        self,
        timeline: Timeline,
        reel: Reel,
        listener: Listener,
        gains: Mapping[str, Track],
        seed: int,
        ticks: range,
    ) -> None:
        self.seed, self.ticks = seed, ticks
        self.samples = range(ticks.start * TICK, ticks.stop * TICK)
        self.times_s = np.arange(ticks.start - LEAD_TICKS, ticks.stop + 1) * TICK_S
        frames = reel.frames_at(self.times_s)
        self.listener = listener.at(frames)
        self.gains = {layer: gain(frames) for layer, gain in gains.items()}

        rain, snow, snow_cover, gust, wind, sun, temperature = _weather(timeline, reel, frames)
        self.rain: Array = rain * (1 - snow)  # flakes land in silence
        self.gust_m_s: Array = gust
        self.gust_share: Array = (gust - wind) / (wind + 3)  # above the mean; none in a calm
        calm = smoothstep(0.45, 0.05, rain) * smoothstep(13.0, 5.0, wind) * (1 - 0.7 * snow_cover)
        chorus = 0.65 + 0.35 * smoothstep(25.0, 8.0, sun)
        self.day: Array = smoothstep(-7.0, -1.0, sun)
        self.birds: Array = self.day * calm * chorus * smoothstep(-10.0, 8.0, temperature)
        self.crickets: Array = smoothstep(1.0, -6.0, sun) * calm * smoothstep(5, 13, temperature)

    def silence(self) -> Array:
        return np.zeros((2, len(self.samples)), np.float32)

    def at(self, values: Array, samples: Array) -> Array:
        return np.asarray(np.interp(samples / RATE_HZ, self.times_s, values))

    def smooth(self, values: Array, first: int = 0, stop: int | None = None) -> Array:
        """A value for each of the samples, or a slice of them, in ramps from tick to tick."""
        count = (len(self.samples) if stop is None else stop) - first
        tick, past = divmod(first, TICK)
        values = values[..., LEAD_TICKS + tick :, None][..., : count // TICK + 3, :]
        values = values.astype(np.float32)
        ramp = np.arange(TICK, dtype=np.float32) / TICK
        ramps = values[..., :-1, :] + np.diff(values, axis=-2) * ramp
        return np.asarray(ramps.reshape(*values.shape[:-2], -1)[..., past : past + count])

    def pan_from(self, direction: Array) -> Array:
        """Left and right gains for a sound that comes from this unit vector."""
        return pan(self.listener.right @ direction)


def _weather(timeline: Timeline, reel: Reel, frames: Array) -> Array:
    elapsed_s = (frames - reel.start_frame) / reel.fps
    step_s = np.where(elapsed_s < 0, _SETTLED_STEP_S, _STEP_S)
    before = np.floor(elapsed_s / step_s)
    knots = reel.start_frame + np.union1d(before * step_s, (before + 1) * step_s) * reel.fps
    columns = np.array([_read(timeline.state(frame)) for frame in knots.tolist()]).T
    return np.array([np.interp(frames, knots, column) for column in columns])
