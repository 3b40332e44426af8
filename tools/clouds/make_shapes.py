"""Grow a field of cumulus and bake the clouds' two grids: about six minutes."""

from itertools import islice

import numpy as np
from scipy import fft, ndimage
from scipy.spatial import cKDTree

from tools.clouds.convection import convect, excess_water, refined, still_air
from tools.clouds.fields import standardised
from tools.clouds.png import DATA, save_table
from weather_cycle.core.arrays import Array, smoothstep
from weather_cycle.core.clouds.atlas import BILLOWS, CUMULUS, DEEPEST, DISTANCE_RANGE, KNEE
from weather_cycle.core.clouds.cover import COARSENING
from weather_cycle.core.patterns import as_texture, bilinear, gaussian_field

_STAGES = ((128, 20, 70), (64, 10, 130), (32, 5, 80))  # cell in m, step in s, and steps
_COARSEST_CELLS = (96, 18)

_BASE_LEVEL, _FIRST_LEVEL = 25, 19  # of the run: where its clouds begin, and the atlas's first
# Several outlines of the water, in g/kg, are averaged. Where they crowd, the cloud grows and is
# crisp; where they spread, it decays, and the billows tear it further.
_OUTLINES_G_KG = (-0.2, -0.12, -0.05, 0.02, 0.14)
_WRAPPED_VOXELS = 40
_TURRETS = ((27, 0.018), (58, 0.017))  # cells across the tile, and their height in cloud units
_TURRETS_REACH = (0.4, 0.25)


def grown_water() -> Array:
    dice = np.random.default_rng(1)
    air = still_air(*_COARSEST_CELLS, _STAGES[0][0])
    for stage, (cell_m, step_s, steps) in enumerate(_STAGES):
        air = refined(air, dice) if stage else air
        list(islice(convect(air, cell_m, step_s, dice), steps))
    return excess_water(air, _STAGES[-1][0])


def signed_distance(field: Array) -> Array:
    """In voxels, to where the field is 0, and negative where it is more."""
    margins = [(0, 0), (_WRAPPED_VOXELS,) * 2, (_WRAPPED_VOXELS,) * 2]
    inside = np.pad(field > 0, margins, "wrap")
    steps = ndimage.distance_transform_edt(~inside) - ndimage.distance_transform_edt(inside)
    steps = steps[:, _WRAPPED_VOXELS:-_WRAPPED_VOXELS, _WRAPPED_VOXELS:-_WRAPPED_VOXELS]
    stairs = steps - np.sign(steps) / 2
    smooth = ndimage.gaussian_filter(stairs, 0.9, mode=("nearest", "wrap", "wrap"))
    slope = np.sqrt(sum(each**2 for each in np.gradient(field))) + 1e-6
    exact = np.clip(-field / slope, -1, 1)
    return np.asarray(np.where(abs(steps) < 1.5, (smooth + exact) / 2, smooth))


def cumulus_distance(water: Array) -> Array:
    """In cloud units. The clouds go on down through their base, which the shader cuts."""
    levels = np.maximum(_FIRST_LEVEL + np.arange(CUMULUS.slices), _BASE_LEVEL)
    water = water.transpose(2, 1, 0)[levels]
    distances = [signed_distance(water - outline) for outline in _OUTLINES_G_KG]
    distance = np.mean(distances, axis=0) * CUMULUS.voxel
    # They keep a cloud lumpy when the cover swells it. Far from any, they would only cost bytes.
    near = distance < _TURRETS_REACH[0]
    places, dice = np.argwhere(near) / CUMULUS.side, np.random.default_rng(4)
    turrets = sum(height * standardised(_cells(places, count, dice)) for count, height in _TURRETS)
    distance[near] += turrets * smoothstep(*_TURRETS_REACH, distance[near])
    return np.asarray(distance)


