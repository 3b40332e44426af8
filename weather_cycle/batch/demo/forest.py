"""Plants the forest: instances round the clearing, merged meshes on the hills."""

from __future__ import annotations

import numpy as np

from . import site
from .fields import Array, Random, blend, noise, ramp, smoothstep, xyz
from .materials import Surface
from .mesh import MeshBuilder, ring_faces
from .stage import Stage
from .terrain import on_ground
from .trees import HEIGHT_M, LEAF_ALBEDOS, NEEDLE_ALBEDOS, birch, spruce

SPECIES = {"Birch": birch, "Spruce": spruce}
VARIANTS = 3
CARDS = {"Near": 10000, "Middle": 1800, "Far": 380, "Valley": 90}
INSTANCED_WITHIN_M = 150.0
CARDED_WITHIN_M = 520.0
PLANTED_WITHIN_M = 3600.0
IN_VIEW_RAD = 0.75

# The trees that compose the main picture: species, right, ahead, height in metres.
SPECIMENS = (
    ("Birch", -12.8, 17.5, 11.5), ("Birch", -15.2, 20.5, 13.0), ("Birch", -15.5, 33.0, 10.0),
    ("Spruce", -19.5, 30.0, 15.5), ("Spruce", -19.5, 39.0, 11.5), ("Spruce", -14.5, 41.0, 6.0),
    ("Birch", 16.4, 21.0, 12.5), ("Birch", 10.5, 32.0, 11.5), ("Birch", 13.0, 34.0, 13.0),
    ("Spruce", 16.5, 30.5, 16.0), ("Spruce", 20.0, 31.0, 14.0), ("Spruce", 9.5, 41.0, 9.0),
    ("Birch", -9.0, 2.0, 12.0), ("Spruce", -17.0, 8.0, 9.0),
)  # fmt: skip


def add_forest(stage: Stage, random: Random) -> None:
    meshes = {
        (species, level, variant): grow(random, CARDS[level]).to_mesh(
            f"{species} {level} {variant + 1}", stage.materials
        )
        for species, grow in SPECIES.items()
        for level in ("Near", "Middle", "Far")
        for variant in range(VARIANTS)
    }
    for index, (species, level, foot, height_m) in enumerate(_instanced_trees(random)):
        mesh = meshes[species, level, index % VARIANTS]
        tree = stage.place(f"{species} {index:03}", mesh, foot, random.uniform(0, 2 * np.pi))
        girth = random.uniform(0.88, 1.12)
        tree.scale = [side * height_m / HEIGHT_M for side in (girth, girth, 1)]
        tree.rotation_euler[:2] = random.normal(0, 0.025, 2)
        tree.color[:] = (random.uniform(0.82, 1.05), random.uniform(0.82, 1.05), 1, 1)
        tree["demo_sways"] = level != "Far"
    stage.build("Valley Forest", _valley_forest(random))
    stage.build("Hill Forest", _hill_forest(random))


def _instanced_trees(random: Random) -> list[tuple[str, str, Array, float]]:
    """Species, level of detail, foot and height of each."""
    species, right, ahead, heights_m = zip(*SPECIMENS, strict=True)
    feet = on_ground(*site.from_view(np.array(right), np.array(ahead)))
    trees = list(zip(species, ["Near"] * len(feet), feet, heights_m, strict=True))

    grid = np.arange(-INSTANCED_WITHIN_M, INSTANCED_WITHIN_M, 4.6)
    x, y = (axis.ravel() + random.uniform(-2, 2, axis.size) for axis in np.meshgrid(grid, grid))
    distance = np.hypot(x, y)
    in_view = np.abs(np.arctan2(*site.to_view(x, y))) < IN_VIEW_RAD
    wooded = site.woodland(x, y)
    # Behind the first rows, and behind the camera, few trees are enough to close the wall.
    chance = np.where(in_view, 0.55, 0.1 + 0.75 * smoothstep(85, 50, distance))
    chance *= np.maximum(wooded, 0.035 * (distance > 42))
    chance *= (distance < INSTANCED_WITHIN_M) & (np.abs(site.road_offset_m(x, y)) > 4)
    kept = random.random(len(x)) < chance
    is_birch = random.random(len(x)) < np.clip(site.birch_share(x, y), 0.3, 0.55)
    height_m = random.uniform(8, 17, len(x)) * (0.33 + 0.67 * wooded)
    # Low trees to the south let the autumn sun into the clearing.
    height_m *= 1 - 0.25 * smoothstep(0, -25, y)
    is_close = distance < np.where(in_view, 75, 42)
    for index, foot in zip(np.flatnonzero(kept), on_ground(x[kept], y[kept]), strict=True):
        level = "Middle" if is_close[index] else "Far"
        trees.append(("Birch" if is_birch[index] else "Spruce", level, foot, height_m[index]))
    return trees


