"""A control's value over frames, in float64. Blender's float32 curves step by 0.2 s on day 30."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from ..arrays import Array

Track: TypeAlias = Callable[[Array], Array]

CONSTANT, LINEAR, BEZIER = 0, 1, 2  # Blender's own numbers


@dataclass(frozen=True)
class Steady:
    value: float

    def __call__(self, frames: Array) -> Array:
        return np.full(len(frames), float(self.value))


def value_at(track: Track, frame: float) -> float:
    return float(track.value if isinstance(track, Steady) else track(np.array([frame], float))[0])


def sampled(first_frame: int, values: Array) -> Track:
    """One value for each frame, held beyond both ends."""
    return lambda frames: np.interp(frames, first_frame + np.arange(len(values)), values)


@dataclass(frozen=True, eq=False)
class Keys:
    """An F-curve's keys. Points and handles are rows of frame and value."""

    points: Array
    left: Array
    right: Array
    interpolation: Array
    extrapolate: bool = False

    def __call__(self, frames: Array) -> Array:
        times, values = self.points.T
        result = np.asarray(np.interp(frames, times, values))
        index = np.clip(np.searchsorted(times, frames, side="right") - 1, 0, len(times) - 1)
        inside = (frames > times[0]) & (frames < times[-1])
        held = inside & (self.interpolation[index] == CONSTANT)
        result[held] = values[index[held]]
        curved = inside & (self.interpolation[index] == BEZIER)
        if curved.any():
            result[curved] = self._bezier(index[curved], frames[curved])
        if self.extrapolate:
            result += np.minimum(frames - times[0], 0) * self._slope(0, 1, self.left)
            result += np.maximum(frames - times[-1], 0) * self._slope(-1, -2, self.right)
        return result

    def _slope(self, end: int, neighbour: int, handles: Array) -> float:
        if self.interpolation[end] == BEZIER:
            run, rise = handles[end] - self.points[end]
        elif self.interpolation[end] == LINEAR and len(self.points) > 1:
            run, rise = self.points[neighbour] - self.points[end]
        else:
            return 0.0
        return float(rise / run) if run else 0.0

    def _bezier(self, index: Array, frames: Array) -> Array:
        start, end = self.points[index].T, self.points[index + 1].T
        span = end - start
        out, back = self.right[index].T - start, self.left[index + 1].T - end
        # As in Blender, a handle that reaches past the other key is shortened.
        out, back = (h * (span[0] / np.maximum(abs(h[0]), span[0])) for h in (out, back))
        c1 = 3 * out
        c2 = 3 * (span + back) - 2 * c1
        c3 = span - c1 - c2
        goal = frames - start[0]
        t, low, high = goal / span[0], np.zeros_like(goal), np.ones_like(goal)
        for _ in range(60):  # Newton's method, kept inside a bracket
            error = ((c3[0] * t + c2[0]) * t + c1[0]) * t - goal
            solved = abs(error) < 1e-9
            if solved.all():
                break
            low, high = np.where(error < 0, t, low), np.where(error < 0, high, t)
            guess = t - error / np.maximum((3 * c3[0] * t + 2 * c2[0]) * t + c1[0], 1e-12)
            guess = np.where((guess > low) & (guess < high), guess, (low + high) / 2)
            t = np.where(solved, t, guess)
        return np.asarray(((c3[1] * t + c2[1]) * t + c1[1]) * t + start[1])
