"""Telling plants apart by their shape. Points are in world space, with Z up."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array

_WIDEST_PLANT = 2.5  # times its height
_FEWEST_BLADES = 4
_FOOT_HEIGHT, _ROOT_HEIGHT = 0.03, 0.15  # shares of the whole height
_ROOTED_SHARE = 0.8  # of a meadow's pieces


class Extent(NamedTuple):
    low: Array
    high: Array
    foot: Array  # the middle of what is lowest

    @property
    def height(self) -> float:
        return float(self.high[2] - self.low[2])

    @property
    def width(self) -> float:
        return float((self.high - self.low)[:2].max())

    @property
    def is_wide(self) -> bool:
        return self.width > _WIDEST_PLANT * self.height

    def is_round(self, other: "Extent") -> bool:
        """Whether, seen from above, this covers the middle of the other."""
        middle = (other.low + other.high)[:2] / 2
        return bool(np.all((self.low[:2] <= middle) & (middle <= self.high[:2])))


def extent_of(points: Array) -> Extent:
    axes = np.ascontiguousarray(points.T)
    low, high = axes.min(axis=1), axes.max(axis=1)
    lowest = points[axes[2] <= low[2] + _FOOT_HEIGHT * (high[2] - low[2])]
    return Extent(low, high, np.append(lowest[:, :2].mean(axis=0), low[2]))


def joined(parts: list[Extent]) -> Extent:
    lows, highs = [part.low for part in parts], [part.high for part in parts]
    foot = min((part.foot for part in parts), key=lambda each: each[2])
    return Extent(np.min(lows, axis=0), np.max(highs, axis=0), foot)


def islands(point_count: int, edges: Array) -> Array:
    """For each point, the number of the connected piece that it is in."""
    label = np.arange(point_count)
    while len(edges := edges[label[edges[:, 0]] != label[edges[:, 1]]]):
        first, second = label[edges[:, 0]], label[edges[:, 1]]
        label[np.maximum(first, second)] = np.minimum(first, second)
        while not np.array_equal(label, shorter := label[label]):
            label = shorter
    return np.asarray(np.unique(label, return_inverse=True)[1])


def is_meadow(points: Array, edges: Array) -> bool:
    """Many pieces, spread wide or nearly all rooted in the ground."""
    piece = islands(len(points), edges)
    if piece.max() + 1 < _FEWEST_BLADES:
        return False
    whole = extent_of(points)
    rooted = np.unique(piece[points[:, 2] < whole.low[2] + _ROOT_HEIGHT * whole.height])
    return whole.is_wide or len(rooted) > _ROOTED_SHARE * (piece.max() + 1)
