"""How a grid of voxels lies in a picture, since the World has no 3D texture.

Red holds a slice and green the one above it, so one look-up gives both. Each slice lies a column
on from the last, and a little higher: the picture repeats, so its place is linear in its number.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array

COLUMNS, MARGIN = 8, 4  # slices across the picture, and texels round each


class Atlas(NamedTuple):
    name: str
    side: int
    slices: int
    tile: float  # its width, in cloud units

    @property
    def voxel(self) -> float:
        return self.tile / self.side

    @property
    def cell(self) -> int:
        return self.side + 2 * MARGIN

    def laid_out(self, grid: Array, blue: Array) -> Array:
        """The picture of a grid that runs z, y, x and tiles. `blue` is the same in each slice."""
        picture = np.zeros((self.cell * self.slices // COLUMNS, self.cell * COLUMNS, 3), np.float32)
        for index in range(self.slices):
            rgb = np.dstack([grid[index], grid[(index + 1) % self.slices], blue])
            rows = (index * self.cell // COLUMNS + np.arange(self.cell)) % len(picture)
            columns = index % COLUMNS * self.cell + np.arange(self.cell)
            picture[np.ix_(rows, columns)] = np.pad(rgb, [(MARGIN,) * 2] * 2 + [(0, 0)], "wrap")
        return picture


CUMULUS = Atlas("Cumulus", 384, 40, 12.288)
BILLOWS = Atlas("Billows", 120, 120, 0.6)

# Distances are stored by their logarithm, which spends the 256 levels near the surface.
DEEPEST, KNEE, DISTANCE_RANGE = 0.2, 0.07, 22.0
