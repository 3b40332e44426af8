"""The five kinds of low cloud, and how the weather blends from one to the next."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..sky.table import between


class CloudType(NamedTuple):
    """Lengths without a unit are in cloud units: kilometres divided by `size`."""

    size: float  # States and pins count the drift in it, so saved files depend on it
    base_km: float
    depth: float  # of the layer, to which the grid of cumulus is stretched
    taper: float  # how much the cumulus shrinks for each unit of height
    lobes: float  # how far a deviation of the billows moves the surface
    relief: float  # how far a deviation of the sheet's thickness lowers the base
    density: float  # extinction per cloud unit
    crispness: float  # 1 over the depth at which a top reaches that density
    inset: float  # shrinks the cumulus, which leaves more of the cover to the sheet
    sheet_lag: float  # deviations by which the sheet falls short of the cover by itself
    sheet_lift: float  # from the cumulus's base up to the sheet's


TYPES = np.array(
    [
        CloudType(0.85, 1.25, 0.78, 0.24, 0.026, 0.012, 140, 18, 0.0, 1.9, 0.0),  # fair-weather
        CloudType(1.35, 1.4, 1.2, 0.2, 0.021, 0.011, 210, 36, 0.0, 2.8, 0.0),  # towering
        CloudType(0.6, 1.4, 0.8, 0.1, 0.026, 0.024, 140, 14, 0.06, 0.2, 0.08),  # stratocumulus
        CloudType(1.2, 1.5, 0.95, 0.4, 0.02, 0.024, 120, 22, -0.035, 0.0, 0.2),  # overcast
        CloudType(1.7, 0.95, 1.2, 0.5, 0.03, 0.042, 100, 18, -0.09, 0.3, 0.34),  # storm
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


_SCRAP_DEPTH = 0.8  # against a whole cloud's


def flattened(kind: CloudType, share: float) -> CloudType:
    """The few clouds of a fine day are low."""
    return kind._replace(depth=kind.depth * mix(1, _SCRAP_DEPTH, share))
