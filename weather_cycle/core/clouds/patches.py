"""Clearings and banks: places where the artist wants less cloud, or more."""

from types import SimpleNamespace

import numpy as np

from ..arrays import Array
from ..scene.stage import Patch, Stage

MOST_PATCHES = 6
PATCH_NAMES = tuple(f"patch_{number + 1}" for number in range(MOST_PATCHES))
PATCH_CHANNELS = {f"wc_{name}": {f"patches.{name}": (4, "km")} for name in PATCH_NAMES}
PATCH_HEIGHT = 0.3  # above the sheet's base, in cloud units: where a ray reads them

_LOWEST_SINE = 0.03


def opening(stage: Stage) -> float:
    """How far the clearest of them lets the sun through a closed deck."""
    return max([0.0, *(-patch.cloud for patch in stage.patches)])


def patches(stage: Stage, toward_light: Array, height_km: float) -> SimpleNamespace:
    """Each as east, north, radius and amount. Clearings come last, so that they win."""

    def numbers(patch: Patch) -> Array:
        place_km = patch.place_m / 1000
        if patch.follows_light:
            rise_km = max(height_km - place_km[2], 0.0)
            place_km = place_km + toward_light * (rise_km / max(toward_light[2], _LOWEST_SINE))
        return np.array([*place_km[:2], patch.radius_m / 1000, patch.cloud])

    rows = [numbers(each) for each in sorted(stage.patches, key=lambda each: each.cloud < 0)]
    rows += [np.zeros(4)] * MOST_PATCHES
    return SimpleNamespace(**dict(zip(PATCH_NAMES, rows, strict=False)))
