"""Round logs and weathered colour, for the cabin and its yard."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .fields import Array, Random, blend, unit
from .materials import Surface
from .mesh import MeshBuilder

BROWN_ALBEDO = (0.3, 0.16, 0.079)
GREY_ALBEDO = (0.3, 0.25, 0.21)
SAWN_ALBEDO = (0.36, 0.25, 0.135)
_SIDES = 8


def weathered(random: Random, greyness: float) -> Array:
    """The albedo of one piece of wood; no two are alike."""
    grey = np.clip(random.normal(greyness, 0.2), 0, 1)
    return blend(BROWN_ALBEDO, GREY_ALBEDO, grey) * random.uniform(0.7, 1.15)


def add_log(
    mesh: MeshBuilder,
    random: Random,
    start: ArrayLike,
    end: ArrayLike,
    radius_m: float,
    greyness: float = 0.25,
) -> None:
    """A slightly crooked, uneven log with paler sawn ends."""
    path = blend(start, end, np.linspace(0, 1, 4))
    path[1:-1] += random.normal(0, 0.006 * min(np.linalg.norm(path[-1] - path[0]), 2), (2, 3))
    radii_m = radius_m * random.uniform(0.92, 1.08, 4)
    albedo = weathered(random, greyness) * random.uniform(0.8, 1.15, (4, 1))
    rings = mesh.tubes(path[None], radii_m, _SIDES, albedo, Surface.WOOD)[0]
    sawn = blend(SAWN_ALBEDO, albedo[0], min(1, greyness + random.uniform(0, 0.5)))
    fan = [(0, side, side + 1) for side in range(1, _SIDES - 1)]
    ends = np.stack([rings[0, ::-1], rings[-1]])
    mesh.add(ends, fan, sawn, Surface.WOOD, grain_axis=unit(path[-1] - path[0]))
