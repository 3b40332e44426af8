"""Gusts: a fixed pattern that the mean wind carries along, so that it sweeps through a scene."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Numeric
from ..scene.stage import Look, Stage, to_scene
from ..sky.ephemeris import direction
from ..state import State
from ..timeline.loop import ENDLESS, closing

# Wavelength in metres, and amplitude. No two lengths share a period, and the amplitudes sum to 1.
GUST_WAVES = ((163.0, 0.34), (71.3, 0.3), (29.9, 0.22), (11.7, 0.14))


class Wind(NamedTuple):
    heading: Array  # where it blows to, in the scene's axes
    mean_m_s: float
    gustiness: float
    run_m: float
    site_m_s: float  # with the gust that is at the site now


def gust(run_m: Numeric, lap_m: float = ENDLESS) -> Array:
    """From -1 to 1, at the site, once this much air has passed. Downwind it comes later."""
    waves = (
        amplitude * np.sin(run_m * math.tau * closing(1 / length, lap_m))
        for length, amplitude in GUST_WAVES
    )
    return np.asarray(sum(waves))


def wind(state: State, look: Look, stage: Stage) -> Wind:
    heading = to_scene(-direction(state.wind_direction, 0.0), stage.north)
    return Wind(heading, state.wind_m_s, look["gustiness"], state.wind_run_m, state.gust_m_s)
