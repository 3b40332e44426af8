"""One spruce or one birch, standing at the origin, at any level of detail.

Foliage is a budget of small cards. The fewer there are the larger each becomes, so a tree keeps
its outline and density at every level.
"""

from __future__ import annotations

import numpy as np

from .fields import UP, Array, Random, along_paths, blend, level_directions, ramp, unit, xyz
from .materials import Surface
from .mesh import MeshBuilder

HEIGHT_M = 14.0
NEEDLE_ALBEDOS = ((0.035, 0.063, 0.032), (0.061, 0.11, 0.045), (0.11, 0.17, 0.06))
LEAF_ALBEDOS = ((0.35, 0.36, 0.05), (0.5, 0.35, 0.035), (0.55, 0.33, 0.025), (0.45, 0.19, 0.02))
SPRUCE_BARK_ALBEDO = (0.15, 0.11, 0.084)
BIRCH_BARK_ALBEDO = (0.58, 0.55, 0.49)
TWIG_ALBEDO = (0.1, 0.07, 0.052)
# Below these budgets a tree is too distant for its twigs, and then its limbs, to show.
CARDS_FOR_TWIGS = 5000
CARDS_FOR_LIMBS = 1000


def spruce(random: Random, cards: int) -> MeshBuilder:
    tree = MeshBuilder()
    detailed = cards >= CARDS_FOR_LIMBS
    rise = np.linspace(0, 1, 4 if detailed else 2)
    trunk = xyz(0, 0, rise * (HEIGHT_M + 0.5) - 0.5)[None]
    tree.tubes(trunk, 0.19 * (1.04 - rise), 6 if detailed else 3, SPRUCE_BARK_ALBEDO, Surface.BARK)

    count = int(np.clip(cards / 5, 24, 190))
    height = np.linspace(0, 1, count) ** 0.9
    heading = 2.4 * np.arange(count) + random.normal(0, 0.5, count)
    lopsided = 1 + 0.16 * np.sin(heading + 9 * height + random.uniform(0, 6))
    tiers = 1 + 0.13 * np.sin(height * random.uniform(25, 40))
    reach_m = random.uniform(2.4, 3.1) * (1 - height) ** 0.85 + 0.14
    reach_m *= lopsided * tiers * random.uniform(0.6, 1.12, count)
    # Old boughs sag and turn up at the tip; young ones at the top point upwards.
    out = np.linspace(0, 1, 5)
    slope = -0.8 + 1.35 * height**2 + random.normal(0, 0.1, count)
    lift_m = reach_m[:, None] * (slope[:, None] * out + 0.33 * out**3)
    outward = level_directions(heading)
    boughs = outward[:, None] * (reach_m[:, None] * out)[..., None]
    boughs[..., 2] = HEIGHT_M * (0.13 + 0.84 * height[:, None]) + lift_m

    weight = reach_m + 0.25
    bough = random.choice(count, cards, p=weight / weight.sum())
    share = random.uniform(0.02, 1, cards) ** 0.65
    root = along_paths(boughs, bough, share)
    sideways = np.cross(outward[bough], UP) * random.choice([-1, 1], (cards, 1))
    hangs = random.random(cards) < 0.45
    spread = outward[bough] * 0.9 + sideways * (1.15 - share)[:, None] - 0.25 * UP
    direction = blend(spread, outward[bough] * 0.25 - UP, hangs)
    direction = unit(direction + random.normal(0, 0.18, (cards, 3)))
    size_m = (9000 / cards) ** 0.36 * random.uniform(0.26, 0.56, cards)
    size_m *= 0.42 + 0.58 * np.minimum(reach_m[bough] / 1.6, 1)
    across = unit(
        np.cross(direction, blend(UP, sideways, hangs) + random.normal(0, 0.5, (cards, 3)))
    )
    across *= (size_m * 0.15 * (9000 / cards) ** 0.2)[:, None]
    tip = root + direction * size_m[:, None]
    tone = 0.45 * share + random.uniform(0, 0.3, count)[bough]
    albedo = ramp(NEEDLE_ALBEDOS, tone[:, None] + (0, 0, 0.3))
    tree.cards(np.stack([root - across, root + across, tip], axis=1), albedo)
    if cards >= CARDS_FOR_TWIGS:
        tree.tubes(boughs[:, ::2], [0.025, 0.016, 0.005], 3, TWIG_ALBEDO, Surface.BARK)
    else:
        # A dark core stands in for the inner foliage that the budget cannot buy.
        core = xyz(0, 0, HEIGHT_M * np.array([0.12, 0.97]))[None]
        tree.tubes(core, [0.9 if detailed else 1.4, 0.03], 5, NEEDLE_ALBEDOS[0], Surface.FOLIAGE)
    return tree


