"""What a moving object remembers of the weather, as a record in the shelter map's spare texels.

A record is a run of texels beside the table of pages. The first three hold the object's own up,
with the samples to a second; the way that it heads; and the size of a deforming mesh at rest. The
rest are samples through the shot: how wet it is, how hard the air blows past, and how open the sky.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, scan, smoothstep
from ..precipitation.shelter.atlas import PAGES, WIDTH

RECORD, HEADER = 64, 3  # texels
SAMPLES = RECORD - HEADER
IN_A_ROW = (WIDTH - PAGES) // RECORD
FIRST, MOST = 2, IN_A_ROW * PAGES  # a missing number reaches a shader as 0 or 1

_WETTING_S, _DRYING_S = 1.5, 1200.0  # of the world's time
_BLOWN_BACK_M_S = (4.0, 10.0)  # half way between, the air beats gravity


class Journey(NamedTuple):
    """Of one object, at each sample."""

    matrices: Array
    openness: Array
    rest_size: Array  # 0 unless it deforms


class Times(NamedTuple):
    shot_s: Array
    world_s: Array
    is_falling: Array


def record(journey: Journey, times: Times, unit_m: float) -> Array:
    axes = journey.matrices[:, :3, :3]
    axes = axes / np.maximum(np.linalg.norm(axes, axis=1, keepdims=True), 1e-12)
    velocity = np.gradient(journey.matrices[:, :3, 3] * unit_m, times.shot_s, axis=0)
    up, heading = _unit(axes[0, 2], (0, 0, 1)), np.einsum("tw,twl->l", velocity, axes)
    heading = _unit(heading - up * (heading @ up), np.cross(up, np.eye(3)[abs(up).argmin()]))

    passed_s = np.append(0, np.maximum(abs(np.diff(times.world_s)), np.diff(times.shot_s)))
    rate = journey.openness * times.is_falling / _WETTING_S + 1 / _DRYING_S
    kept = np.exp(-rate * passed_s)
    soaked = scan(journey.openness[0], kept, (1 - kept) * journey.openness)
    blown = smoothstep(*_BLOWN_BACK_M_S, np.linalg.norm(velocity, axis=1))

    texels = np.zeros((RECORD, 4), np.float32)
    texels[:HEADER, :3] = up, heading, journey.rest_size
    texels[0, 3] = (SAMPLES - 1) / times.shot_s[-1]
    texels[HEADER:, :3] = np.column_stack([soaked, blown, journey.openness])
    return texels


def with_records(pixels: Array, records: dict[int, Array]) -> Array:
    """A copy of the map that holds these, by their numbers, and no others."""
    pixels = pixels.copy()
    pixels[1 : 1 + PAGES, PAGES:] = 0
    for number, texels in records.items():
        row, place = divmod(number - FIRST, IN_A_ROW)
        pixels[1 + row, PAGES + place * RECORD :][:RECORD] = texels
    return pixels


def _unit(vector: Array, otherwise: Array | tuple[int, int, int]) -> Array:
    chosen = np.asarray(vector if np.linalg.norm(vector) > 1e-6 else otherwise)
    return np.asarray(chosen / np.linalg.norm(chosen))
