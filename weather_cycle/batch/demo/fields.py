"""Array arithmetic for shapes and colours: noise, ramps and directions."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Random: TypeAlias = np.random.Generator

UP = np.array([0.0, 0.0, 1.0])

_LATTICE_SIZE = 128
_LATTICE = np.random.default_rng(1).uniform(-1, 1, (_LATTICE_SIZE, _LATTICE_SIZE))


def smoothstep(start: float, end: float, value: ArrayLike) -> Array:
    """0 at `start`, 1 at `end`, in either order."""
    t = np.clip((np.asarray(value) - start) / (end - start), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def noise(x: Array, y: Array, size_m: float, octaves: int = 1, seed: int = 0) -> Array:
    """Smooth value noise, about -1 to 1, with features `size_m` across."""
    total = np.zeros(np.shape(x))
    u, v = x / size_m + 17.3 * seed, y / size_m + 5.7 * seed
    for octave in range(octaves):
        # Turning each octave hides the lattice.
        u, v = 0.8 * u - 0.6 * v + 3.1, 0.6 * u + 0.8 * v + 7.7
        i, j = np.floor(u).astype(int), np.floor(v).astype(int)
        s, t = smoothstep(0, 1, u - i), smoothstep(0, 1, v - j)
        for di, dj, weight in (
            (0, 0, (1 - s) * (1 - t)), (1, 0, s * (1 - t)), (0, 1, (1 - s) * t), (1, 1, s * t)
        ):  # fmt: skip
            corner = _LATTICE[(i + di) % _LATTICE_SIZE, (j + dj) % _LATTICE_SIZE]
            total += corner * weight * 0.5**octave
        u, v = 2 * u, 2 * v
    return total


def blend(a: ArrayLike, b: ArrayLike, factor: ArrayLike) -> Array:
    """Between two colours or points, with one factor for each."""
    weight = np.asarray(factor)[..., None]
    return np.asarray(np.asarray(a) * (1 - weight) + np.asarray(b) * weight)


def ramp(stops: ArrayLike, position: ArrayLike) -> Array:
    """Colours or points along evenly spaced `stops`, for positions from 0 to 1."""
    channels = np.asarray(stops).T
    spacing = np.linspace(0, 1, channels.shape[1])
    return np.stack([np.interp(np.asarray(position, float), spacing, c) for c in channels], -1)


def xyz(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1).astype(float)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12))


def level_directions(angle_rad: Array) -> Array:
    return xyz(np.cos(angle_rad), np.sin(angle_rad), 0)


def along_paths(paths: Array, which: Array, share: Array) -> Array:
    """The points that lie `share` (0 to 1) of the way along `paths[which]`."""
    position = np.clip(share, 0, 0.9999) * (paths.shape[1] - 1)
    index = position.astype(int)
    return blend(paths[which, index], paths[which, index + 1], position - index)
