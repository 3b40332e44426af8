"""Stitching perspective views into an equirectangular picture. Rows run from the bottom."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep

_SQUARE_REACH = 1.15  # past the 1 of a cube's face, so that neighbours overlap
_STEREO_VIEWS = 8  # the eyes turn with the head, in this many steps
_STEREO_REACH = 0.56


class View(NamedTuple):
    """The frame's half width and half height are measured at a distance of 1."""

    yaw: float  # radians, clockwise from the middle of the panorama
    pitch: float
    half_width: float = _SQUARE_REACH
    half_height: float = _SQUARE_REACH

    @property
    def axes(self) -> Array:
        """Rows: right, up and ahead, where the middle of the panorama is +Y."""
        level = np.array([math.sin(self.yaw), math.cos(self.yaw), 0.0])
        right = np.array([level[1], -level[0], 0.0])
        ahead = level * math.cos(self.pitch) + (0.0, 0.0, math.sin(self.pitch))
        return np.array([right, np.cross(right, ahead), ahead])

    def size_px(self, panorama_width_px: int) -> tuple[int, int]:
        """As sharp in its middle as the panorama, and a little more for the resampling."""
        height = max(math.ceil(1.2 * self.half_height * panorama_width_px / math.pi), 8)
        return max(math.ceil(height * self.half_width / self.half_height), 4), height


POLES = (View(0.0, math.pi / 2), View(0.0, -math.pi / 2))


def level_views(stereo: bool) -> list[View]:
    count, reach = (_STEREO_VIEWS, _STEREO_REACH) if stereo else (4, _SQUARE_REACH)
    return [View(math.tau * step / count, 0.0, reach) for step in range(count)]


def directions(width: int, height: int) -> Array:
    """Of each pixel's centre."""
    yaw = ((np.arange(width, dtype=np.float32) + 0.5) / width - 0.5) * math.tau
    pitch = ((np.arange(height, dtype=np.float32)[:, None] + 0.5) / height - 0.5) * math.pi
    parts = (np.sin(yaw) * np.cos(pitch), np.cos(yaw) * np.cos(pitch), np.sin(pitch))
    return np.stack(np.broadcast_arrays(*parts), axis=-1)


def stitched(pictures: Sequence[tuple[View, Array]], width: int, height: int) -> Array:
    """Each view fades out toward its edges, where screen-space effects fail."""
    rays = directions(width, height)
    total, weights = np.zeros((height, width, 4), np.float32), np.zeros((height, width), np.float32)
    for view, pixels in pictures:
        right, up, ahead = np.moveaxis(rays @ view.axes.T.astype(np.float32), -1, 0)
        rows, columns = pixels.shape[:2]
        reach = np.maximum(ahead, 1e-6) * view.half_height
        x, y = right / (reach * columns / rows), up / reach
        seen = (abs(x) < 1) & (abs(y) < 1)
        x, y = x[seen], y[seen]
        weight = smoothstep(1.0, 0.7, abs(x)) * smoothstep(1.0, 0.7, abs(y)) + 1e-9
        total[seen] += _sampled(pixels, x, y) * weight[:, None]
        weights[seen] += weight
    return np.asarray(total / weights[..., None])


def _sampled(pixels: Array, x: Array, y: Array) -> Array:
    """`x` and `y` run from -1 to 1 across the picture."""
    rows, columns = pixels.shape[:2]
    column = np.clip((x + 1) * columns / 2 - 0.5, 0, columns - 1.001)
    row = np.clip((y + 1) * rows / 2 - 0.5, 0, rows - 1.001)
    left, low = column.astype(int), row.astype(int)
    across = (column - left)[:, None]
    below, above = (mix(pixels[at, left], pixels[at, left + 1], across) for at in (low, low + 1))
    return np.asarray(mix(below, above, (row - low)[:, None]))
