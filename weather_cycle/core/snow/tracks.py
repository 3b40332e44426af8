"""The marks that feet and wheels leave. Lengths are metres."""

import numpy as np

from ..arrays import Array

MARK_M = 0.04
_LONGEST_SWEEP_M = 3.0  # anything more is a jump between shots
_REFRESHED_AFTER_S = 2.0


def swept(touching: Array, slide: Array) -> Array:
    """The marks under these places, and along the way that they came since the frame before."""
    marks = np.unique(np.rint(touching[:, :2] / MARK_M), axis=0)
    span = np.hypot(*slide[:2])
    shares = np.linspace(0, 1, int(span / MARK_M * (span < _LONGEST_SWEEP_M)) + 1)
    trail = marks[:, None] - shares[:, None] * slide[:2] / MARK_M
    return np.asarray(np.unique(np.rint(trail).reshape(-1, 2), axis=0) * MARK_M)


def without_repeats(marks: Array) -> Array:
    """Rows of X, Y and seconds, in order of time. A foot that stands presses again now and then."""
    keys = np.column_stack([np.rint(marks[:, :2] / MARK_M), marks[:, 2] // _REFRESHED_AFTER_S])
    return np.asarray(marks[np.unique(keys, axis=0, return_index=True)[1]])
