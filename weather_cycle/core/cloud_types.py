"""The five kinds of low cloud, and how the weather blends from one to the next."""

from typing import Any, NamedTuple

import numpy as np

from .arrays import smoothstep
from .sky_table import between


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


TYPES = np.array(
    [
        CloudType(0.85, 1.35, 1.15, 3.0, 0.50, 0.10, 40.0, 16.0),  # fair-weather cumulus
        CloudType(1.15, 1.30, 2.10, 3.0, 0.55, 0.11, 55.0, 16.0),  # towering cumulus
        CloudType(0.80, 1.50, 0.75, 3.6, 0.50, 0.22, 24.0, 8.0),  # stratocumulus
        CloudType(1.30, 1.10, 0.80, 5.0, 0.50, 0.22, 24.0, 4.0),  # overcast
        CloudType(1.70, 1.00, 1.60, 4.6, 0.62, 0.42, 36.0, 6.0),  # storm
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
