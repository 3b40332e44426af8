"""Reading the grids of voxels that `tools/clouds/make_shapes.py` lays out as pictures."""

from ...core.clouds.atlas import COLUMNS, MARGIN, Atlas
from ..blender.images import look_up, shipped_image
from ..builder import Float, Vector, floor, mix, vector_math


def voxel(atlas: Atlas, tiles: Vector, level: Float) -> tuple[Float, Float]:
    """The grid at X and Y in tiles and at a level in slices, and the picture's blue there."""
    cells = (1 / COLUMNS, COLUMNS / atlas.slices, 0.0)  # the size of one, in the picture
    inner, edge = (
        (cells[0] * texels / atlas.cell, cells[1] * texels / atlas.cell, 0.0)
        for texels in (atlas.side, MARGIN)
    )
    below = floor(level)
    corner = below * (1 / COLUMNS, 1 / atlas.slices, 0.0) + edge
    at = vector_math("FRACTION", tiles).vector() * inner + corner
    texel = look_up(shipped_image(atlas.name), at, extension="REPEAT").vector()
    return mix(texel.x, texel.y, level - below), texel.z
