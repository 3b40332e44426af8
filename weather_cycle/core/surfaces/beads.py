"""A tile of drops as they sit on glass: a few large, many small, none touching or quite round."""

import numpy as np

from ..arrays import Array

STEEPEST = 1.6  # the slope that fills the texture's range
_SIDE, _TRIES = 512, 1500
_RADIUS_TEXELS, _SIZE_POWER = (2.2, 13.0), -2.4  # how their number falls with their radius
_RIM_SINE = 0.82  # of the angle at which water meets the surface
_LOBE_DEPTH, _SAG = 0.09, 0.16


def bead_tile() -> Array:
    """The slope along X and Y about a half, and the order of landing, which is 1 between drops."""
    rng = np.random.default_rng(17)
    least, most = (each ** (_SIZE_POWER + 1) for each in _RADIUS_TEXELS)
    radii = rng.uniform(most, least, _TRIES) ** (1 / (_SIZE_POWER + 1))
    tile = np.full((_SIDE, _SIDE, 3), (0.5, 0.5, 1.0))
    for radius in np.sort(radii)[::-1]:
        steps = np.arange(-int(1.5 * radius) - 3, int(1.5 * radius) + 4)
        at = np.ix_(*((steps + rng.integers(_SIDE)) % _SIDE for _ in range(2)))
        x, y = np.meshgrid(steps + rng.random(), steps + rng.random())
        size = radius / _RADIUS_TEXELS[1]
        y = y / (1 + _SAG * size)
        angle, phases = np.arctan2(y, x), rng.uniform(0, 2 * np.pi, 3)
        lobes = sum(np.sin(n * angle + phase) / (n - 1) for n, phase in enumerate(phases, 2))
        outline = radius * (1 + _LOBE_DEPTH * (0.5 + size) * lobes)
        within = outline - np.hypot(x, y)
        patch = tile[at]
        if (patch[within > -2.5, 2] < 1).any():
            continue
        sine = _RIM_SINE * np.minimum(1 - within / outline, 1)
        slope = sine / np.sqrt(1 - sine**2) * np.clip(within + 0.5, 0, 1) / (2 * STEEPEST)
        order = np.full_like(x, 0.9 * rng.random())
        drop = np.dstack([0.5 - slope * np.cos(angle), 0.5 - slope * np.sin(angle), order])
        tile[at] = np.where((within > -1)[..., None], drop, patch)
    return tile
