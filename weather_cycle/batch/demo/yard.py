"""What stands round the cabin: a woodpile, a rail fence and rocks."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from . import site
from .fields import UP, Array, Random, blend, noise, smoothstep, unit, xyz
from .materials import Surface
from .mesh import MeshBuilder, ring_faces
from .stage import Stage
from .terrain import bare_earth, on_ground
from .timber import add_log

# Right, ahead and radius, in metres.
BOULDERS = (
    (-4.3, 8.2, 0.6), (-3.4, 7.7, 0.28), (-5.3, 9.0, 0.36), (-1.6, 17.5, 0.5), (-2.2, 16.4, 0.3),
    (-10.0, 28.5, 0.9), (-8.6, 29.8, 0.5), (-11.5, 18.5, 0.7), (-3.0, 29.0, 0.6), (3.2, 6.2, 0.3),
    (6.5, 33.0, 0.9), (-6.0, 38.0, 1.0), (-7.5, 21.0, 0.45),
)  # fmt: skip
FENCE_POSTS = ((7.0, 4.0), (5.6, 6.3), (4.9, 8.8), (4.9, 11.3), (5.4, 13.7))


def add_yard(stage: Stage, random: Random) -> None:
    cabin_origin = (*site.CABIN_XY, site.CABIN_GROUND_Z)
    stage.build("Woodpile", _woodpile(random), cabin_origin, site.CABIN_TURN_RAD)
    stage.build("Fence", _fence(random))
    stage.build("Rocks", _rocks(random))


def _woodpile(random: Random) -> MeshBuilder:
    """Stacked against the gable that faces the main camera."""
    pile = MeshBuilder()
    for row in range(7):
        for y in np.arange(-1.7 + 0.08 * row, 1.8 - 0.17 * row, 0.17):
            z = 0.08 + 0.148 * row + random.normal(0, 0.008)
            end = (random.uniform(3.72, 3.85), y + random.normal(0, 0.012), z)
            add_log(pile, random, (3.25, y, z), end, random.uniform(0.065, 0.095), greyness=0.0)
    add_log(pile, random, (5.0, -1.6, -0.2), (5.0, -1.6, 0.5), 0.24, greyness=0.2)
    return pile


def _fence(random: Random) -> MeshBuilder:
    fence = MeshBuilder()
    feet = on_ground(*site.from_view(*np.transpose(FENCE_POSTS)))
    for foot in feet:
        top = foot + 1.15 * UP + random.normal(0, 0.05, 3)
        add_log(fence, random, foot - 0.2 * UP, top, 0.06, greyness=0.95)
    for start, end in pairwise(feet):
        overhang = 0.2 * unit(end - start)
        beside = 0.08 * unit(np.cross(overhang, UP))
        for height_m in (0.5, 0.92):
            lift = beside + UP * random.normal(height_m, 0.045, (2, 1))
            add_log(fence, random, start - overhang + lift[0], end + overhang + lift[1], 0.04, 0.95)
    return fence


def _rocks(random: Random) -> MeshBuilder:
    rocks = MeshBuilder()
    right, ahead, radii_m = np.transpose(BOULDERS)
    _add_stones(rocks, random, on_ground(*site.from_view(right, ahead)), radii_m, sides=22)

    ahead = 1.5 * 18 ** random.random(900)
    x, y = site.from_view(site.road_centre_m(ahead) + random.normal(0, 1.0, len(ahead)), ahead)
    gravel = on_ground(x, y)[bare_earth(x, y) > 0.5]
    _add_stones(rocks, random, gravel, 0.007 + random.exponential(0.005, len(gravel)), sides=5)
    return rocks


def _add_stones(mesh: MeshBuilder, random: Random, feet: Array, radii_m: Array, sides: int) -> None:
    """Spheres with slices knocked off, half sunk in the ground."""
    rings = sides * 2 // 3 + 1
    latitude, longitude = np.meshgrid(
        np.linspace(-0.7, np.pi / 2, rings), np.arange(sides) * 2 * np.pi / sides, indexing="ij"
    )
    girth = np.cos(latitude)
    sphere = xyz(girth * np.cos(longitude), girth * np.sin(longitude), np.sin(latitude))
    shapes = np.tile(sphere.reshape(1, -1, 3), (len(feet), 1, 1))
    for _ in range(16):
        normal = unit(random.normal(0, 1, (len(feet), 1, 3)))
        depth = (shapes * normal).sum(-1, keepdims=True)
        shapes -= normal * np.maximum(depth - random.uniform(0.55, 0.9, (len(feet), 1, 1)), 0)
    stretch = random.uniform((0.9, 0.9, 0.7), (1.5, 1.5, 1.0), (len(feet), 1, 3))
    points = feet[:, None] + (shapes + 0.2 * UP) * stretch * radii_m[:, None, None]
    # Without this the faces are as smooth as soap.
    points += random.normal(0, 0.016, points.shape) * radii_m[:, None, None]
    patches = noise(points[..., 0] + points[..., 2], points[..., 1], 0.35, 2, seed=50)
    moss = smoothstep(-0.2, 0.5, patches) * (radii_m > 0.2)[:, None]
    granite = np.array((0.28, 0.24, 0.19)) * random.uniform(0.6, 1.25, (len(feet), 1, 1))
    albedo = blend(granite, (0.06, 0.075, 0.025), moss)
    mesh.add(points, ring_faces(rings, sides), albedo, Surface.STONE)
