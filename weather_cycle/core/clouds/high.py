"""The two high layers, each at its own height and in its own wind."""

from typing import NamedTuple

from ..arrays import Array, smoothstep
from ..scene.stage import Look, to_scene

_NATURAL_AMOUNT = 0.3
_NATURAL_COVERS = {"cirrus": (0.0, 0.25), "altocumulus": (0.55, 0.85)}  # over which each comes in


class HighLayer(NamedTuple):
    amount: float
    height_km: float
    origin_km: Array  # the site, in the drifting sheet


def high_layer(name: str, cover: float, look: Look, start_km: Array, drift_km: Array) -> HighLayer:
    """`drift_km` is the low clouds'."""
    natural = _NATURAL_AMOUNT * smoothstep(*_NATURAL_COVERS[name], cover)
    veered_km = to_scene(drift_km, look[f"{name}_wind_veer"])  # turned clockwise
    return HighLayer(
        amount=look[name] if look["high_cloud_manual"] else natural,
        height_km=look[f"{name}_altitude_m"] / 1000,
        origin_km=start_km - look[f"{name}_wind_gain"] * veered_km,
    )
