"""Which frame is on screen at each moment of the track."""

import math
from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..errors import InputError
from .grid import RATE_HZ

LONGEST_S = 3600.0
_NEAR_CUT_S = 1.0


def check_length(frame_count: int, fps: float) -> None:
    if frame_count > (most := math.floor(LONGEST_S * fps)):
        raise InputError(
            f"A sound track lasts at most {LONGEST_S / 60:.0f} minutes, which is {most:,} frames, "
            f"and this shot has {frame_count:,}."
        )


class Reel:
    """Rising frames, shown one after another.

    Track time is shot time at the first frame, and stays so unless frames are skipped or time is
    stretched. Then the weather changes its pace while the sounds keep their own, and nothing needs
    splicing. `frames` are as rendered, and all other frames are as keys count them.
    """

    def __init__(
        self, frames: Sequence[int], fps: float, start_frame: int, pace: float = 1.0
    ) -> None:
        check_length(len(frames), fps)
        self.duration_s = len(frames) / fps
        self.frames, self.fps, self.start_frame = np.array(frames) * pace, fps, start_frame
        self.from_s, self.pace = (frames[0] * pace - start_frame) / (fps * pace), pace

    @property
    def samples(self) -> range:
        first = round(self.from_s * RATE_HZ)
        return range(first, first + round(self.duration_s * RATE_HZ))

    def frames_at(self, times_s: Array) -> Array:
        """With fractions. Beyond either end, time runs on as usual."""
        shown = (times_s - self.from_s) * self.fps
        index = np.clip(np.floor(shown), 0, len(self.frames) - 1).astype(int)
        return np.asarray(self.frames[index] + (shown - index) * self.pace)

    def time_s(self, frame: float) -> float | None:
        """When something that begins at `frame` is heard. None if it is lost among skipped ones."""
        index = max(int(np.searchsorted(self.frames, frame, "right")) - 1, 0)
        past = (frame - self.frames[index]) / self.pace
        if past > 0 and index + 1 < len(self.frames):
            gap = (self.frames[index + 1] - self.frames[index]) / self.pace
            if past > 1 and gap - past > _NEAR_CUT_S * self.fps:
                return None
            past /= gap
        return float(self.from_s + (index + past) / self.fps)
