"""Where snow piles on roofs, rails and branches, as balls that merge into caps.

They are laid out for one depth, and each frame scales the caps from their feet. Triangles are
arrays of axis, corner and triangle. Lengths are metres.
"""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from ..arrays import Array, smoothstep
from ..precipitation.shelter.tile import TILE, survey
from .blanket import REACH_M, Blanket, Overhead

MOULDED_AT_M = 0.3
_SINKING = 0.15  # of a ball's radius, into what it lies on

_HOLDS_UP = (0.35, 0.62)  # in the normal's Z
_LONGEST_EDGE_M = 3.0
_SPACING_M, _SPACING_PER_M, _TRIES_IN_A_CELL, _MOST_TRIES = (0.03, 0.07), 0.0025, 2.0, 900_000
_ON_TOP_M, _HEADROOM_M, _BLOWN_IN_M, _IN_THE_BLANKET_M = 0.16, 0.9, 0.3, 0.22
_SUPPORT_CELL_M = 0.1
_HEIGHT_BY_SUPPORT = ((0.015, 0.05, 0.2, 0.5, 0.7), (0.0, 0.17, 0.45, 0.85, 1.0))
_UNEVENNESS, _WAVES_PER_M = (
    0.045,
    np.array([(2.1, -1.1, 4.3, 7.1), (1.3, 2.9, -3.7, 5.3), (0, 2, 1, 3)]),
)
_EVENNESS_POWER = 4  # leaves that lie every way hold far less than a board
_VOXEL_M, _FINE_RADIUS_M, _VOXEL_PER_M, _MOST_VERTICES = 0.02, 0.085, 0.0016, 800_000
_LEAST_RADIUS_VOXELS, _SOUND_RADIUS_VOXELS = 0.5, 1.15
_TEXEL_M = 0.125


class Balls(NamedTuple):
    feet: Array
    radii: Array
    lifts: Array  # from each foot up to its ball's centre
    voxel_m: float


def balls(
    triangles: Array,
    overhead: Overhead,
    distance: Callable[[Array], Array],
    ground: Blanket | None = None,
    share: float = 1.0,
) -> list[Balls]:
    """A set for each size of voxel. `distance` is from the camera; `share` is of the budget."""
    corners = _facing_up(triangles, distance, ground)
    feet, area, normals, away = _scattered(corners, distance, share)
    up = normals[:, 2]
    top, inside_m, _, _ = overhead(feet).T
    below = top - feet[:, 2]
    lies = (below < _ON_TOP_M / up) | ((below > _HEADROOM_M) & (inside_m < _BLOWN_IN_M))
    lies &= ~_is_buried(feet, ground) & ~_is_close_under(feet, up)
    feet, area, normals, up, away = (each[lies] for each in (feet, area, normals, up, away))
    if not len(feet):
        return []

    height = np.interp(_support(feet, area, normals), *_HEIGHT_BY_SUPPORT)
    height *= smoothstep(*_HOLDS_UP, up) * up
    height *= 1 + _UNEVENNESS * np.sin(feet @ _WAVES_PER_M).sum(axis=1)
    radii = height * (MOULDED_AT_M / (2 - _SINKING))
    voxels = np.maximum(_VOXEL_M * (1 + (radii > _FINE_RADIUS_M)), away * _VOXEL_PER_M)
    voxels = _VOXEL_M * 2 ** np.ceil(np.log2(voxels / _VOXEL_M) - 1e-6)
    # A narrow cap has far more surface than the strip that it lies on.
    vertices = (3 * area / np.maximum(height, 0.2) / voxels**2)[radii > voxels / 2].sum()
    voxels *= max(float(np.sqrt(vertices / (_MOST_VERTICES * share))), 1.0)
    shows = radii > _LEAST_RADIUS_VOXELS * voxels
    found = []
    for voxel_m in np.unique(voxels[shows]).tolist():
        chosen = np.flatnonzero(shows & (voxels == voxel_m))
        chosen = chosen[np.unique(_cells(feet[chosen], 1.3 * voxel_m), return_index=True)[1]]
        sound = np.maximum(radii[chosen], _SOUND_RADIUS_VOXELS * voxel_m)
        found.append(
            Balls(feet[chosen], sound, radii[chosen] * (1 - _SINKING) / up[chosen], voxel_m)
        )
    return found


def own_shelter(triangles: Array) -> Overhead:
    """The shelter that a thing gives itself."""
    low, high = triangles[:2].min(axis=(1, 2)), triangles[:2].max(axis=(1, 2))
    texel_m = max(_TEXEL_M, float((high - low).max()) / (TILE - 1))
    texels = survey(triangles, low, texel_m).texels

    def overhead(places: Array) -> Array:
        column, row = np.clip((places[:, :2] - low) / texel_m + 1, 0, TILE + 1).astype(int).T
        return np.asarray(texels[row, column])

    return overhead


def right_side_out(triangles: Array) -> Array:
    """Turns round a solid that is inside out, or a sheet that faces down."""
    x, y, z = triangles
    level_area = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0])
    is_inverted = (level_area * (z.mean(axis=0) - z.min() + 0.01)).sum() < 0
    return triangles[:, ::-1] if is_inverted else triangles


