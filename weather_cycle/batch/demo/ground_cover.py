"""Grass, reeds and fallen leaves, each merged into one mesh and densest near the cameras."""

from __future__ import annotations

import numpy as np

from . import site
from .fields import UP, Array, Random, blend, level_directions, noise, ramp, smoothstep, unit
from .materials import Surface
from .mesh import MeshBuilder
from .stage import Stage
from .terrain import bare_earth, meadow_albedo, on_ground
from .trees import LEAF_ALBEDOS

STRAW_ALBEDO = (0.42, 0.32, 0.15)
DEAD_LEAF_ALBEDO = (0.23, 0.1, 0.044)


def add_ground_cover(stage: Stage, random: Random) -> None:
    grass = MeshBuilder()
    _add_turf(grass, random)
    _add_tussocks(grass, random)
    _add_reeds(grass, random)
    stage.build("Grass", grass)["demo_sways"] = True
    stage.build("Fallen Leaves", _fallen_leaves(random))


def _open_places(random: Random, count: int, far_m: float) -> Array:
    """Up to `count` points on dry land, mostly in the main view and the rest round the porch."""
    distance = 2.6 * (far_m / 2.6) ** random.random(count) ** 0.85
    bearing = random.uniform(-0.72, 0.72, count)
    x, y = site.from_view(distance * np.sin(bearing), distance * np.cos(bearing))
    around = count // 4
    x[:around], y[:around] = site.from_cabin(*random.normal((0, -8), 8, (around, 2)).T)
    places = on_ground(x, y)
    dry = (places[:, 2] > site.WATER_Z) | (site.pond_reach(x, y) > 1.3)
    return np.asarray(places[dry & (site.cabin_distance_m(x, y) > 0)])


def _grassy_places(random: Random, count: int, far_m: float) -> Array:
    places = _open_places(random, count, far_m)
    bare = bare_earth(places[:, 0], places[:, 1])
    return np.asarray(places[random.uniform(0.05, 0.7, len(places)) > bare])


def _add_turf(mesh: MeshBuilder, random: Random) -> None:
    feet = _grassy_places(random, 15000, 75)
    x, y, _ = feet.T
    off_road = smoothstep(0.8, 2.4, np.abs(site.road_offset_m(x, y)))
    height_m = (0.17 + 0.09 * noise(x, y, 1.6, 2, seed=60)) * (0.5 + 0.5 * off_road)
    height_m *= random.uniform(0.6, 1.4, len(feet))
    albedo = meadow_albedo(x, y) * random.uniform(1.2, 1.9, (len(feet), 1))
    _add_tufts(mesh, random, feet, height_m, albedo, blades=7, arched=False)


def _add_tussocks(mesh: MeshBuilder, random: Random) -> None:
    feet = _grassy_places(random, 2600, 60)
    x, y, _ = feet.T
    in_drift = noise(x, y, 2.8, 2, seed=61) > random.uniform(-0.15, 0.6, len(feet))
    feet = feet[in_drift & (np.abs(site.road_offset_m(x, y)) > 1.6)]
    x, y, _ = feet.T
    # Kept short on the pond's near bank, where they would hide the water.
    height_m = random.uniform(0.3, 0.7, len(feet)) * (1 - 0.5 * (site.pond_reach(x, y) < 1.7))
    albedo = blend(meadow_albedo(x, y) * 1.5, STRAW_ALBEDO, random.uniform(0.2, 1, len(feet)))
    _add_tufts(mesh, random, feet, height_m, albedo, blades=22, arched=True)


def _add_reeds(mesh: MeshBuilder, random: Random) -> None:
    right, ahead = (site.POND_VIEW + random.uniform(-1.3, 1.3, (3000, 2)) * site.POND_RADII_M).T
    x, y = site.from_view(right, ahead)
    at_shore = np.abs(site.pond_reach(x, y) - 1) < 0.09
    kept = at_shore & (noise(x, y, 2.5, seed=62) + (ahead - site.POND_VIEW[1]) / 14 > 0)
    feet = on_ground(x[kept], y[kept])
    albedo = blend((0.2, 0.15, 0.04), STRAW_ALBEDO, random.random(len(feet)))
    _add_tufts(mesh, random, feet, random.uniform(0.5, 1.1, len(feet)), albedo, 12, arched=True)


def _add_tufts(
    mesh: MeshBuilder,
    random: Random,
    feet: Array,
    height_m: Array,
    albedo: Array,
    blades: int,
    arched: bool,
) -> None:
    """Blades fanning out from each foot: one triangle each, or three if `arched`."""
    root = feet.repeat(blades, axis=0)
    count = len(root)
    # Distant blades are wider and further apart, since each stands for many.
    from_porch_m = np.hypot(*(root[:, :2] - site.from_cabin(0, -4)).T)
    distance_m = np.minimum(np.hypot(root[:, 0], root[:, 1]), 7 + 1.5 * from_porch_m)[:, None]
    outward = level_directions(random.uniform(0, 2 * np.pi, count))
    spread_m = (0.05 + distance_m * (0.004 if arched else 0.012)) * random.random((count, 1))
    root = root + outward * spread_m - 0.015 * UP
    length_m = height_m.repeat(blades)[:, None] * random.uniform(0.5, 1.25, (count, 1))
    lean = outward * random.uniform(0.1, 0.9 if arched else 1.5, (count, 1)) + (0.15, 0.05, 0)
    across = unit(np.cross(outward, UP) + random.normal(0, 0.4, (count, 3)))
    across *= (0.002 + 0.0007 * distance_m) * (0.7 if arched else 1.2)
    tip = root + unit(UP + lean) * length_m
    color = albedo.repeat(blades, axis=0)[:, None] * random.uniform(0.8, 1.15, (count, 1, 1))
    if arched:
        knee = root + unit(UP + 0.4 * lean) * length_m * 0.62
        corners = [root - across, root + across, knee - across, knee + across, tip]
        faces, shade = [(0, 1, 3), (0, 3, 2), (2, 3, 4)], [0.55, 0.55, 1, 1, 1.1]
    else:
        corners, faces, shade = [root - across, root + across, tip], [(0, 1, 2)], [0.75, 0.75, 1.2]
    mesh.add(np.stack(corners, axis=1), faces, color * np.array(shade)[:, None], Surface.FOLIAGE)


def _fallen_leaves(random: Random) -> MeshBuilder:
    places = _open_places(random, 24000, 28)
    x, y, _ = places.T
    bare = bare_earth(x, y)
    drifts = smoothstep(-0.4, 0.7, noise(x, y, 1.3, 2, seed=63)) * (1 - 0.85 * bare)
    kept = random.random(len(places)) < drifts
    count = int(kept.sum())
    # Off the road they lie on top of the turf.
    lift_m = 0.012 + (1 - bare[kept]) * random.uniform(0, 0.06, count)
    centre = places[kept] + lift_m[:, None] * UP
    size_m = random.uniform(0.016, 0.027, (count, 1)) * (1 + np.hypot(x, y)[kept, None] / 14)
    along = level_directions(random.uniform(0, 2 * np.pi, count))
    across = np.cross(UP, along) * 0.75
    outline = np.stack([-along, -across - 0.25 * along, 1.1 * along, across - 0.25 * along], axis=1)
    outline[..., 2] = random.normal(0, 0.16, (count, 4))
    fresh = ramp(LEAF_ALBEDOS, random.uniform(0.25, 1, count))
    albedo = blend(fresh, DEAD_LEAF_ALBEDO, random.random(count))
    leaves = MeshBuilder()
    leaves.cards(centre[:, None] + outline * size_m[:, None], albedo[:, None])
    return leaves
