"""What the rain object needs at one frame."""

from typing import NamedTuple

import numpy as np

from .arrays import Array
from .ephemeris import direction
from .stage import Look, Stage, to_scene
from .state import State
from .weather import fall_speed_m_s, median_drop_mm

CLOUDBURST_DROPS = {"DRAFT": 9_000, "STANDARD": 36_000, "HIGH": 100_000}


class Rainfall(NamedTuple):
    """In metres, along the scene's axes."""

    drops: int
    drop_mm: float
    travel_m: Array  # of a typical drop, since the start
    velocity_m_s: Array
    seed: int


def rainfall(state: State, look: Look, stage: Stage) -> Rainfall:
    drop_mm = float(median_drop_mm(state.precipitation_mm_h))
    velocity = direction(state.wind_direction, 0.0) * -state.wind_m_s
    velocity[2] = -fall_speed_m_s(drop_mm)
    travel = np.array([state.air_east_m, state.air_north_m, -state.rain_fall_m])
    return Rainfall(
        drops=round(CLOUDBURST_DROPS[look["quality"]] * state.rain * (1 - state.snow_share)),
        drop_mm=drop_mm,
        travel_m=to_scene(travel, stage.north),
        velocity_m_s=to_scene(velocity, stage.north),
        seed=look["seed"] % 2**24,
    )