def _wooded_places(random: Random, count: int, near_m: float, far_m: float, ahead: float) -> Array:
    """Up to `count` feet, thinning with distance; the share `ahead` is kept for the main view."""
    distance = near_m * (far_m / near_m) ** random.random(count)
    spread_rad = np.where(random.random(count) < ahead, IN_VIEW_RAD, np.pi)
    bearing = random.uniform(-1, 1, count) * spread_rad
    x, y = site.from_view(distance * np.sin(bearing), distance * np.cos(bearing))
    kept = site.woodland(x, y) > 0.5
    return on_ground(x[kept], y[kept])


def _valley_forest(random: Random) -> MeshBuilder:
    forest = MeshBuilder()
    for _ in range(VARIANTS):
        feet = _wooded_places(random, 620, INSTANCED_WITHIN_M, CARDED_WITHIN_M, 0.85)
        is_birch = random.random(len(feet)) < site.birch_share(feet[:, 0], feet[:, 1])
        for grow, places in ((birch, feet[is_birch]), (spruce, feet[~is_birch])):
            scales, turns = random.uniform((0.65, 0), (1.25, 2 * np.pi), (len(places), 2)).T
            forest.scatter(grow(random, CARDS["Valley"]), places, scales, turns)
    return forest


def _hill_forest(random: Random) -> MeshBuilder:
    """Trees a few pixels tall: a spire for a spruce, a lump for a birch."""
    forest = MeshBuilder()
    feet = _wooded_places(random, 21000, CARDED_WITHIN_M, PLANTED_WITHIN_M, 0.7)
    x, y, _ = feet.T
    is_birch = random.random(len(feet)) < site.birch_share(x, y)
    height_m = random.uniform(9, 17, len(feet)) * (1 + 0.2 * noise(x, y, 90, seed=40))
    # Distant crowns widen, to cover the ground with fewer of them.
    radius_m = height_m * 0.19 * (1 + np.hypot(x, y) / 1100)
    tone = random.random(len(feet))

    spire = np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0), (0, 0, 1.1)])
    spire_faces = np.array([(side, (side + 1) % 4, 4) for side in range(4)])
    lump = np.concatenate([spire[:4] * 0.9 + (0, 0, 0.2), spire[:4] * 0.85 + (0, 0, 0.7)])
    lump = np.concatenate([lump, [(0, 0, 0.95)]])
    lump_sides = ring_faces(2, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    lump_faces = np.concatenate([lump_sides, spire_faces + 4])
    # A crown is darker than its leaves, because they shade one another.
    gold = blend(ramp(LEAF_ALBEDOS, tone) * 0.55, (0.1, 0.07, 0.04), random.random(len(feet)) * 0.6)
    green = ramp(NEEDLE_ALBEDOS, tone * 0.7)
    for outline, faces, chosen, albedo in (
        (spire, spire_faces, ~is_birch, green),
        (lump, lump_faces, is_birch, gold),
    ):
        jitter = random.normal(0, (0.24, 0.24, 0.08), (chosen.sum(), *outline.shape))
        size_m = xyz(radius_m, radius_m, height_m)[chosen, None]
        shade = 0.25 + 0.8 * outline[:, 2:]
        shapes = feet[chosen, None] + (outline + jitter) * size_m
        forest.add(shapes, faces, albedo[chosen, None] * shade, Surface.FOLIAGE)
    return forest