def _is_close_under(feet: Array, up: Array) -> Array:
    """Another of them, as a rafter is under its roof. The shelter map is too coarse to tell."""
    cells, own = np.unique(_cells(feet * (1, 1, 0), _SUPPORT_CELL_M), return_inverse=True)
    highest = np.full(len(cells), -np.inf)
    np.maximum.at(highest, own, feet[:, 2])
    below, slope = highest[own] - feet[:, 2], np.sqrt(np.maximum(1 - up**2, 0)) / up
    return np.asarray(
        (below > _SUPPORT_CELL_M * (0.5 + 1.4 * np.minimum(slope, 1)))
        & (below < _HEADROOM_M + _ON_TOP_M)
    )


def _is_buried(places: Array, ground: Blanket | None) -> Array:
    if ground is None:
        return np.zeros(len(places), bool)
    floor, cover = ground.under(places)
    # Where the blanket thins away, the caps must not take its place.
    is_far = np.maximum(
        *(abs(places[:, n] - axis.mean()) - np.ptp(axis) / 2 for n, axis in enumerate(ground[:2]))
    )
    return np.asarray(
        (places[:, 2] - floor < _IN_THE_BLANKET_M) & ((cover > 0) | (is_far > -REACH_M / 2))
    )


def _facing_up(
    triangles: Array, distance: Callable[[Array], Array], ground: Blanket | None
) -> Array:
    """As triangle, corner and axis: those within reach, with the large ones cut smaller."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0], axis=0)
    waiting = triangles[:, :, normals[2] > _HOLDS_UP[0] * np.linalg.norm(normals, axis=0)].T
    found = [np.empty((0, 3, 3), np.float32)]
    while len(waiting):
        edges = np.linalg.norm(np.roll(waiting, -1, axis=1) - waiting, axis=2)
        middles, longest = waiting.mean(axis=1), edges.max(axis=1)
        is_near, is_small = distance(middles) < REACH_M + longest, longest < _LONGEST_EDGE_M
        small = waiting[is_near & is_small]
        found.append(small[~_is_buried(small.reshape(-1, 3), ground).reshape(-1, 3).all(axis=1)])
        cut = is_near & ~is_small
        order = (edges[cut].argmax(axis=1)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(waiting[cut], order[..., None], 1).swapaxes(0, 1)
        waiting = np.concatenate(
            [np.stack(each, 1) for each in ((a, (a + b) / 2, c), ((a + b) / 2, b, c))]
        )
    return np.concatenate(found)


def _scattered(
    corners: Array, distance: Callable[[Array], Array], share: float
) -> tuple[Array, Array, Array, Array]:
    """Places, the level area that each stands for, its normal, and its distance."""
    rng, sides = np.random.default_rng(0), corners[:, 1:] - corners[:, :1]
    normals = np.cross(sides[:, 0], sides[:, 1])
    area, away = np.linalg.norm(normals, axis=1) / 2 + 1e-12, distance(corners.mean(axis=1))
    width = 2 * area / np.linalg.norm(sides, axis=2).max(axis=1, initial=1e-6)
    spacing = np.maximum(np.clip(width / 3, *_SPACING_M), away * _SPACING_PER_M)
    expected = _TRIES_IN_A_CELL * area / spacing**2
    expected *= min(_MOST_TRIES * share / max(expected.sum(), 1), 1)
    own = np.repeat(np.arange(len(area)), (expected + rng.random(len(area))).astype(int))
    # Along a sequence that leaves no large gaps, folded into the triangle.
    along = (np.arange(len(own))[:, None] * (0.7548776662, 0.5698402910)) % 1
    along = np.where(along.sum(axis=1, keepdims=True) > 1, 1 - along, along)
    places = corners[own, 0] + np.einsum("ps,psa->pa", along, sides[own])
    normals /= 2 * area[:, None]
    return places, (area * normals[:, 2] / expected)[own], normals[own], away[own]


def _cells(places: Array, size_m: float) -> Array:
    x, y, z = np.floor(places / size_m).astype(np.int64).T
    return np.asarray((x << 42) + (y << 21) + z)


def _support(feet: Array, area: Array, normals: Array) -> Array:
    """How much there is to lie on round each: 1 on a roof, and 0.2 on a rail."""
    total, weights = np.zeros((4, len(feet))), (area, *(normals.T * area))
    for shift in (0.0, _SUPPORT_CELL_M / 2):  # two grids, so that neither shows
        cells, own = np.unique(_cells(feet + shift, _SUPPORT_CELL_M), return_inverse=True)
        before = np.pad(
            np.cumsum([np.bincount(own, each) for each in weights], axis=1), ((0, 0), (1, 0))
        )
        around = np.zeros((4, len(cells)))
        for x, y in product((-1, 0, 1), repeat=2):
            column = cells + (x << 42) + (y << 21)
            low, high = (np.searchsorted(cells, column + z) for z in (-1, 2))
            around += before[:, high] - before[:, low]
        total += around[:, own]
    evenness = np.linalg.norm(total[1:], axis=0) / total[0]
    return np.asarray(total[0] * evenness**_EVENNESS_POWER / (2 * (3 * _SUPPORT_CELL_M) ** 2))
