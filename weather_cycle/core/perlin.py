"""The Perlin noise of Blender's Noise Texture, so that `core` can see the clouds too."""

import numpy as np

from .arrays import Array

_CORNERS = np.array([[n & 1, n >> 1 & 1, n >> 2] for n in range(8)], np.int32).T[:, :, None]
_AMPLITUDE = 0.982


def _gradients() -> Array:
    """Perlin's sixteen edge directions, by the low bits of the hash."""
    table = np.zeros((3, 16), np.float32)
    for n in range(16):
        second_axis = 1 if n < 4 else 0 if n in (12, 14) else 2
        table[0 if n < 8 else 1, n] += -1 if n & 1 else 1
        table[second_axis, n] += -1 if n & 2 else 1
    return table


_GRADIENTS = _gradients()


def perlin(points: Array) -> Array:
    """One octave, from -1 to 1, at points given as rows of x, y and z."""
    cells = np.floor(points)
    inside = (points - cells).astype(np.float32)
    keys = (cells.astype(np.int32)[:, None] + _CORNERS).view(np.uint32)
    slopes = _GRADIENTS.take(_jenkins(keys) & np.uint32(15), axis=1)
    values = (slopes * (inside[:, None] - _CORNERS.astype(np.float32))).sum(axis=0)
    for fade in inside * inside * inside * (inside * (inside * 6 - 15) + 10):
        values = values[0::2] + (values[1::2] - values[0::2]) * fade
    return np.asarray(_AMPLITUDE * values[0])


def _jenkins(keys: Array) -> Array:
    """The final mix of Bob Jenkins's lookup3, on three words."""
    words = list(keys + np.uint32(0xDEADBEEF + (3 << 2) + 13))
    for turn, bits in enumerate((14, 11, 25, 16, 4, 14, 24)):
        target, source = words[(turn + 2) % 3], words[(turn + 1) % 3]
        target ^= source
        target -= (source << np.uint32(bits)) | (source >> np.uint32(32 - bits))
    return np.asarray(words[2])