def birch(random: Random, cards: int) -> MeshBuilder:
    tree = MeshBuilder()
    detailed = cards >= CARDS_FOR_LIMBS
    rise = np.linspace(0, 1, 14 if detailed else 3)
    sway = np.sin(rise[:, None] * random.uniform(4, 9, 2) + random.uniform(0, 6, 2))
    drift = 0.17 * (sway - sway[0]) + rise[:, None] * random.normal(0, 0.45, 2)
    trunk = xyz(drift[:, 0], drift[:, 1], rise * HEIGHT_M * 0.97 - 0.4)[None]
    bark = blend(TWIG_ALBEDO, BIRCH_BARK_ALBEDO, np.interp(rise, [0, 0.1, 0.8, 1], [0.2, 1, 1, 0]))
    tree.tubes(trunk, 0.16 * (1.05 - rise), 7 if detailed else 3, bark, Surface.BARK)

    count = 30
    height = np.linspace(0, 1, count)
    fork = along_paths(trunk, np.zeros(count, int), 0.27 + 0.67 * height)
    reach_m = np.interp(height, [0, 0.25, 0.7, 1], [2.2, 2.9, 1.8, 0.5])
    reach_m *= random.uniform(0.55, 1.2, count)
    out = np.linspace(0, 1, 5)[:, None]
    outward = level_directions(2.4 * np.arange(count) + random.normal(0, 0.5, count))
    arch = (random.uniform(1.1, 1.8, (count, 1, 1)) * out - 0.65 * out**3) * UP
    limbs = fork[:, None] + reach_m[:, None, None] * (outward[:, None] * out + arch)
    limbs[:, 1:] += random.normal(0, 0.06, (count, 4, 3))
    if detailed:
        radii_m = (0.012 + 0.012 * reach_m[:, None]) * (1.15 - out.T)
        limb_bark = blend(BIRCH_BARK_ALBEDO, TWIG_ALBEDO, [0.4, 0.8, 1, 1, 1])
        tree.tubes(limbs, radii_m, 3, limb_bark, Surface.BARK)

    twigs, limb = _weeping_twigs(random, limbs, reach_m)
    if cards >= CARDS_FOR_TWIGS:
        tree.tubes(twigs, [0.008, 0.005, 0.002], 3, TWIG_ALBEDO, Surface.BARK)
    twig = random.integers(len(twigs), size=cards)
    centre = along_paths(twigs, twig, random.random(cards)) + random.normal(0, 0.1, (cards, 3))
    size_m = 0.075 * (10000 / cards) ** 0.5 * random.uniform(0.7, 1.3, (cards, 1))
    down = unit(random.normal(0, 0.8, (cards, 3)) - 0.6 * UP)
    across = unit(np.cross(down, random.normal(0, 1, (cards, 3)))) * size_m * 0.72
    down *= size_m
    if cards >= CARDS_FOR_TWIGS:
        outline = [-0.8 * down, across - 0.2 * down, down, -across - 0.2 * down]
    else:
        outline = [1.2 * across - 0.7 * down, 1.2 * down, -1.2 * across - 0.7 * down]
    # Whole limbs turn colour together.
    tone = random.normal(0.5, 0.16, count)[limb[twig]] + random.normal(0, 0.14, cards)
    albedo = ramp(LEAF_ALBEDOS, tone) * random.uniform(0.8, 1.05, (cards, 1))
    tree.cards(centre[:, None] + np.stack(outline, axis=1), albedo[:, None])
    return tree


def _weeping_twigs(random: Random, limbs: Array, reach_m: Array) -> tuple[Array, Array]:
    """Paths that leave the limbs and hang down, and the limb of each."""
    count = 240
    limb = random.choice(len(limbs), count, p=reach_m / reach_m.sum())
    root = along_paths(limbs, limb, random.uniform(0.3, 1.05, count))
    outward = level_directions(random.uniform(0, 7, count)) * random.uniform(0.2, 0.8, (count, 1))
    drop = UP * random.uniform(0.3, 1.4, (count, 1))
    return np.stack([root, root + 0.75 * outward, root + outward - drop], axis=1), limb
