"""The ground, from the road's ruts to the far hills, as one mesh; and the pond's water."""

from __future__ import annotations

from typing import Any

import numpy as np
from mathutils.geometry import delaunay_2d_cdt
from numpy.typing import ArrayLike

from . import site
from .fields import Array, blend, noise, ramp, smoothstep, xyz
from .materials import Surface
from .mesh import MeshBuilder
from .stage import Stage

RADIUS_M = 8000.0
RUT_DEPTH_M = 0.09
HOLLOW_DEPTH_M = 0.075
# Ridges one behind another, for haze to separate: distance, half width, height.
RIDGES_M = ((750, 200, 9), (1600, 400, 52), (3300, 750, 175), (6400, 1400, 520))
VALLEY_DEPTH_M = 33.0
MEADOW_ALBEDOS = (
    (0.11, 0.14, 0.038), (0.21, 0.2, 0.06), (0.36, 0.27, 0.094), (0.3, 0.18, 0.07),
)  # fmt: skip


def add_terrain(stage: Stage) -> None:
    flat = np.concatenate([_road_points(), _field_points()])
    triangulate: Any = delaunay_2d_cdt
    points, _, triangles, *_ = triangulate(flat.tolist(), [], [], 0, 1e-5, False)
    x, y = np.array([point[:] for point in points]).T
    ground = MeshBuilder()
    ground.add(on_ground(x, y)[None], triangles, _albedo(x, y), Surface.GROUND, smooth=True)
    stage.build("Ground", ground)

    turn = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    right = site.POND_VIEW[0] + 1.35 * site.POND_RADII_M[0] * np.cos(turn)
    ahead = site.POND_VIEW[1] + 1.35 * site.POND_RADII_M[1] * np.sin(turn)
    water = MeshBuilder()
    fan = [(0, index, index + 1) for index in range(1, len(turn) - 1)]
    water.add(xyz(*site.from_view(right, ahead), site.WATER_Z)[None], fan, 0.0, Surface.WATER)
    stage.build("Pond", water)


