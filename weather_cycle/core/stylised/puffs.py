"""The shapes of cartoon clouds."""

import numpy as np

from ..arrays import Array

_CREASE = 45.0  # higher is sharper, where two lumps meet
_STRETCH = np.array([1.7, 1.15, 1.0])  # spreads a ball's vertices along the cloud
# A row of lumps makes the base, and more are heaped on it. They are largest in the middle.
_BASE_LUMPS, _BASE_REACH = 5, 0.72
_HEAPED_LUMPS, _HEAP_REACH, _HEAP_HEIGHT = 9, 0.5, 0.42
_END_RADIUS, _MIDDLE_SWELL, _RADIUS_SCATTER = 0.14, 0.24, (0.75, 1.1)
_HALF_WIDTH, _NARROWING = 0.4, 1.5  # with height
_CORE_RADIUS = 0.15  # where a ray meets no lump
_UNDERSIDE_SQUASH = 0.4


def puffed(directions: Array, seed: int) -> Array:
    """A ball's vertices, pushed out to the skin of a heap of lumps with a flat base."""
    rng = np.random.default_rng(seed)
    base = np.linspace(-_BASE_REACH, _BASE_REACH, _BASE_LUMPS)
    along = np.concatenate([base, rng.uniform(-_HEAP_REACH, _HEAP_REACH, _HEAPED_LUMPS)])
    count, middle = len(along), 1 - abs(along)
    radii = (_END_RADIUS + _MIDDLE_SWELL * middle) * rng.uniform(*_RADIUS_SCATTER, count)
    heights = middle * rng.uniform(0.0, _HEAP_HEIGHT, count) * (np.arange(count) >= _BASE_LUMPS)
    across = middle * rng.uniform(-_HALF_WIDTH, _HALF_WIDTH, count) * (1 - _NARROWING * heights)
    centres = np.column_stack([along, across, heights])
    rays = directions * _STRETCH
    rays /= np.linalg.norm(rays, axis=1, keepdims=True)
    nearest = rays @ centres.T
    inside = radii**2 - (centres**2).sum(axis=1) + nearest**2
    reach = np.where(inside > 0, nearest + np.sqrt(np.maximum(inside, 0)), _CORE_RADIUS)
    places = rays * (np.log(np.exp(_CREASE * reach).sum(axis=1)) / _CREASE)[:, None]
    places[places[:, 2] < 0, 2] *= _UNDERSIDE_SQUASH
    return np.asarray(places)
