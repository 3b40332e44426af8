"""The shelter map as one picture: tiles, and a table of pages that says which serves each place.

Tiles are fine along the camera's path and coarser away from it. The picture's first texel holds
the pages' corner and size, and the table follows from its second row. Each page holds the scale
and the offset from a place to a texel. What is stored is in scene units, except the way in and the
hollows, which are in metres.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from .raster import bounds
from .tile import NOTHING_M, TILE, Tile, margin_texels, survey

PAGES = 64  # along a side
SLOT = TILE + 2
COLUMNS = 4
WIDTH = COLUMNS * SLOT
TABLE_ROWS = 1 + PAGES
MOST_FINE_TILES = 48
MOST_ROWS, LEAST_ROWS = 16_384, TABLE_ROWS + 3 * SLOT  # a GPU's limit, and a still camera's need
_MOST_DRIPS = (300, 900)  # from leaves, and from roofs
_PAGE_M = 32.0
_NEAR_PAGES = 0.6  # the path keeps this far from the edge of its tiles, in tiles


class ShelterMap(NamedTuple):
    pixels: Array
    eaves: Array  # as a Tile's, in scene units


def build_map(
    triangles_m: Array, path_m: Array, origin: Array, unit_m: float, most_rows: int = MOST_ROWS
) -> ShelterMap:
    """Triangles and the camera's path are in metres from `origin`, which is in scene units."""
    path = path_m[:, :2]
    middle, page_m = (path.min(axis=0) + path.max(axis=0)) / 2, _PAGE_M
    most_slots = (max(most_rows, LEAST_ROWS) - TABLE_ROWS) // SLOT * COLUMNS
    halves = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])
    # A long journey takes larger pages, and so a coarser map.
    while True:
        corner = middle - page_m * PAGES / 2
        fine, broad = (_tiles_near((path - corner) / (pages * page_m)) for pages in (1, 4))
        fits = len(fine) <= min(MOST_FINE_TILES, most_slots - len(broad) - len(halves))
        if fits and fine.min() >= 4 and fine.max() < PAGES - 4:
            break
        page_m *= 1.5
    levels = {PAGES // 2: halves, 4: broad, 1: fine}

    pixels = np.zeros((_rows_for(sum(map(len, levels.values()))), WIDTH, 4), np.float32)
    pixels[0, 0, :3] = (*(origin[:2] + corner / unit_m), unit_m / page_m)
    eaves, slots = [np.empty((0, 5))], dict[bytes, int]()  # tiles of bare ground share a slot
    for pages, places in levels.items():
        tiles = _survey_all(triangles_m, corner, places, pages * page_m / TILE, walls=pages == 1)
        for place, tile in zip(places, tiles, strict=True):
            tile.texels[..., ::3] = tile.texels[..., ::3] / unit_m + origin[2]
            slot = slots.setdefault(tile.texels.tobytes(), len(slots))
            row, column = TABLE_ROWS + slot // COLUMNS * SLOT, slot % COLUMNS * SLOT
            pixels[row : row + SLOT, column : column + SLOT] = tile.texels
            x, y = place * pages
            entry = (column + 1 - place[0] * TILE, row + 1 - place[1] * TILE, TILE / pages)
            pixels[1 + y : 1 + y + pages, x : x + pages, :3] = entry
            eaves += [tile.eaves] * (pages == 1)
    found = np.vstack(eaves)
    drips = np.vstack(
        [_nearest(found[found[:, 4] == kind], path, most) for kind, most in enumerate(_MOST_DRIPS)]
    )
    drips[:, :4] = drips[:, :4] / unit_m + origin[[0, 1, 2, 2]]
    return ShelterMap(pixels[: _rows_for(len(slots))], drips)


def _rows_for(slots: int) -> int:
    return TABLE_ROWS + -(-slots // COLUMNS) * SLOT


def read_map(pixels: Array, places: Array) -> Array:
    """Top, way in, hollow or wall, and ground at the texel nearest each place."""
    *corner, pages_per_unit, _ = pixels[0, 0]
    at = (places[:, :2] - corner) * pages_per_unit
    within = np.clip(at, 0, PAGES - 1e-3)
    entry = pixels[1 + within[:, 1].astype(int), within[:, 0].astype(int)]
    column, row = (entry[:, :2] + within * entry[:, 2:3]).astype(int).T
    beyond = (at != within).any(axis=1)[:, None]
    return np.where(beyond, [NOTHING_M, 0, 0, NOTHING_M], pixels[row, column])


def _tiles_near(path: Array) -> Array:
    around = [
        (x, y) for x in (-_NEAR_PAGES, 0, _NEAR_PAGES) for y in (-_NEAR_PAGES, 0, _NEAR_PAGES)
    ]
    return np.unique(np.floor(path[:, None] + around).reshape(-1, 2).astype(int), axis=0)


def _survey_all(
    triangles: Array, corner: Array, places: Array, texel_m: float, walls: bool
) -> list[Tile]:
    # The first and last texel centre that each triangle lies between, along X and along Y.
    x_low, x_high, y_low, y_high = (
        np.floor((edge - np.float32(corner[axis])) * np.float32(1 / texel_m) - np.float32(0.5))
        for axis in (0, 1)
        for edge in bounds(triangles[axis])
    )
    # Most of a forest's triangles lie between centres, and are dropped at once.
    across_x, across_y = x_high > x_low, y_high > y_low
    kept = np.flatnonzero(across_x | across_y if walls else across_x & across_y)
    x_low, x_high, y_low, y_high = (edge[kept] for edge in (x_low, x_high, y_low, y_high))

    def survey_at(place: Array) -> Tile:
        reach = margin_texels(texel_m) + 1
        (left, near), (right, far) = place * TILE - reach, (place + 1) * TILE + reach
        within = (x_high >= left) & (x_low < right) & (y_high >= near) & (y_low < far)
        start = corner + place * (TILE * texel_m)
        return survey(np.take(triangles, kept[within], axis=2), start, texel_m)

    with ThreadPoolExecutor(os.cpu_count()) as pool:  # numpy lets go of the interpreter
        return list(pool.map(survey_at, places))


def _nearest(eaves: Array, path: Array, most: int) -> Array:
    distance = np.linalg.norm(eaves[:, None, :2] - path[None, :: len(path) // 32 + 1], axis=2)
    return np.asarray(eaves[np.argsort(distance.min(axis=1), kind="stable")[:most]])
