"""What drops, flakes and splashes need at one frame."""

from typing import NamedTuple

import numpy as np

from ..air.fog import lifted_snow
from ..arrays import Array, mix, smoothstep
from ..scene.stage import Look, Stage, to_scene
from ..sky.ephemeris import direction
from ..state import State
from ..timeline.weather import fall_speed_m_s, median_drop_mm

CLOUDBURST_DROPS = 66_000
# The same drops fall at every quality. Those fainter than this merge into fewer.
_FAINTEST = {"DRAFT": 0.08, "STANDARD": 0.025, "HIGH": 0.004}
_FAINTEST_SHOWN = 0.003  # or in a small frame they overlap past the limit of transparent bounces
_VEILS = {"DRAFT": 250, "STANDARD": 700, "HIGH": 1400}
_SPLASHES_FOR_A_DROP, _SPINDRIFT_FOR_A_DROP = 0.09, 0.035
_TUNED_FOR_PX = 1280
TYPICAL_FALL_M_S = 6.0
_FLAKE_EXPONENT, _SPLASH_EXPONENT = 0.7, 1.5  # of the rain, for how many there are
_EXACT_SEEDS = 2**24  # whole numbers that a 32-bit float holds
_VEILS_FROM_RAIN, _ALL_VEILS_OPACITY = 0.2, 55.0  # shared out among them
_SHEETING_PER_GUSTINESS, _SHEETING_WIND_M_S = 1.6, (0.0, 7.0)
_MIST_RAIN = (0.5, 0.9)
_LEAST_BOX_REACH = 0.42
_DRIPS_WETNESS, _DRIPS_AFTER_RAIN = (0.5, 1.0), 0.05
_SPRAY_WETNESS, _SPRAY_WITHOUT_PUDDLES = (0.4, 1.0), 0.4


class Rainfall(NamedTuple):
    """In metres, along the scene's axes."""

    drops: int
    drop_mm: float
    travel_m: Array  # of a typical drop, since the start
    velocity_m_s: Array
    seed: int
    flakes: int
    splashes: int
    veils: int
    veil_opacity: float
    sheeting: float  # 0 is even; at 1 gusts gather the rain into sheets
    box_reach: float  # from the camera to the middle of a box of drops, in widths of the box
    drip_share: float
    spray_share: float
    slant: Array  # x and y, by the mean wind: wet ground does not flicker with the gusts
    time_s: float
    lap_travel_m: Array
    spindrift: int  # streaks of lying snow that the wind has lifted
    faintest: float
    frame_size: float  # 1 at the size that the drops are tuned for
    mist: float  # thrown up by a downpour


def rainfall(state: State, look: Look, stage: Stage) -> Rainfall:
    drop_mm = float(median_drop_mm(state.precipitation_mm_h))
    heading = to_scene(-direction(state.wind_direction, 0.0), stage.north)
    velocity = heading * state.gust_m_s
    velocity[2] = -fall_speed_m_s(drop_mm)
    travel = np.array([state.air_east_m, state.air_north_m, -state.rain_fall_m])
    lap_travel = np.array([state.lap.air_east_m, state.lap.air_north_m, -state.lap.rain_fall_m])
    most, veils = look["drop_count"] or CLOUDBURST_DROPS, _VEILS[look["quality"]]
    liquid, thawed = state.rain * (1 - state.snow_share), look["splashes"] * (1 - state.snow_share)
    veiled = smoothstep(_VEILS_FROM_RAIN, 1.0, state.rain)
    gusty = min(_SHEETING_PER_GUSTINESS * look["gustiness"], 1.0)
    dripping = smoothstep(*_DRIPS_WETNESS, state.wetness)
    spraying = smoothstep(*_SPRAY_WETNESS, state.wetness)
    frame_size = stage.frame_px / _TUNED_FOR_PX
    has_a_frame = stage.view_cosine > -1 or stage.pixel_m > 0
    return Rainfall(
        drops=round(most * liquid),
        drop_mm=drop_mm,
        travel_m=to_scene(travel, stage.north),
        velocity_m_s=velocity,
        seed=look["seed"] % _EXACT_SEEDS,
        flakes=round(most * state.rain**_FLAKE_EXPONENT * state.snow_share),
        splashes=round(most * _SPLASHES_FOR_A_DROP * liquid**_SPLASH_EXPONENT * look["splashes"]),
        veils=veils * (state.rain > _VEILS_FROM_RAIN),
        veil_opacity=veiled * _ALL_VEILS_OPACITY * look["rain_murk"] / veils,
        sheeting=gusty * smoothstep(*_SHEETING_WIND_M_S, state.wind_m_s),
        # A long lens looks at boxes farther off, which then just fill its frame.
        box_reach=max(_LEAST_BOX_REACH, 0.5 / stage.view_width) * has_a_frame,
        drip_share=thawed * dripping * mix(_DRIPS_AFTER_RAIN, 1.0, state.rain),
        spray_share=thawed * spraying * mix(_SPRAY_WITHOUT_PUDDLES, 1.0, state.puddles),
        slant=heading[:2] * (state.wind_m_s / TYPICAL_FALL_M_S),
        time_s=state.shot_time_s,
        lap_travel_m=to_scene(lap_travel, stage.north),
        spindrift=round(most * _SPINDRIFT_FOR_A_DROP * lifted_snow(state)),
        faintest=max(_FAINTEST[look["quality"]], _FAINTEST_SHOWN / frame_size),
        frame_size=frame_size,
        mist=smoothstep(*_MIST_RAIN, liquid),
    )
