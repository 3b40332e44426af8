"""The star catalogue, as a map from which a shader can draw exact points of light."""

from pathlib import Path

import numpy as np

from ..arrays import Array

TABLE_PATH = Path(__file__).parents[2] / "data" / "stars.npz"
MAP_WIDTH = 1024
TRAIL_ROWS, TRAIL_LANES = 2048, 4
_REACH = np.radians(0.42)  # of a star over the map; wider than it is ever drawn
_REACH_TEXELS = 2
_CLAIM_FALLOFF = 4.0  # e-folds within the reach
_BLUEST_INDEX, _INDEX_RANGE = -0.4, 2.0  # B-V


def catalogue() -> Array:
    """Rows of right ascension and declination (J2000 degrees), magnitude and B-V."""
    with np.load(TABLE_PATH) as stored:
        return np.asarray(stored["stars"], float)


def unit_vector(ascension_deg: Array | float, declination_deg: Array | float) -> Array:
    a, d = np.radians(ascension_deg), np.radians(declination_deg)
    return np.stack([np.cos(d) * np.cos(a), np.cos(d) * np.sin(a), np.sin(d)], axis=-1)


def star_map() -> Array:
    """An equirectangular map in which each texel names the star that matters most to it.

    RGB is the star's direction times its amplitude (1 at magnitude 0), and A its colour from
    blue (0) to red (1). A painted map would blur under a long lens; this does not.
    """
    ascension, declination, magnitude, color_index = catalogue().T
    directions = unit_vector(ascension, declination)
    amplitude = 10 ** (-0.4 * magnitude / 2)  # the square root of its flux
    height, texel_deg = MAP_WIDTH // 2, 360 / MAP_WIDTH

    # Candidate texels round each star. Near the poles a texel is narrow, so take more of them.
    half_widths = _REACH_TEXELS / np.cos(np.radians(declination))
    half_widths = np.minimum(half_widths, MAP_WIDTH / 2).astype(int)
    tall = 2 * _REACH_TEXELS + 1
    counts = tall * (2 * half_widths + 1)
    star = np.repeat(np.arange(len(counts)), counts)
    across, up = np.divmod(
        np.arange(len(star)) - np.repeat(np.cumsum(counts) - counts, counts), tall
    )
    rows = ((declination[star] + 90) / texel_deg).astype(int) + up - _REACH_TEXELS
    columns = ((ascension[star] + 180) / texel_deg).astype(int) + across - half_widths[star]
    rows, columns = np.clip(rows, 0, height - 1), columns % MAP_WIDTH
    centres = unit_vector((columns + 0.5) * texel_deg - 180, (rows + 0.5) * texel_deg - 90)
    distance = np.linalg.norm(centres - directions[star], axis=1)

    claim = amplitude[star] * np.exp(-_CLAIM_FALLOFF * (distance / _REACH) ** 2)
    order = np.argsort(claim)  # the strongest claim is written last
    order = order[distance[order] < _REACH]
    redness = np.clip((color_index - _BLUEST_INDEX) / _INDEX_RANGE, 0, 1)
    texels = np.column_stack([directions * amplitude[:, None], redness])
    pixels = np.zeros((height, MAP_WIDTH, 4), np.float32)
    pixels[rows[order], columns[order]] = texels[star[order]]
    return pixels


def trail_table() -> Array:
    """A row for each band of declination, and a few lanes, each with one star that reaches it.

    A texel is the star's right ascension, its declination from the row's middle, its amplitude and
    its colour. The brightest stars choose their lanes first.
    """
    stars = catalogue()
    table = np.zeros((TRAIL_ROWS, TRAIL_LANES, 4), np.float32)
    for ascension, declination, magnitude, index in stars[np.argsort(stars[:, 2])].tolist():
        place = (declination / 180 + 0.5) * TRAIL_ROWS
        rows = np.clip(int(place) + np.arange(-1, 2), 0, TRAIL_ROWS - 1)
        for lane in np.flatnonzero(~table[rows, :, 2].any(axis=0))[:1]:
            redness = min(max((index - _BLUEST_INDEX) / _INDEX_RANGE, 0), 1)
            table[rows, lane] = (np.radians(ascension), 0, 10 ** (-0.2 * magnitude), redness)
            table[rows, lane, 1] = (place - rows - 0.5) * (np.pi / TRAIL_ROWS)
    return table
