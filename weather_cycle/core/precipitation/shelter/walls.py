"""Where exactly a wall stands among the texels, so that its two sides can be told apart.

Texels near a wall hold its line in place of their hollow, as one negative number. A reader steps
away from that line, on its own side, until no filtered texel is on the other.
"""

import numpy as np

from ...arrays import Array

BEARINGS = 256  # in half a turn
SPAN = 8.0  # the offsets that one bearing holds, in texels, with the texel's centre half way
CLEAR_TEXELS = 1.9
_NEAR_TEXELS = 2
_SHORTEST_TEXELS = 0.3  # anything less is a leaf or a twig


def wall_lines(cuts: Array, size: int) -> Array:
    """For each texel, the code of the nearest line, or 0. `cuts` are as `raster.cut_at` gives."""
    cuts = cuts[:, np.hypot(*cuts[2:]) > _SHORTEST_TEXELS]
    cuts = cuts[:, np.argsort(-np.hypot(*cuts[2:]), kind="stable")]
    texel = np.rint(cuts[1]).astype(int) * size + np.rint(cuts[0]).astype(int)
    x, y, run_x, run_y = cuts[:, np.unique(texel, return_index=True)[1]]
    bearing = np.rint(np.arctan2(run_x, -run_y) * (BEARINGS / np.pi)) % BEARINGS
    normal_x, normal_y = (part(bearing * (np.pi / BEARINGS)) for part in (np.cos, np.sin))

    codes, nearest = np.zeros((size, size), np.float32), np.full((size, size), np.inf)
    steps = range(-_NEAR_TEXELS, _NEAR_TEXELS + 1)
    for across, along in ((a, b) for a in steps for b in steps):
        column, row = (
            np.clip(np.rint(each) + step, 0, size - 1).astype(int)
            for each, step in ((x, across), (y, along))
        )
        offset = (x - column) * normal_x + (y - row) * normal_y
        distance = np.hypot(x - column, y - row) + abs(offset)
        nearer = distance < nearest[row, column]
        at = row[nearer], column[nearer]
        nearest[at], codes[at] = distance[nearer], -(SPAN * (bearing + 0.5) + offset)[nearer]
    return codes
