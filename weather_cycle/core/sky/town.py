"""How many of a town's lights are on."""

from ..arrays import mix, smoothstep
from ..scene.stage import Look
from ..state import State
from ..timeline.clock import HOUR_S
from ..timeline.weather import cloud_transmission

SWITCHING_SHARE = 0.02  # a light fades in while the share of those that are on passes its own rank

_DUSK_SPREAD_DEG = 2.5  # either side of the switch
_GLOOM_TRANSMISSIONS, _GLOOMY_SHARE = (0.16, 0.06), 0.8
_BEDTIME_SPREAD_H, _RISING_H, _ALL_NIGHT_SHARE = 1.0, (29.5, 31.0), 0.08


def dark(state: State, look: Look) -> float:
    below_deg = look["dusk_elevation"] - state.sun_elevation
    return float(smoothstep(-_DUSK_SPREAD_DEG, _DUSK_SPREAD_DEG, below_deg))


def dusk(state: State, look: Look) -> float:
    gloom = smoothstep(*_GLOOM_TRANSMISSIONS, cloud_transmission(state.cloud_cover, state.rain))
    return float(mix(_GLOOMY_SHARE * gloom * (1 - state.snow_share), 1.0, dark(state, look)))


def homes(state: State, look: Look) -> float:
    hour = (state.utc.timestamp() / HOUR_S + state.utc_offset_h - 12) % 24 + 12  # noon to noon
    asleep = smoothstep(-_BEDTIME_SPREAD_H, _BEDTIME_SPREAD_H, hour - look["bedtime"])
    asleep *= 1 - smoothstep(*_RISING_H, hour)
    return float(dusk(state, look) * mix(1.0, _ALL_NIGHT_SHARE, asleep))