def _cells(places: Array, count: int, dice: np.random.Generator) -> Array:
    """The distance to the nearest of some random points, in their spacings. It tiles."""
    seeds = dice.random((count ** places.shape[-1], places.shape[-1]))
    return np.asarray(cKDTree(seeds, boxsize=1).query(places % 1)[0] * count)


def _turbulence(side: int, slope: float, largest: float, dice: np.random.Generator) -> Array:
    axes = np.ix_(fft.fftfreq(side), fft.fftfreq(side), fft.rfftfreq(side))
    cycles = side * np.sqrt(sum(each**2 for each in axes))
    amplitude = (cycles**2 + largest**2) ** (-slope / 2) * smoothstep(0.0, largest, cycles)
    return standardised(fft.irfftn(fft.rfftn(dice.standard_normal((side,) * 3)) * amplitude))


_LOBES = ((4, 0.9), (9, 0.7), (19, 0.45), (37, 0.25))  # cells across the tile, and their weight
_BENDING_TILES, _FRAYING = 0.011, 0.6


def billows() -> Array:
    """Round lobes on lobes with sharp creases between, bent and frayed. In deviations."""
    dice, side = np.random.default_rng(2), BILLOWS.side
    bends = np.stack([_turbulence(side, 2.6, 4, dice) for _ in range(3)], axis=-1)
    places = np.moveaxis(np.indices((side,) * 3), 0, -1) / side + _BENDING_TILES * bends
    lobes = sum(
        weight * standardised(_cells(places, count, dice) ** 1.5) for count, weight in _LOBES
    )
    return standardised(lobes + _FRAYING * _turbulence(side, 1.7, 5, dice))


_SHEET_CELLS = ((11, 0.42), (26, 0.42))
_SHEET_BENDING_TILES, _FOLD_DEPTH, _INTERMITTENCY = 0.0095, 0.38, 0.4


def sheet_thickness() -> Array:
    """Of stratocumulus, in deviations: cells, rolls and sheared folds, rough in places."""
    dice, side = np.random.default_rng(3), CUMULUS.side

    def field(seed: int, slope: float, largest: float, stretch: float = 1.0) -> Array:
        def amplitude(x: Array, y: Array) -> Array:
            return np.asarray((np.hypot(x * stretch, y) ** 2 + largest**2) ** (-slope / 2))

        return gaussian_field(side, seed, amplitude)

    bends = np.dstack([field(21, 2.5, 4), field(22, 2.5, 4)])
    places = np.moveaxis(np.indices((side, side)), 0, -1) / side + _SHEET_BENDING_TILES * bends

    def bent(pattern: Array) -> Array:
        return bilinear(pattern, places[..., 0], places[..., 1]).reshape(side, side)

    cells = sum(
        weight * standardised(_cells(places, count, dice)) for count, weight in _SHEET_CELLS
    )
    folds = _FOLD_DEPTH * standardised(abs(bent(field(24, 2.2, 14, stretch=3))))
    roughness = np.exp(_INTERMITTENCY * field(25, 3, 3))
    return standardised(bent(field(23, 1.8, 6, stretch=1.8)) - (cells + folds) * roughness)


def bake(water: Array) -> None:
    distance, thickness = cumulus_distance(water), sheet_thickness()
    stored = np.log(np.maximum(1 + (distance + DEEPEST) / KNEE, 1)) / np.log(DISTANCE_RANGE)
    save_table("cumulus", CUMULUS.laid_out(stored, as_texture(thickness)))
    save_table("billows", BILLOWS.laid_out(as_texture(billows()), np.zeros((BILLOWS.side,) * 2)))

    side = CUMULUS.side // COARSENING
    layers = np.dstack([distance[::COARSENING].transpose(1, 2, 0), thickness])
    coarse = layers.reshape(side, COARSENING, side, COARSENING, -1).mean(axis=(1, 3))
    np.savez_compressed(DATA / "cumulus.npz", layers=coarse.astype(np.float16))


if __name__ == "__main__":
    bake(grown_water())
