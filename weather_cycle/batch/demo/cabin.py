"""The log cabin. In its own space the ridge runs along x and the porch lies towards -y."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...core.arrays import Numeric
from . import site
from .fields import UP, Array, Random, blend, ramp, xyz
from .lamps import IRON_ALBEDO, add_shade, dusk_lamp
from .materials import Surface
from .mesh import MeshBuilder
from .stage import Stage
from .timber import add_log, weathered

HALF_LENGTH_M = 3.0
HALF_WIDTH_M = 2.2
FLOOR_Z = 0.4
EAVE_Z = 3.15
RIDGE_Z = 4.75
PORCH_EDGE_Y = -4.35
COURSE_M = 0.235
ROOF_HALF_LENGTH_M = 3.6
# The roof's cross-section, from the porch's drip edge over the ridge to the back eave.
ROOF_YZ = ((-4.7, 2.6), (-HALF_WIDTH_M, EAVE_Z + 0.1), (0.0, RIDGE_Z + 0.1), (2.75, 2.85))
LAMP_POSITION = (0.25, -2.85, 2.4)
LAMP_POWER_W = 14.0
TRIM_ALBEDO = (0.38, 0.35, 0.3)


class Opening(NamedTuple):
    """A hole in a wall. `centre_m` is measured along the wall from its middle."""

    centre_m: float
    width_m: float
    bottom_z: float
    top_z: float
    is_door: bool = False


class Wall(NamedTuple):
    outward: tuple[int, int, int]
    openings: tuple[Opening, ...] = ()

    @property
    def is_gable(self) -> bool:
        return self.outward[0] != 0

    def at(self, along_m: Numeric, z: Numeric, proud_m: float = 0.0) -> Array:
        """A point on the wall, or `proud_m` outside its middle plane."""
        x, y, _ = self.outward
        out_m = proud_m + (HALF_LENGTH_M if self.is_gable else HALF_WIDTH_M)
        return xyz(x * out_m - y * along_m, y * out_m + x * along_m, z)


WALLS = (
    Wall((0, -1, 0), (Opening(-0.8, 0.95, 0.3, 2.35, True), Opening(1.45, 1.15, 1.3, 2.3))),
    Wall((1, 0, 0), (Opening(0.0, 1.2, 1.3, 2.3),)),
    Wall((0, 1, 0)),
    Wall((-1, 0, 0)),
)


def add_cabin(stage: Stage, random: Random) -> None:
    mesh = MeshBuilder()
    for wall in WALLS:
        _add_wall(mesh, random, wall)
        _add_footing(mesh, random, wall)
        for opening in wall.openings:
            _add_joinery(mesh, random, wall, opening)
    _add_roof(mesh, random)
    _add_porch(mesh, random)
    _add_chimney(mesh, random)
    add_shade(mesh, LAMP_POSITION, cord_m=0.51)
    cabin = stage.build("Cabin", mesh, (*site.CABIN_XY, site.CABIN_GROUND_Z), site.CABIN_TURN_RAD)
    lamp = dusk_lamp("Porch Lamp", LAMP_POWER_W)
    stage.place("Porch Lamp", lamp, LAMP_POSITION).parent = cabin


def _add_wall(mesh: MeshBuilder, random: Random, wall: Wall) -> None:
    half_m = HALF_WIDTH_M if wall.is_gable else HALF_LENGTH_M
    # Crossing walls are half a course apart, so that their logs interlock at the corners.
    first_z = FLOOR_Z + (COURSE_M / 2 if wall.is_gable else 0)
    for z in np.arange(first_z, RIDGE_Z - 0.1 if wall.is_gable else EAVE_Z, COURSE_M):
        under_roof_m = HALF_WIDTH_M * (RIDGE_Z - z - 0.06) / (RIDGE_Z - EAVE_Z)
        reach_m = min(half_m + random.uniform(0.25, 0.42), under_roof_m if wall.is_gable else 9)
        cuts = [-reach_m, reach_m]
        for opening in wall.openings:
            if opening.bottom_z - 0.05 < z < opening.top_z + 0.05:
                cuts += [opening.centre_m + side * opening.width_m / 2 for side in (-1, 1)]
        for start_m, end_m in np.sort(cuts).reshape(-1, 2):
            add_log(mesh, random, wall.at(start_m, z), wall.at(end_m, z), 0.135)


def _add_footing(mesh: MeshBuilder, random: Random, wall: Wall) -> None:
    half_m = HALF_WIDTH_M if wall.is_gable else HALF_LENGTH_M
    joints_m = np.linspace(-half_m - 0.1, half_m + 0.1, 11)
    for start_m, end_m in pairwise(joints_m):
        start, end = wall.at(start_m + 0.01, 0.1), wall.at(end_m - 0.01, 0.1)
        mesh.beam(start, end, random.uniform(0.3, 0.4), 0.65, _masonry(random), Surface.STONE)


def _add_joinery(mesh: MeshBuilder, random: Random, wall: Wall, opening: Opening) -> None:
    left, right = (opening.centre_m + side * opening.width_m / 2 for side in (-1, 1))
    bottom, top = opening.bottom_z, opening.top_z

    def upright(along_m: float, width_m: float, depth_m: float, albedo: ArrayLike) -> None:
        section = (depth_m, width_m) if wall.is_gable else (width_m, depth_m)
        mesh.beam(wall.at(along_m, bottom, 0.05), wall.at(along_m, top, 0.05), *section, albedo)

    def rail(z: float, height_m: float, depth_m: float, overhang_m: float) -> None:
        start, end = wall.at(left - overhang_m, z, 0.05), wall.at(right + overhang_m, z, 0.05)
        mesh.beam(start, end, depth_m, height_m, TRIM_ALBEDO)

    for along_m in (left, right):
        upright(along_m, 0.11, 0.22, TRIM_ALBEDO)
    for z in (bottom - 0.04, top + 0.04):
        rail(z, 0.15, 0.26, 0.1)
    if opening.is_door:
        for along_m in np.linspace(left + 0.1, right - 0.1, 5):
            upright(along_m, 0.184, 0.05, np.array((0.16, 0.04, 0.028)) * random.uniform(0.8, 1.1))
        handle = wall.at(right - 0.17, np.array([1.25, 1.45]), 0.11)
        mesh.beam(handle[0], handle[1], 0.03, 0.05, IRON_ALBEDO)
        return
    for share in (1 / 3, 2 / 3):
        upright(left + share * opening.width_m, 0.035, 0.06, TRIM_ALBEDO)
    rail((bottom + top) / 2, 0.035, 0.055, 0.0)
    _add_pane(mesh, wall, opening)


def _add_pane(mesh: MeshBuilder, wall: Wall, opening: Opening) -> None:
    """The glass is painted with what lies behind it: a lamp between two folded curtains."""
    size = 25
    across, up = (axis.ravel() for axis in np.meshgrid(*[np.linspace(-1, 1, size)] * 2))
    glow = np.exp(-((across - 0.1) ** 2 + (up + 0.15) ** 2) * 1.3)
    room = ramp(((0.35, 0.1, 0.015), (0.85, 0.36, 0.08), (1.0, 0.58, 0.2)), glow)
    curtain = np.outer(0.5 + 0.16 * np.cos(across * 19), (0.9, 0.3, 0.06))
    light = blend(room, curtain, np.abs(across) > 0.55 - 0.22 * up)
    z = opening.bottom_z + (up + 1) / 2 * (opening.top_z - opening.bottom_z)
    points = wall.at(opening.centre_m + across * opening.width_m / 2, z, 0.04)
    corner = np.arange(size * size).reshape(size, size)[:-1, :-1].reshape(-1, 1)
    mesh.add(points[None], np.add(corner, (0, 1, size + 1, size)), light, Surface.WINDOW)


def _add_roof(mesh: MeshBuilder, random: Random) -> None:
    porch_edge, eave, ridge, back_edge = (np.array([0, y, z]) for y, z in ROOF_YZ)
    along = np.array([1.0, 0, 0])
    for low, high in ((porch_edge, eave), (eave, ridge), (back_edge, ridge)):
        mesh.beam(low, high, 2 * ROOF_HALF_LENGTH_M, 0.04, weathered(random, 0.2))
        for x in np.linspace(-1, 1, 9) * (ROOF_HALF_LENGTH_M - 0.02):
            shift = along * x - 0.08 * UP
            mesh.beam(low + shift, high + shift, 0.06, 0.15, weathered(random, 0.5))
        _add_shingles(mesh, random, low, high)
    ends = [ridge + side * along * (ROOF_HALF_LENGTH_M + 0.05) + 0.05 * UP for side in (-1, 1)]
    add_log(mesh, random, ends[0], ends[1], 0.08, greyness=0.9)


def _add_shingles(mesh: MeshBuilder, random: Random, low: Array, high: Array) -> None:
    slope_m = float(np.linalg.norm(high - low))
    uphill = (high - low) / slope_m
    for row_m in np.arange(-0.04, slope_m - 0.2, 0.29):
        joints = np.cumsum(random.uniform(0.14, 0.32, 32))
        joints = ROOF_HALF_LENGTH_M * (2 * (joints - joints[0]) / np.ptp(joints) - 1)
        for left, right in pairwise(joints):
            foot = low + (row_m + random.uniform(-0.025, 0.025)) * uphill
            foot[0] = (left + right) / 2
            moss = np.clip(random.normal(0.3 - 0.1 * row_m, 0.25), 0, 1)
            albedo = blend(weathered(random, 0.85) * 0.7, (0.06, 0.075, 0.025), moss)
            butt, head = foot + random.uniform(0.06, 0.08) * UP, foot + 0.36 * uphill + 0.025 * UP
            mesh.beam(butt, head, right - left - 0.012, 0.025, albedo)


def _add_porch(mesh: MeshBuilder, random: Random) -> None:
    half_m, post_y = HALF_LENGTH_M + 0.1, PORCH_EDGE_Y + 0.12
    for y in np.arange(PORCH_EDGE_Y + 0.08, -HALF_WIDTH_M, 0.165):
        mesh.beam((-half_m, y, FLOOR_Z), (half_m, y, FLOOR_Z), 0.155, 0.04, weathered(random, 0.7))
    add_log(mesh, random, (-half_m, post_y, 0.24), (half_m, post_y, 0.24), 0.13, 0.6)
    add_log(mesh, random, (-3.5, post_y, 2.5), (3.5, post_y, 2.5), 0.09)
    posts_x = (-2.95, -1.5, 0.0, 2.95)
    for x in posts_x:
        add_log(mesh, random, (x, post_y, -0.2), (x, post_y, 2.47), 0.075, 0.4)
    for x in (posts_x[0], posts_x[-1]):
        add_log(mesh, random, (x, post_y, 0.24), (x, -HALF_WIDTH_M, 0.24), 0.13, 0.6)
        add_log(mesh, random, (x, post_y, 2.0), (x - np.sign(x) * 0.5, post_y, 2.47), 0.04)
    for z in (0.8, 1.25):
        # The bay in front of the door is left open for the steps.
        for left, right in (posts_x[:2], posts_x[2:]):
            add_log(mesh, random, (left, post_y, z), (right, post_y, z), 0.04, 0.6)
        add_log(mesh, random, (2.95, post_y, z), (2.95, -HALF_WIDTH_M, z), 0.04, 0.6)
    for out_m, z in ((0.18, 0.2), (0.48, 0.04)):
        y = PORCH_EDGE_Y - out_m
        mesh.beam((-1.45, y, z), (-0.05, y, z), 0.32, 0.14, weathered(random, 0.8))
    mesh.beam((0.7, -2.6, 0.85), (2.3, -2.6, 0.85), 0.38, 0.05, weathered(random, 0.5))
    for x in (0.9, 2.1):
        add_log(mesh, random, (x, -2.6, FLOOR_Z), (x, -2.6, 0.83), 0.13)


def _add_chimney(mesh: MeshBuilder, random: Random) -> None:
    centre = np.array([1.3, 0.25, 0])
    for course, z in enumerate(np.arange(4.2, 5.7, 0.17)):
        along, across = np.eye(3)[[course % 2, 1 - course % 2]]
        for side in (-1, 1):
            middle = centre + z * UP + across * side * 0.17
            reach = along * random.uniform(0.31, 0.36)
            mesh.beam(middle - reach, middle + reach, 0.325, 0.158, _masonry(random), Surface.STONE)
    mesh.beam(centre + 4.2 * UP, centre + 5.7 * UP, 0.58, 0.58, IRON_ALBEDO, Surface.STONE)
    mesh.beam(centre + 5.66 * UP, centre + 5.73 * UP, 0.8, 0.8, _masonry(random), Surface.STONE)
    flue = centre + xyz(0, 0, [5.7, 6.0])
    mesh.tubes(flue[None], 0.11, 8, (0.16, 0.075, 0.045), Surface.STONE)


def _masonry(random: Random) -> Array:
    return blend((0.2, 0.19, 0.18), (0.2, 0.15, 0.11), random.random()) * random.uniform(0.6, 1.2)
