"""One square of the shelter map. Lengths are metres."""

import math
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from .hollows import hollows
from .raster import cut_at, fragments
from .walls import wall_lines

TILE = 256  # texels along a side; one more all round is stored, for filtering
NOTHING_M = -5000.0  # the height where there is no surface
REACH_M = 3.6  # how far under a roof the way from the open air is followed
SEALED_M = 40.0  # stands for any longer way, or none
_FLOOR_WITHIN_M = 1.0  # of the lowest surface: a porch's floor is its ground
_WALLS_AT_M = 1.6
_LEAST_HEADROOM_M = 0.5
_LEAST_EAVE_M = 0.4
_LEAST_BRANCH_M, _LEAVES_FOR_A_DRIP = 1.5, 13


class Tile(NamedTuple):
    texels: (
        Array  # rows of top, the way in from the open air, a hollow's depth or a wall, and ground
    )
    eaves: (
        Array  # rows of x, y, z, the height that a drip falls to, and 1 for a roof or 0 for a leaf
    )


def margin_texels(texel_m: float) -> int:
    return math.ceil(REACH_M / texel_m) + 1


def survey(triangles: Array, corner: Array, texel_m: float) -> Tile:
    margin = margin_texels(texel_m)
    size, origin = TILE + 2 * margin, (corner - (margin - 0.5) * texel_m).astype(np.float32)
    local = triangles.copy()
    local[:2] = (triangles[:2] - origin[:, None, None]) / texel_m
    texel, z, source = fragments(local, size)
    used = np.bincount(source, minlength=triangles.shape[2]) > 0
    source = (np.cumsum(used) - 1)[source]
    a, b, c = triangles[:, :, used].swapaxes(0, 1)
    normals = np.cross(b - a, c - a, axis=0)
    doubled_area = np.sqrt((normals**2).sum(axis=0))
    normals /= doubled_area
    up = normals[2][source]

    def highest(heights: Array, chosen: Array | slice) -> Array:
        found = np.full(size * size, NOTHING_M, np.float32)
        np.maximum.at(found, texel[chosen], heights[chosen])
        return found

    top = highest(z, slice(None))
    # The underside of a slab is no floor, unless nothing there faces up.
    lowest = -highest(-z, up > 0)
    lowest = np.minimum(np.where(lowest <= top, lowest, -highest(-z, slice(None))), top)
    floors = (abs(up) > 0.7) & (z <= lowest[texel] + _FLOOR_WITHIN_M)
    ground = np.maximum(highest(z, floors), lowest)

    roofing = (z == top[texel]) & (doubled_area[source] > 0.02)  # not leaves
    slopes = (normals[:2] * np.sign(normals[2]))[:, source[roofing]]
    top, lowest, ground = (each.reshape(size, size) for each in (top, lowest, ground))
    cuts, walls = cut_at(local, lowest + _WALLS_AT_M, size), np.zeros((size, size), bool)
    walls[tuple(np.rint(cuts[1::-1]).astype(int))] = True
    inside = _way_in(top - lowest > _LEAST_HEADROOM_M, walls, margin) * texel_m
    lines = wall_lines(cuts, size)
    hollow = np.where(lines < 0, lines, hollows(ground, texel_m))
    layers = np.dstack([top, np.minimum(inside, SEALED_M), hollow, ground])

    roofs = _eaves(np.where(walls, np.nan, top), texel[roofing], slopes)
    column, row, *heights = np.hstack([roofs, _branches(top, ground, texel[roofing])])
    own = (np.minimum(column, row) >= margin) & (np.maximum(column, row) < margin + TILE)
    eaves = np.array([column * texel_m + origin[0], row * texel_m + origin[1], *heights]).T[own]
    kept = slice(margin - 1, margin + TILE + 1)
    return Tile(layers[kept, kept].astype(np.float32), eaves)


def _way_in(covered: Array, walls: Array, steps: int) -> Array:
    """Texels from the open air to each covered one, going round walls."""
    reached = ~covered
    way = np.where(covered, np.inf, 0.0)
    for step in range(1, steps):
        source, beside = reached & ~walls, np.zeros_like(reached)
        beside[1:] |= source[:-1]
        beside[:-1] |= source[1:]
        beside[:, 1:] |= source[:, :-1]
        beside[:, :-1] |= source[:, 1:]
        way[beside & ~reached] = step
        reached = reached | beside
    return np.where(covered & walls, np.inf, way)


def _eaves(top: Array, texel: Array, slopes: Array) -> Array:
    """Column, row, height and landing of each place where water runs off a roof."""
    size = len(top)
    row, column = np.divmod(texel, size)
    steepness = np.hypot(*slopes)
    turn = texel * 2.399963  # a flat roof spills on every side
    downhill = np.where(steepness > 0.02, slopes / (steepness + 1e-9), [np.cos(turn), np.sin(turn)])
    beyond = np.clip(np.rint([column, row] + downhill), 0, size - 1).astype(int)
    height, landing = top[row, column], top[beyond[1], beyond[0]]
    edge = (height - landing > _LEAST_EAVE_M) & (landing > NOTHING_M) & (steepness < 0.9)
    lip = np.array([column, row]) + 0.6 * downhill
    return np.asarray(np.array([*lip, height, landing, np.ones_like(height)])[:, edge])


def _branches(top: Array, ground: Array, roofed: Array) -> Array:
    """As `_eaves`, for a few of the leaves and twigs that hang over the ground."""
    hanging = (top - ground > _LEAST_BRANCH_M).ravel()
    hanging[roofed] = False
    row, column = np.divmod(np.flatnonzero(hanging)[::_LEAVES_FOR_A_DRIP], len(top))
    return np.array([column, row, top[row, column], ground[row, column], np.zeros(len(row))])
