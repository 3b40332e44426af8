"""The two high layers, each at its own height and in its own wind."""

from typing import NamedTuple

from ..arrays import Array, smoothstep
from ..scene.stage import Look, to_scene

_NATURAL_AMOUNT, _HALO_AMOUNT = 0.3, 0.1
_NATURAL_COVERS = {"cirrus": (0.0, 0.25), "altocumulus": (0.55, 0.85)}  # over which each comes in


class HighLayer(NamedTuple):
    amount: float
    height_km: float
    origin_km: Array  # the site, in the drifting sheet
    lap_km: Array  # back to where it was a lap ago


def natural_amount(name: str, cover: float) -> float:
    return float(_NATURAL_AMOUNT * smoothstep(*_NATURAL_COVERS[name], cover))


def high_layer(
    name: str, cover: float, look: Look, start_km: Array, drift_km: Array, lap_km: Array
) -> HighLayer:
    """`drift_km` and `lap_km` are the low clouds'."""
    natural = natural_amount(name, cover)
    gain, veer = look[f"{name}_wind_gain"], look[f"{name}_wind_veer"]
    drift_km, lap_km = (gain * to_scene(each, veer) for each in (drift_km, lap_km))  # clockwise
    least = _HALO_AMOUNT * min(4 * look["halo"], 1) * (name == "cirrus")
    return HighLayer(
        amount=max(look[name] if look["high_cloud_manual"] else natural, least),
        height_km=look[f"{name}_altitude_m"] / 1000,
        origin_km=start_km - drift_km,
        lap_km=lap_km[:2],
    )
