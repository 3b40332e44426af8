"""Standing in for a whole shot's sky with a few pictures of it."""

import numpy as np

from ..arrays import Array
from ..sky.table import LUMINANCE


def telling_moments(sky_colors: Array, count: int) -> list[int]:
    """Rows to take pictures at: the ends, then wherever blending is farthest from the truth."""
    stops, rows = np.log2(np.maximum(sky_colors, 1e-30)), np.arange(len(sky_colors))
    if count == 1:
        return [len(rows) // 2]

    def with_worst(chosen: list[int]) -> list[int]:
        blended = np.column_stack([np.interp(rows, chosen, each[chosen]) for each in stops.T])
        gap = abs(rows[:, None] - chosen).min(axis=1)
        miss = (np.linalg.norm(stops - blended, axis=1) + 1e-6 * gap) * (gap > 0)
        return sorted([*chosen, int(miss.argmax())])

    chosen = sorted({0, len(rows) - 1})
    while len(chosen) < min(count, len(rows)):
        chosen = with_worst(chosen)
    for place in range(1, len(chosen) - 1):  # an early choice may look worse beside later ones
        chosen = with_worst(chosen[:place] + chosen[place + 1 :])
    return chosen


def dome_weights(sky_colors: Array, moments: list[int]) -> Array:
    """For each row, a weight for each picture. The blend is as bright as the sky was then."""
    rows, brightness = np.arange(len(sky_colors)), np.maximum(sky_colors @ LUMINANCE, 1e-30)
    shares = np.column_stack([np.interp(rows, moments, own) for own in np.eye(len(moments))])
    return np.asarray(shares * brightness[:, None] / brightness[moments])
