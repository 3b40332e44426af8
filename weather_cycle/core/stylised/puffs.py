"""The shapes of cartoon clouds."""

import numpy as np

from ..arrays import Array

_CREASE = 45.0  # higher is sharper, where two lumps meet
_STRETCH = np.array([1.7, 1.15, 1.0])  # spreads a ball's vertices along the cloud


def puffed(directions: Array, seed: int) -> Array:
    """A ball's vertices, pushed out to the skin of a heap of lumps with a flat base."""
    dice = np.random.default_rng(seed)
    along = np.concatenate([np.linspace(-0.72, 0.72, 5), dice.uniform(-0.5, 0.5, 9)])
    middle = 1 - abs(along)
    radii = (0.14 + 0.24 * middle) * dice.uniform(0.75, 1.1, len(along))
    heights = middle * dice.uniform(0.0, 0.42, len(along)) * (np.arange(len(along)) >= 5)
    across = middle * dice.uniform(-0.4, 0.4, len(along)) * (1 - heights * 1.5)
    centres = np.column_stack([along, across, heights])
    rays = directions * _STRETCH
    rays /= np.linalg.norm(rays, axis=1, keepdims=True)
    nearest = rays @ centres.T
    inside = radii**2 - (centres**2).sum(axis=1) + nearest**2
    reach = np.where(inside > 0, nearest + np.sqrt(np.maximum(inside, 0)), 0.15)
    places = rays * (np.log(np.exp(_CREASE * reach).sum(axis=1)) / _CREASE)[:, None]
    places[:, 2] = np.where(places[:, 2] < 0, places[:, 2] * 0.4, places[:, 2])
    return np.asarray(places)
