"""How many hours of direct sun each place on the ground gets in a day."""

import math
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from bpy.types import Scene
from mathutils.bvhtree import BVHTree

from ...core.arrays import Array
from ...core.errors import InputError
from ...core.scene.stage import to_scene
from ...core.sky import daylight
from ...core.timeline import clock
from ..precipitation.solids import at_the_start, members, solid_triangles
from ..scene.stage import meters_per_unit

STEP_H = 0.25
_STANDING_M, _SHADOW_IN_HEIGHTS, _WIDEST_M = 1.0, 2.0, 2000.0
_LIFT_M, _MOST_LAYERS = 0.02, 8


class Plot(NamedTuple):
    """A square of ground, in metres along the scene's axes."""

    obstacles: Any
    places: Array  # by row and column, bottom row first. Z is NaN where there is no ground
    span_m: float


def survey_plot(scene: Scene, side: int, span_m: float | None) -> Plot:
    """Round all that stands in the scene, or this wide round its middle."""
    controls = scene.weather_cycle
    with at_the_start(scene) as survey:
        ignored, origin = members(controls.not_shelters), np.array(controls.site)
        triangles, _ = solid_triangles(survey, ignored, origin, meters_per_unit(scene))
    if not triangles.size:
        raise InputError("The scene has no ground to map the sun on.")
    corners = triangles.T.reshape(-1, 3)
    obstacles = BVHTree.FromPolygons(
        corners.tolist(), np.arange(len(corners)).reshape(-1, 3).tolist()
    )
    standing = corners[corners[:, 2] > _STANDING_M]
    low, high = np.percentile(standing if len(standing) else corners, (1, 99), axis=0)
    needed_m = (high - low)[:2].max() + 2 * _SHADOW_IN_HEIGHTS * max(high[2], 0)
    span_m = span_m or float(min(math.ceil(needed_m), _WIDEST_M))
    steps_m = ((np.arange(side) + 0.5) / side - 0.5) * span_m
    xs, ys = ((steps_m + middle).tolist() for middle in (low + high)[:2] / 2)
    below = float(corners[:, 2].min()) - 1
    places = [[(x, y, _ground_z(obstacles, x, y, below)) for x in xs] for y in ys]
    return Plot(obstacles, np.array(places), span_m)


def sun_hours(scene: Scene, plot: Plot, day: date) -> Array:
    """Under a clear sky. NaN where there is no ground."""
    controls, has_ground = scene.weather_cycle, ~np.isnan(plot.places[..., 2])
    offset_h = clock.utc_offset_h(controls.time_zone, day, controls.longitude)
    times_s = clock.midnight_s(day, offset_h) + np.arange(STEP_H / 2, 24, STEP_H) * clock.HOUR_S
    suns = daylight.sun_direction(
        times_s, daylight.Place(controls.latitude, controls.longitude, offset_h)
    )
    starts, cast = (plot.places[has_ground] + (0, 0, _LIFT_M)).tolist(), plot.obstacles.ray_cast
    hours = np.where(has_ground, 0.0, np.nan)
    for sun in suns.T[suns[2] > 0]:
        toward = to_scene(sun, controls.north).tolist()
        hours[has_ground] += STEP_H * np.array([cast(start, toward)[0] is None for start in starts])
    return hours


def _ground_z(obstacles: Any, x: float, y: float, below: float) -> float:
    """The lowest surface that faces up, or the paving and layers that lie on it."""
    floors: list[float] = []
    undersides: list[float] = []
    for _ in range(_MOST_LAYERS):
        hit, normal, *_ = obstacles.ray_cast((x, y, below), (0, 0, 1))
        if hit is None or (floors and hit.z > floors[-1] + _STANDING_M):
            break
        (floors if normal.z > 0 else undersides).append(hit.z)
        below = hit.z + 1e-3
    return floors[-1] if floors else min(undersides, default=math.nan)
