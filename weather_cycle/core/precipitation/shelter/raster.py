"""Triangles, seen from above, as samples on a square grid.

Triangles are arrays of axis, corner and triangle. X and Y are in texels, whose centres are whole
numbers; Z is in metres.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...arrays import Array

_BATCH = 1_000_000  # texels tested at once


class Fragments(NamedTuple):
    texel: Array  # row * size + column
    z: Array
    triangle: Array


def bounds(coordinate: Array) -> tuple[Array, Array]:
    a, b, c = coordinate
    return np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)


def fragments(triangles: Array, size: int) -> Fragments:
    """Every crossing of a triangle with the vertical through a texel's centre."""
    first, count = [], []
    for coordinate in triangles[:2]:
        low, high = bounds(coordinate)
        first.append(np.maximum(np.ceil(low), 0).astype(np.int32))
        count.append(
            np.maximum(np.minimum(np.floor(high), size - 1) - first[-1] + 1, 0).astype(np.int32)
        )
    tested = count[0] * count[1]
    found = [(np.empty(0, np.int32), np.empty(0, np.float32), np.empty(0, np.int64))]
    for chosen in _batches(tested):
        (x, y, z), repeats = triangles[:, :, chosen], tested[chosen]
        x1, x2, y1, y2 = x[1] - x[0], x[2] - x[0], y[1] - y[0], y[2] - y[0]
        area = x1 * y2 - x2 * y1
        area[area == 0] = np.nan  # edge on: no test below passes
        own, step = _spread(repeats)
        row, column = np.divmod(step, count[0][chosen][own])
        column, row = column + first[0][chosen][own], row + first[1][chosen][own]
        dx, dy = column.astype(np.float32) - x[0][own], row.astype(np.float32) - y[0][own]
        u = dx * (y2 / area)[own] - dy * (x2 / area)[own]
        v = dy * (x1 / area)[own] - dx * (y1 / area)[own]
        hit = np.flatnonzero((u >= -1e-5) & (v >= -1e-5) & (u + v <= 1 + 1e-5))
        own = own[hit]
        height = z[0][own] + u[hit] * (z[1] - z[0])[own] + v[hit] * (z[2] - z[0])[own]
        found.append(((row * size + column)[hit], height, chosen[own]))
    return Fragments(*map(np.concatenate, zip(*found, strict=True)))


def cut_at(triangles: Array, levels: Array, size: int) -> Array:
    """Places along the triangles' cut at each texel's own level: X, Y, and the cut's own run."""
    column, row = (np.clip(c.mean(axis=0), 0, size - 1).astype(int) for c in triangles[:2])
    level = levels[row, column]
    low, high = bounds(triangles[2])
    crossing = (low < level) & (level < high)
    cut, level = triangles[:, :, crossing], level[crossing]
    bottom, middle, top = np.take_along_axis(cut, cut[2].argsort(axis=0)[None], 1).swapaxes(0, 1)

    def between(a: Array, b: Array) -> Array:
        return np.asarray(a[:2] + (b - a)[:2] * ((level - a[2]) / (b - a)[2]))

    start = between(bottom, top)
    run = between(middle, np.where(middle[2] < level, top, bottom)) - start
    steps = np.minimum(abs(run).max(axis=0) * 2 + 2, 8 * size).astype(np.int32)
    own, step = _spread(steps)
    places = start[:, own] + run[:, own] * (step / (steps - 1)[own])
    within = (np.rint(places).min(axis=0) >= 0) & (np.rint(places).max(axis=0) < size)
    return np.asarray(np.vstack([places, run[:, own]])[:, within])


def _spread(counts: Array) -> tuple[Array, Array]:
    """For counts of 2 and 3: the owners 0 0 1 1 1, and the steps 0 1 0 1 2."""
    owners = np.repeat(np.arange(len(counts)), counts)
    starts = (np.cumsum(counts) - counts).astype(np.int32)
    return owners, np.arange(len(owners), dtype=np.int32) - starts[owners]


def _batches(tested: Array) -> Iterator[Array]:
    wanted = np.flatnonzero(tested)
    batch = np.cumsum(tested[wanted]) // _BATCH
    yield from np.split(wanted, np.flatnonzero(np.diff(batch)) + 1)
