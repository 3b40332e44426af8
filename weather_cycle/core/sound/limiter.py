"""Turning loud moments down in good time, so that no peak is ever cut off."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Array
from .grid import TICK

CEILING = 0.75  # AAC's peaks overshoot the original's
REACH_TICKS = 3

_CELL = 128
_HOLD_CELLS = REACH_TICKS * TICK // _CELL // 2 - 1


def limited(samples: Array) -> Array:
    """Whole ticks. A sample's gain depends only on those within REACH_TICKS of it."""
    peaks = abs(samples).max(axis=0).reshape(-1, _CELL).max(axis=1)
    if peaks.max() <= CEILING:
        return samples
    allowed = np.pad(CEILING / np.maximum(peaks, CEILING), 2 * _HOLD_CELLS + 1, "edge")
    # The dip is held for longer than it is smoothed, so it is at full depth over the peak.
    held = sliding_window_view(allowed, 2 * _HOLD_CELLS + 3).min(axis=1)
    window = np.hanning(2 * _HOLD_CELLS + 1)
    gain = np.convolve(held, window / window.sum(), "valid")
    places = np.arange(samples.shape[1]) / _CELL - 0.5
    return np.asarray(samples * np.interp(places, np.arange(len(gain)), gain), np.float32)
