"""Make the pictures of altocumulus and of wisps: `python -m tools.clouds.make_altocumulus`.

In the first, red is how moist the layer is, so that a lower threshold merges the cloudlets. Green
and blue are its smoothed slopes along x and y, which tell the side that faces the light. The
second holds three unrelated fields of stirred vapour, which both high layers read at many scales.
"""

import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree

from weather_cycle.core.arrays import Array, mix, smoothstep

from .fields import blurred, eddies, fractal, in_steps, sampled, slopes, standardised, texels
from .png import save_table

SIZE, _WISPS_SIZE, _SEED = 1536, 384, 5
_DEVIATIONS = 6.0  # from black to white
_SLOPE_DEVIATIONS, _SLOPE_BLUR, _SLOPE_BYTE_STEP, _BYTE_STEP = 8.0, 3.0, 7, 3

# Lengths are in texels, and spectra are as `fractal` takes them.
_SPACING, _SPACING_SCATTER, _SPACING_SPECTRUM = 27.0, 0.42, (700, 150, 1.0)
_NEIGHBOUR_SCATTER = 0.28  # deviation of the logarithm of size, between cloudlets side by side
_DARTS_PER_CELL, _CLEARANCE = 5, 0.8  # of the spacing
_CLUMP_SIZE, _LOBE_SIZE = 2.5, 0.42  # of a cloudlet
_CLUMPS, _LOBES, _ROWS, _PATCHES, _FRAY = 0.42, 0.36, 0.95, 0.5, 0.34  # against cloudlets of 1
_LANE_SHARE, _VIGOUR_SCATTER = 0.55, 0.2
_LANE_SHARPNESS, _LANE_BLUR = 2.5, 1.0
_WARPS = ((5.0, (200, 50, 0.8)), (1.4, (26, 3, 0.5)))
_ROW_CYCLES = ((33, 11), (47, -24), (16, 9))  # across the tile, along x and y
_ROW_WANDER_RAD, _ROW_WANDER_SPECTRUM, _ROW_PATCH_SPECTRUM = 2.4, (420, 110, 1.2), (600, 200, 1.0)
_PATCH_SPECTRUM = (420, 40, 0.6)
_SHEET_SPECTRUM, _SHEET_RELIEF = (500, 120, 1.0), 0.3
_ROWS_APPEAR, _SHEETS_APPEAR, _GAP_AND_CORE = (0.0, 1.5), (-0.3, 1.3), (-0.5, 1.5)  # deviations
_FRAY_IN_GAP_AND_CORE = (1.2, 0.4)
_STIRS, _STIR, _STIR_SPECTRUM = 3, 0.9, (40, 5, 0.6)
_FRAY_SPECTRUM, _WISP_SPECTRUM = (36, 2.2, 0.4), (110, 1.8, 0.48)


def _stirred(rng: Generator, size: int, spectrum: tuple[float, float, float]) -> Array:
    """Vapour drawn out by eddies, too briefly to look marbled."""
    field = fractal(rng, size, *spectrum)
    shift = sum(_STIR * eddies(rng, size, *_STIR_SPECTRUM) for _ in range(_STIRS))
    return standardised(sampled(field, texels(size) + shift))


def _centres(rng: Generator, spacing: Array) -> Array:
    """Random places that keep their distance."""
    count = int(_DARTS_PER_CELL * (spacing**-2).sum())
    chance = (spacing**-2).ravel().astype(float)
    picked = rng.choice(SIZE * SIZE, count, p=chance / chance.sum())
    places = np.stack([picked % SIZE, picked // SIZE], axis=-1) + rng.uniform(size=(count, 2))
    room = spacing.ravel()[picked] * rng.lognormal(0, _NEIGHBOUR_SCATTER, count)
    crowded = KDTree(places, boxsize=SIZE).query_ball_point(places, _CLEARANCE * room)
    is_free, kept = np.ones(count, bool), []
    for index, neighbours in enumerate(crowded):
        if is_free[index]:
            kept.append(index)
            is_free[neighbours] = False
    return np.asarray(places[kept])


def _cells(rng: Generator, spacing: Array, at: Array) -> Array:
    """Round domes of rising air, and the lanes between them where it sinks."""
    centres = _centres(rng, spacing)
    places = np.stack([at.real, at.imag], axis=-1)
    distances, nearest = KDTree(centres, boxsize=SIZE).query(places, k=2)
    near, second = distances[..., 0], distances[..., 1]
    lane = np.tanh(_LANE_SHARPNESS * (second - near) / (second + near))
    vigour = rng.lognormal(0, _VIGOUR_SCATTER, len(centres))[nearest[..., 0]]
    dome = np.exp(-2 * (near / spacing) ** 2)
    return standardised(blurred(mix(dome, lane * vigour, _LANE_SHARE), _LANE_BLUR))


def _rows(rng: Generator) -> Array:
    """Trains of waves, each in its own patches."""
    at, total = texels(SIZE) * (2 * np.pi / SIZE), np.zeros((SIZE, SIZE))
    for along_x, along_y in _ROW_CYCLES:
        wander = _ROW_WANDER_RAD * fractal(rng, SIZE, *_ROW_WANDER_SPECTRUM)
        patch = smoothstep(*_ROWS_APPEAR, fractal(rng, SIZE, *_ROW_PATCH_SPECTRUM))
        total += patch * np.sin(along_x * at.real + along_y * at.imag + wander)
    return np.asarray(total)


def _moisture(rng: Generator) -> Array:
    spacing = _SPACING * np.exp(_SPACING_SCATTER * fractal(rng, SIZE, *_SPACING_SPECTRUM))
    at = texels(SIZE) + sum(reach * eddies(rng, SIZE, *spectrum) for reach, spectrum in _WARPS)
    cloudlets, clumps, lobes = (
        _cells(rng, spacing * size, at) for size in (1, _CLUMP_SIZE, _LOBE_SIZE)
    )
    relief = mix(
        1.0, _SHEET_RELIEF, smoothstep(*_SHEETS_APPEAR, fractal(rng, SIZE, *_SHEET_SPECTRUM))
    )
    body = (
        (cloudlets + _LOBES * lobes) * relief
        + _CLUMPS * clumps * np.sqrt(relief)
        + _ROWS * _rows(rng)
    )
    body += _PATCHES * fractal(rng, SIZE, *_PATCH_SPECTRUM)
    # Cores stay smooth, and the thin air round them is torn.
    fray = _FRAY * np.sqrt(relief) * mix(*_FRAY_IN_GAP_AND_CORE, smoothstep(*_GAP_AND_CORE, body))
    return standardised(body + fray * _stirred(rng, SIZE, _FRAY_SPECTRUM))


def main() -> None:
    rng = np.random.default_rng(_SEED)
    moisture = _moisture(rng)
    slope = slopes(blurred(moisture, _SLOPE_BLUR))
    channels = [in_steps(0.5 + moisture / _DEVIATIONS, _BYTE_STEP)] + [
        in_steps(0.5 + standardised(part) / _SLOPE_DEVIATIONS, _SLOPE_BYTE_STEP)
        for part in (slope.real, slope.imag)
    ]
    save_table("altocumulus", np.stack(channels, axis=-1))
    wisps = np.stack([_stirred(rng, _WISPS_SIZE, _WISP_SPECTRUM) for _ in range(3)], axis=-1)
    save_table("wisps", in_steps(0.5 + wisps / _DEVIATIONS, _BYTE_STEP))


if __name__ == "__main__":
    main()
