"""The snow on the ground, as a grid that is finest near the camera. Lengths are metres."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from ..arrays import Array, smoothstep
from ..precipitation.shelter.hollows import highest_near
from ..precipitation.shelter.tile import NOTHING_M

Overhead: TypeAlias = Callable[[Array], Array]  # from places to the shelter map's four columns

REACH_M = 70.0  # from the camera's path. Farther off, white shading serves as well
_FINEST_M, _SPACING_PER_M, _FINE_MARGIN_M, _MOST_ROWS = 0.125, 0.025, 5.0, 520
_RIM_M = 20.0  # over which it thins away

_WIDEST_THING_CELLS, _BURIED_M = 8, 0.15  # a narrower, taller thing stands in it, with its own cap
_CLIFF_M, _CLIFF_SLOPE = 0.25, 1.4
_HOLDS_SLOPE = (1.4, 0.7)
_ROOF_M, _BLOWN_IN_M = 0.5, (0.9, 0.1)
_ROUNDING = 1.7  # so that it is whole where it meets a wall

_LEE_BY_M = ((0.0, 1.2, 2.2, 3.6, 5.5), (0.5, 1.0, 0.8, 0.3, 0.0))  # by metres upwind
_FULL_FENCE_M, _DRIFT_WIND_M_S, _DRIFT_GAIN = 1.2, (-2.0, 9.0), 1.3
_SWELLS, _SWELL_M, _SWELL_DEPTH, _SWELL_STRETCH = 24, (0.9, 9.0), 0.035, 0.45


class Blanket(NamedTuple):
    """Each array has a row for each Y and a column for each X."""

    x: Array
    y: Array
    floor: Array
    smoothed: Array  # the floor as deep snow rounds it
    cover: Array  # 0 under a roof
    share: Array  # of the level depth, with its drifts

    def under(self, places: Array) -> tuple[Array, Array]:
        """The floor and the cover nearest each place."""
        column, row = _nearest(self.x, places[:, 0]), _nearest(self.y, places[:, 1])
        return self.floor[row, column], self.cover[row, column]

    def quads(self) -> Array:
        """The corners of those that hold any snow, counted row by row."""
        index = np.arange(self.floor.size).reshape(self.floor.shape)
        corners = np.stack([index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]], -1)
        corners = corners.reshape(-1, 4)
        is_whole = (self.floor.ravel()[corners] > NOTHING_M / 2).all(axis=1)
        return np.asarray(corners[is_whole & self.cover.ravel()[corners].any(axis=1)])


def blanket(overhead: Overhead, bare: Overhead | None, focus: Array, wind_m_s: Array) -> Blanket:
    """`bare` maps what takes no snow. `focus` is the places that the camera is at or near."""
    x, y = (_graded(focus[:, n].min(), focus[:, n].max()) for n in (0, 1))
    places = np.stack(np.meshgrid(x, y), -1)

    def read(source: Overhead) -> Array:
        return source(places.reshape(-1, 2)).T.reshape(4, len(y), len(x))

    top, inside_m, _, ground = read(overhead)
    is_ground = ground > NOTHING_M / 2
    lowest = -highest_near(-np.where(is_ground, ground, -NOTHING_M), _WIDEST_THING_CELLS)
    opened = highest_near(np.where(is_ground, lowest, NOTHING_M), _WIDEST_THING_CELLS)
    floor = np.where(is_ground & (ground - opened > _BURIED_M), opened, ground)

    step, slope = _steps(floor, x, y)
    is_cliff = (step > _CLIFF_M) & (slope > _CLIFF_SLOPE)
    cover = np.where(top - floor > _ROOF_M, smoothstep(*_BLOWN_IN_M, inside_m), 1.0)
    cover *= is_ground & ~is_cliff
    if bare:
        cover *= read(bare)[3] < floor - 0.05
    solid = (is_ground & ~is_cliff).astype(float)
    near, smoothed = (
        _blurred(floor * solid, n) / np.maximum(_blurred(solid, n), 1e-6) for n in (1, 6)
    )
    near, smoothed = (np.where(solid > 0, each, floor) for each in (near, smoothed))
    cover *= smoothstep(*_HOLDS_SLOPE, _steps(smoothed, x, y)[1])
    cover = np.minimum(_ROUNDING * _blurred(cover, 2), 1) ** 2 * (cover > 0)
    rims = [smoothstep(0.0, _RIM_M, np.minimum(each - each[0], each[-1] - each)) for each in (x, y)]
    cover *= rims[0] * rims[1][:, None]

    speed = float(np.hypot(*wind_m_s))
    heading = wind_m_s / speed if speed else np.array([1.0, 0.0])
    lee = _lee(top, floor, x, y, heading)
    drifts = _DRIFT_GAIN * smoothstep(*_DRIFT_WIND_M_S, speed) * _blurred(lee, 12)
    share = cover * (1 + drifts) * (1 + _swells(places, heading))
    return Blanket(x, y, near, smoothed, cover, share)


def _lee(top: Array, floor: Array, x: Array, y: Array, heading: Array) -> Array:
    """1 where a tall thing upwind drops the most snow. Steps are short, to find a fence."""
    lee = np.zeros_like(floor)
    for upwind_m in np.arange(_FINEST_M, _LEE_BY_M[0][-1], _FINEST_M):
        columns, rows = (
            _nearest(axis, axis - way * upwind_m) for axis, way in zip((x, y), heading, strict=True)
        )
        height = np.clip((top[np.ix_(rows, columns)] - floor - _ROOF_M) / _FULL_FENCE_M, 0, 1)
        lee = np.maximum(lee, height * np.interp(upwind_m, *_LEE_BY_M))
    return lee


def _nearest(axis: Array, places: Array) -> Array:
    return np.searchsorted((axis[1:] + axis[:-1]) / 2, places)


def _graded(low: float, high: float) -> Array:
    along = np.linspace(low - REACH_M, high + REACH_M, 8000)
    beyond = np.maximum(low - along, along - high) - _FINE_MARGIN_M
    rows = np.cumsum((along[1] - along[0]) / np.maximum(_FINEST_M, _SPACING_PER_M * beyond))
    return np.asarray(
        np.interp(np.linspace(0, rows[-1], min(int(rows[-1]), _MOST_ROWS)), rows, along)
    )


def _steps(floor: Array, x: Array, y: Array) -> tuple[Array, Array]:
    """The greatest rise or drop to a neighbour, and the greatest slope."""
    step, slope = np.zeros((2, *floor.shape))
    for heights, axis, steps, slopes in ((floor, y, step, slope), (floor.T, x, step.T, slope.T)):
        rise = abs(np.diff(heights, axis=0))
        for side in (np.s_[1:], np.s_[:-1]):
            steps[side] = np.maximum(steps[side], rise)
            slopes[side] = np.maximum(slopes[side], rise / np.diff(axis)[:, None])
    return step, slope


def _blurred(values: Array, passes: int) -> Array:
    for _ in range(2 * passes):
        padded = np.pad(values, ((1, 1), (0, 0)), "edge")
        values = ((padded[:-2] + padded[2:]) / 4 + values / 2).T
    return values


def _swells(places: Array, heading: Array) -> Array:
    """Waves round 0, drawn out along the wind."""
    rng, total = np.random.default_rng(3), np.zeros(places.shape[:2], np.float32)
    along = (places @ heading * _SWELL_STRETCH).astype(np.float32)
    across = (places @ (-heading[1], heading[0])).astype(np.float32)
    for length_m in np.geomspace(*_SWELL_M, _SWELLS).tolist():
        turn, phase = rng.uniform(0, 2 * np.pi, 2).tolist()
        wave = (along * math.cos(turn) + across * math.sin(turn)) * (math.tau / length_m)
        total += np.sin(wave + phase) * (length_m / _SWELL_M[1]) ** 0.6
    return total * (2 * _SWELL_DEPTH)
