"""Where the ground would hold water."""

import numpy as np

from ...arrays import Array

_WIDEST_M = 2.5
_DRAINS_WITHIN_M = 3.0
_DEEPEST_M = 0.25  # anything more is a gap between things, or a ditch that rain does not fill


def hollows(ground: Array, texel_m: float) -> Array:
    """The depth of water, once narrow dips are filled to the brim and left to drain."""
    radius = round(_WIDEST_M / 2 / texel_m)
    level = -highest_near(-highest_near(ground, radius), radius)
    for _ in range(round(_DRAINS_WITHIN_M / texel_m)):
        lowest = level.copy()
        for mine, beside in ((np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:])):
            np.minimum(lowest[mine], level[beside], out=lowest[mine])
            np.minimum(lowest[:, mine], level[:, beside], out=lowest[:, mine])
        level = np.maximum(lowest, ground)
    depth = level - ground
    return np.asarray(np.clip(np.minimum(depth, 2 * _DEEPEST_M - depth), 0, None))


def highest_near(heights: Array, radius: int) -> Array:
    highest = heights.copy()
    for rows in (highest, highest.T):
        for _ in range(radius):
            rows[1:] = np.maximum(rows[1:], rows[:-1])
            rows[:-1] = np.maximum(rows[1:], rows[:-1])
    return highest
