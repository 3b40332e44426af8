"""What the world is like at one frame."""

from dataclasses import dataclass
from datetime import datetime

from .lightning.strikes import Strike
from .timeline.loop import Lap


@dataclass(frozen=True)
class State:
    """Angles are degrees before refraction; azimuths run clockwise from true north."""

    frame: float
    utc: datetime
    utc_offset_h: float
    latitude: float
    longitude: float
    sun_azimuth: float
    sun_elevation: float
    moon_azimuth: float
    moon_elevation: float
    moon_illuminated: float  # share of the disc
    moon_phase: float  # 0 new, 0.25 first quarter, 0.5 full
    sidereal_angle: float  # local sidereal time
    cloud_cover: float
    cloud_type: float  # 0 fair, 1 towering, 2 stratocumulus, 3 overcast, 4 storm
    rain: float  # 0 to 1, on the scale of the weather control
    precipitation_mm_h: float
    snow_share: float  # of the precipitation
    thunder: float  # flashes a minute
    wetness: float
    puddles: float
    snow_cover: float
    wind_m_s: float  # the mean
    wind_direction: float
    visibility_m: float
    mist: float  # 0 to 1: how much of the haze lies low on the ground
    departing_rain: float  # 0 to 1: rain still in sight, which makes rainbows
    temperature: float
    flash: float
    lux: float  # on level ground, before adaptation
    shot_time_s: float  # since start_frame
    cloud_east_m: float  # how far the clouds have drifted, divided by their size
    cloud_north_m: float
    cloud_age_s: float  # how long they have been changing shape
    air_east_m: float  # how far the air at the ground has moved, in shot time
    air_north_m: float
    rain_fall_m: float  # how far a typical drop has fallen, in shot time
    gust_m_s: float  # the wind at the site at this instant
    wind_run_m: float  # how much air the mean wind has carried past, in shot time
    strike: Strike | None  # the one that gives most of `flash`
    approaching_rain: float = 0.0  # 0 to 1: rain that is due soon, and already in sight upwind
    shadow_m_s: float = 0.0  # about how fast the clouds' shadows cross the ground, in shot time
    rain_nearness: float = 0.0  # of that rain: 0 as it comes into sight, 1 as it arrives
    due_rain: float = 0.0  # 0 to 1: the heaviest of it
    has_cells: float = 0.0  # 1 while the scene has a storm cell
    snow_depth_cm: float = 0.0
    snow_added_cm: float = 0.0  # all that has fallen or been laid, which fills tracks in
    slush: float = 0.0  # 0 to 1, as are the next three
    frost: float = 0.0
    ice: float = 0.0  # on puddles and ponds
    icicles: float = 0.0
    world_time_s: float = 0.0  # since start_frame
    lap: Lap = Lap()  # noqa: RUF009