def on_ground(x: ArrayLike, y: ArrayLike) -> Array:
    """The points of the ground's surface at `x`, `y`."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    offset = site.road_offset_m(x, y)
    verge = smoothstep(site.ROAD_HALF_WIDTH_M - 0.3, site.ROAD_HALF_WIDTH_M + 1.5, np.abs(offset))
    hummocks = 0.07 * noise(x, y, 1.7, 2, seed=7) + 0.16 * noise(x, y, 8, seed=8) + 0.04
    z = _landform_z(x, y) + verge * hummocks + (1 - verge) * _road_relief_m(x, y, offset)
    z += (site.CABIN_GROUND_Z - z) * smoothstep(3.0, 0.3, site.cabin_distance_m(x, y)) * verge
    reach = site.pond_reach(x, y)
    bed_z = site.WATER_Z + 0.8 * (np.minimum(reach, 1.5) - 1)
    z += (bed_z - z) * smoothstep(2.0, 1.05, reach) * verge
    return xyz(x, y, z)


def meadow_albedo(x: Array, y: Array) -> Array:
    """Patches of green, straw and rust, shared by the ground and the grass on it."""
    patches = 0.36 * noise(x, y, 5.0, 3, seed=9) + 0.2 * noise(x, y, 22, seed=10)
    return ramp(MEADOW_ALBEDOS, 0.5 + patches)


def bare_earth(x: Array, y: Array) -> Array:
    """1 where wheels and feet keep the grass down."""
    offset = np.abs(site.road_offset_m(x, y)) + 0.16 * noise(x, y, 0.7, 2, seed=11)
    road = smoothstep(site.ROAD_HALF_WIDTH_M + 0.15, site.ROAD_HALF_WIDTH_M - 0.25, offset)
    crown = smoothstep(0.36, 0.12, offset) * smoothstep(-0.7, 0.1, noise(x, y, 2.5, seed=12))
    steps_x, steps_y = site.from_cabin(-0.8, -5.6)
    dooryard = smoothstep(2.4, 1.0, np.hypot(x - steps_x, y - steps_y) + noise(x, y, 1.0) / 2)
    return np.asarray(np.maximum(road * (1 - 0.9 * crown), dooryard))


def _landform_z(x: Array, y: Array) -> Array:
    """A shelf that falls away to the west, so that the view clears the forest below it."""
    right, ahead = site.to_view(x, y)
    distance = np.hypot(x, y)
    westward = smoothstep(-0.2, 0.85, ahead / (distance + 1))
    z = -VALLEY_DEPTH_M * smoothstep(22, 280, distance) * westward
    z += smoothstep(30, 220, distance) * 4.5 * noise(x, y, 110, 2, seed=13)
    # The hills dip where the sun sets.
    saddle = 1 - 0.45 * np.exp(-((np.arctan2(right, ahead) / 0.22) ** 2))
    for index, (crest_m, half_width_m, height_m) in enumerate(RIDGES_M):
        meander = 1 + 0.25 * noise(x, y, crest_m * 0.7, seed=20 + index)
        profile = np.exp(-(((distance * meander - crest_m) / half_width_m) ** 2))
        summits = 0.9 + 0.32 * noise(x, y, crest_m * 0.22, 4, seed=30 + index)
        z += height_m * profile * summits * saddle * smoothstep(100, 400, distance)
    return np.asarray(z)


def _rut(x: Array, y: Array, offset_m: Array, half_width_m: float = 0.24) -> Array:
    """1 along the bottom of each wheel track."""
    wander = 0.1 * noise(x, y, 3.5, 2, seed=14)
    return np.asarray(
        np.exp(-(((np.abs(offset_m + wander) - site.RUT_OFFSET_M) / half_width_m) ** 2))
    )


def _hollow(x: Array, y: Array) -> Array:
    return smoothstep(-0.1, 0.6, noise(x, y, 1.7, seed=15))


def _road_relief_m(x: Array, y: Array, offset_m: Array) -> Array:
    ruts = RUT_DEPTH_M * _rut(x, y, offset_m)
    hollows = HOLLOW_DEPTH_M * _hollow(x, y) * _rut(x, y, offset_m, 0.42)
    # Old wheel marks run along the road, so this noise is stretched that way.
    wheel_marks = 0.011 * noise(offset_m * 14, site.to_view(x, y)[1] * 0.35, 1.0, seed=16)
    return np.asarray(0.012 * noise(x, y, 0.3, 2, seed=17) + wheel_marks - ruts - hollows)


def _albedo(x: Array, y: Array) -> Array:
    offset = site.road_offset_m(x, y)
    dirt = blend((0.33, 0.25, 0.16), (0.21, 0.15, 0.09), 0.5 + 0.4 * noise(x, y, 0.9, 3, seed=18))
    mud = _rut(x, y, offset, 0.3) * (0.5 + 0.5 * _hollow(x, y))
    dirt = blend(dirt, (0.12, 0.09, 0.06), mud)
    # Nearby, the ground is the shaded thatch beneath the modelled grass.
    distance = np.hypot(x, y)
    turf = meadow_albedo(x, y) * (0.62 + 0.25 * smoothstep(10, 60, distance))[:, None]
    albedo = blend(turf, dirt, bare_earth(x, y))
    albedo = blend(albedo, (0.045, 0.038, 0.025), smoothstep(1.12, 1.0, site.pond_reach(x, y)))
    canopy = blend((0.03, 0.05, 0.026), (0.2, 0.13, 0.033), site.birch_share(x, y) ** 2)
    forest = blend((0.11, 0.08, 0.04), canopy, smoothstep(100, 500, distance))
    return blend(albedo, forest, site.woodland(x, y) * smoothstep(1.2, 3.0, np.abs(offset)))


def _road_points() -> Array:
    """Rows across the road, closest together where the cameras stand."""
    rows = []
    ahead, end = site.ROAD_SPAN_AHEAD_M
    while ahead < end:
        remoteness_m = abs(ahead - 5)
        offsets = np.linspace(-2, 2, 65 if remoteness_m < 14 else 29)
        rows.append(np.stack(site.from_view(site.road_centre_m(ahead) + offsets, ahead), axis=-1))
        ahead += max(0.08, 0.022 * remoteness_m)
    return np.concatenate(rows)


def _field_points() -> Array:
    """Rings that widen with distance, with twice the detail in front of the main camera."""
    radius, turn = np.meshgrid(np.geomspace(2, RADIUS_M, 170), np.linspace(-1, 1, 171)[:-1])
    bearing = np.pi * turn * (0.5 + 0.5 * turn**2)
    x, y = site.from_view(radius * np.sin(bearing), radius * np.cos(bearing))
    off_road = np.abs(site.road_offset_m(x, y)) > 2.1
    return np.stack([x[off_road], y[off_road]], axis=-1)
