"""The five kinds of low cloud, and how the weather blends from one to the next."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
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


_TOWERING, _OVERCAST, _STORM = 1.0, 3.0, 4.0  # rows of TYPES
_NEXT_TYPE_COVERS = ((0.3, 0.55), (0.55, 0.8), (0.85, 1.0))  # in dry weather
_STORM_COVER, _RAIN_DECIDES = (0.6, 1.0), (0.0, 0.7)


def natural_type(cover: Array, rain: Array) -> Array:
    """Cumulus grows, spreads into a sheet, closes, then deepens into a storm."""
    dry = sum(smoothstep(*edges, cover) for edges in _NEXT_TYPE_COVERS)
    # A shower from broken cloud falls from towers.
    wet = mix(_TOWERING, _STORM, smoothstep(*_STORM_COVER, cover))
    return np.asarray(mix(dry, wet, smoothstep(*_RAIN_DECIDES, rain)))


def storminess(cloud_type: float) -> float:
    return float(smoothstep(_OVERCAST, _STORM, cloud_type))


def size(cloud_type: Array) -> Array:
    return np.asarray(np.interp(cloud_type, np.arange(len(TYPES)), TYPES[:, 0]))


def blended(cloud_type: float) -> CloudType:
    return CloudType(*between(TYPES, cloud_type).tolist())


_SCRAP_DEPTH, _SCRAP_DENSITY, _SCRAP_CRISPNESS = 0.5, 0.45, 0.2  # against a whole cloud's
_SCRAP_FRINGE = 0.4  # added


def flattened(kind: CloudType, share: float) -> CloudType:
    """The few clouds of a fine day are low, thin scraps, not small copies of large ones."""
    return kind._replace(
        depth=kind.depth * mix(1, _SCRAP_DEPTH, share),
        density=kind.density * mix(1, _SCRAP_DENSITY, share),
        crispness=kind.crispness * mix(1, _SCRAP_CRISPNESS, share),
        fringe=kind.fringe + _SCRAP_FRINGE * share,
    )
