"""A shot's weather as colours, for a strip along the timeline."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Array, mix, smoothstep
from ..sky.daylight import Place, sun_height
from .timeline import Timeline

_SAMPLES = 240
# Display colours, by the sine of the sun's elevation: night, twilight, sunset and day.
_SINES = (-0.25, -0.08, 0.02, 0.25)
_CLEAR = np.array([(0.03, 0.04, 0.15), (0.2, 0.2, 0.5), (0.95, 0.5, 0.2), (0.25, 0.55, 0.95)])
_OVERCAST, _STORM, _FOG = (0.62, 0.64, 0.66), (0.27, 0.29, 0.33), (0.85, 0.85, 0.85)
_RAIN, _SNOW = (0.1, 0.9, 0.9), (1.0, 1.0, 1.0)
_LIGHT_AT_NIGHT, _FOGGY_LOG_M = 0.15, (8.0, 5.5)


class Strip(NamedTuple):
    frames: Array
    sky: Array  # a colour for each
    falling: Array  # from 0 to 1
    falling_color: Array


@lru_cache(maxsize=1)
def weather_strip(timeline: Timeline, first: float, last: float) -> Strip:
    frames = np.linspace(first, max(last, first + 1), _SAMPLES)
    at = timeline.sketch(frames)
    sine = sun_height(at["time_s"], Place(at["latitude"], at["longitude"], 0.0))
    sine = np.where(at["sun_manual"], np.sin(np.radians(at["sun_elevation"])), sine)
    clear = np.column_stack([np.interp(sine, _SINES, part) for part in _CLEAR.T])
    light = mix(_LIGHT_AT_NIGHT, 1.0, smoothstep(_SINES[1], _SINES[-1], sine))[:, None]
    cloud = mix(np.array(_OVERCAST), np.array(_STORM), at["rain"][:, None]) * light
    sky = mix(clear, cloud, at["cloud_cover"][:, None] ** 2)
    fog = smoothstep(*_FOGGY_LOG_M, np.log(at["visibility_m"])) * (1 - at["rain"])
    falling_color = mix(np.array(_RAIN), np.array(_SNOW), at["snow_share"][:, None])
    return Strip(frames, mix(sky, light * _FOG, fog[:, None]), at["rain"], falling_color)
