"""The five kinds of low cloud, and how the weather blends from one to the next."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import smoothstep
from ..sky.table import between


class CloudType(NamedTuple):
    """Lengths without a unit are in cloud units: kilometres divided by `size`."""

    size: float
    base_km: float
    depth: float  # from the base to the highest tops
    taper: float  # how fast the outline shrinks with height, in deviations of the footprint
    lobes: float  # how far the billows move the surface
    relief: float  # how far they move the base
    density: float  # extinction per cloud unit
    crispness: float  # 0 is wispy; more gives hard cauliflower tops
    fringe: float  # deviations of footprint that are too thin to hide the sky, found by rendering


TYPES = np.array(
    [
        CloudType(0.85, 1.45, 1.00, 3.2, 0.54, 0.15, 38.0, 12.0, 0.13),  # fair-weather cumulus
        CloudType(1.35, 1.55, 1.75, 3.0, 0.58, 0.14, 55.0, 14.0, 0.0),  # towering cumulus
        CloudType(0.60, 1.50, 0.80, 3.8, 0.52, 0.28, 22.0, 4.0, 0.9),  # stratocumulus
        CloudType(1.20, 1.20, 0.80, 5.0, 0.50, 0.20, 16.0, 2.0, 1.1),  # overcast
        CloudType(1.70, 1.10, 1.60, 4.6, 0.62, 0.50, 30.0, 6.0, 0.7),  # storm
    ]
)


def natural_type(cover: Any, rain: Any) -> Any:
    """Cumulus grows, spreads into a sheet, closes, then deepens into a storm."""
    dry = smoothstep(0.3, 0.55, cover) + smoothstep(0.55, 0.8, cover) + smoothstep(0.85, 1.0, cover)
    # A shower from broken cloud falls from towers.
    wet = 1 + 3 * smoothstep(0.6, 1.0, cover)
    return dry + (wet - dry) * smoothstep(0.0, 0.7, rain)


def size(cloud_type: Any) -> Any:
    return np.interp(cloud_type, np.arange(len(TYPES)), TYPES[:, 0])


def blended(cloud_type: float) -> CloudType:
    return CloudType(*between(TYPES, cloud_type).tolist())


def flattened(kind: CloudType, share: float) -> CloudType:
    """The few clouds of a fine day are low, thin scraps, not small copies of large ones."""
    return kind._replace(
        depth=kind.depth * (1 - 0.5 * share),
        density=kind.density * (1 - 0.55 * share),
        crispness=kind.crispness * (1 - 0.8 * share),
        fringe=kind.fringe + 0.4 * share,
    )
