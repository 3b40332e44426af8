"""Storm cells: the weather that they bring to the camera as they pass."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array, smoothstep

FLASHES_A_MINUTE = 9.0
LEAST_RADIUS_M = 1.0  # a smaller cell is not there

# Edges of fades, by the camera's distance in radii: the gust front leads, and the rain comes last.
_GUST_RADII, _LULL_RADII, _COVER_RADII, _RAIN_RADII = (
    (2.6, 1.7),
    (0.2, 1.2),
    (2.1, 1.15),
    (1.25, 0.55),
)
_GUST_M_S, _LULL_SHARE, _HEAVIEST_RAIN = 16.0, 0.6, 0.85
_OUT_OF_REACH = 1e6


class Where(NamedTuple):
    east_m: Array  # of the site
    north_m: Array
    radius_m: Array
    from_camera_m: Array


class Cell(NamedTuple):
    """Its rows, one for each frame from `start`, are packed so that two cells compare quickly."""

    start: int
    packed: bytes  # with x and y in place of east and north
    shot: int = 0  # the only one that has it; 0 for all
    north: float = 0.0

    @classmethod
    def of(cls, start: int, rows: Array, shot: int = 0) -> "Cell":
        return cls(start, np.asarray(rows, np.float32).tobytes(), shot)

    def at(self, frames: Array) -> Where:
        rows = np.frombuffer(self.packed, np.float32).reshape(-1, len(Where._fields))
        known = self.start + np.arange(len(rows))
        x_m, y_m, *rest = (np.interp(frames, known, column) for column in rows.T)
        place_m = (x_m + 1j * y_m) * np.exp(1j * np.radians(self.north))
        return Where(place_m.real, place_m.imag, *rest)


class Squall(NamedTuple):
    """The least weather that there is at the camera."""

    cloud_cover: Array
    rain: Array
    wind_m_s: Array
    cells: Array  # how many there are


def squall(cells: Sequence[Cell], frames: Array) -> Squall:
    radii, count = np.full(len(frames), _OUT_OF_REACH), np.zeros(len(frames))
    for where in (cell.at(frames) for cell in cells):
        is_there = where.radius_m > LEAST_RADIUS_M
        away = where.from_camera_m / np.maximum(where.radius_m, LEAST_RADIUS_M)
        radii, count = np.where(is_there, np.minimum(radii, away), radii), count + is_there
    lull = _LULL_SHARE + (1 - _LULL_SHARE) * smoothstep(*_LULL_RADII, radii)
    return Squall(
        cloud_cover=smoothstep(*_COVER_RADII, radii),
        rain=_HEAVIEST_RAIN * smoothstep(*_RAIN_RADII, radii),
        wind_m_s=_GUST_M_S * smoothstep(*_GUST_RADII, radii) * lull,
        cells=count,
    )
