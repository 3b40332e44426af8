"""Step the clock, the weather and the ground through a run of frames."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from ..arrays import Array, scan, smoothstep
from ..clouds import cells, kinds
from ..controls import CONTROLS
from ..lightning.strikes import PlacedStrike
from ..sky import daylight
from ..surfaces.cold import CLOSED_COVER_CM, chill_the_ground
from ..surfaces.ground import Exposure, weather_the_ground
from ..wind.gusts import gust
from . import clock, weather
from .tracks import Track

Row: TypeAlias = Mapping[str, float]

# Copied into each row as they are.
_PASSED_ON = (
    "latitude", "longitude", "sun_manual", "sun_azimuth", "sun_elevation",
    "moon_manual", "moon_azimuth", "moon_elevation", "moon_phase_manual", "moon_phase",
    "lightning_azimuth", "lightning_spread", "sun_turn",
)  # fmt: skip
TRACKED = (
    *_PASSED_ON, "year", "month", "day", "hour", "cycle", "time_rate", "lag",
    "weather", "wind", "wind_direction", "fog", "temperature", "wetness",
    "cloud_cover", "precipitation_mm_h", "wind_m_s", "visibility_m", "thunder",
    "cloud_freeze", "cloud_speed_limit_m_s", "cloud_type_manual", "cloud_type", "cloud_scale",
    "gustiness", "lightning_rate", "snow_depth_cm", "frost", "icicles", "rain_murk",
)  # fmt: skip

CUT_S = 600.0  # the least jump of the clock that counts as a cut
WIND_ALOFT = 1.8  # times the wind at the ground
_CLOSING_COVER = (0.0, 0.9)  # a dusting has no depth
_SHADOW_TURNING_M_S = 0.2  # the sun's own turning moves the shadow of a cloud 3 km away
_UPDRAUGHT_M_S = 6.0  # how fast changes of shape count against the clouds' speed limit
_TIME_CONSTANTS_IN_LAG = 4.0
_ARRIVED = 1e-3
_RAIN_IN_SIGHT_H = 1.0
_LONGEST_FORESIGHT_S = 20.0  # of the shot, when the clock runs slowly
_FORESIGHT_LAG_S = 0.2
_SHARES_OF_FORESIGHT = np.linspace(1 / 12, 1, 12)[:, None]
_QUARTERS, _RAIN_WORTH_SEEING = slice(2, None, 3), (0.0, 0.25)
_MIST_AS_FOG = 0.72  # about 350 m of visibility


class SkyPin(NamedTuple):
    """At `frame` the clouds have this drift and age, whatever came before."""

    frame: float
    cloud_east_m: float
    cloud_north_m: float
    cloud_age_s: float


class Cut(NamedTuple):
    """At `frame` the past is forgotten. The ground starts with at least these levels."""

    frame: float
    wetness_puddles_snow: tuple[float, ...]
    restarts_sky: bool = False  # the clouds stand where their seed puts them


@dataclass(frozen=True)
class Settings:
    """The controls that cannot be keyed, and the frame rate."""

    fps: float = 24.0
    start_frame: int = 1
    time_mode: str = "CLOCK"
    time_zone: str = ""
    weather_mode: str = "SIMPLE"
    wetness_mode: str = "AUTO"
    initial_wetness: float = 0.0
    initial_puddles: float = 0.0
    initial_snow: float = 0.0
    seed: int = 0
    flashes: bool = True
    sky_pin: SkyPin | None = None
    placed_strikes: tuple[PlacedStrike, ...] = ()
    cuts: tuple[Cut, ...] = ()
    storm_cells: tuple[cells.Cell, ...] = ()
    loop_frames: int = 0


class Run:
    """The history at `frames`, which lie `step` frames apart, as named `columns`.

    `before` is the last row of the run before. Without one, the first frame is settled.
    """

    def __init__(
        self,
        settings: Settings,
        tracks: Mapping[str, Track],
        frames: Array,
        step: float,
        before: Row | None,
    ) -> None:
        self._settings, self._tracks, self._frames, self._step = settings, tracks, frames, step
        self._before = before or {}
        self._shot_s = np.full(len(frames), step / settings.fps)
        if before is None:
            # Nothing has moved at start_frame. Earlier frames run back from there.
            self._shot_s[0] = (frames[0] - settings.start_frame) / settings.fps
        self.columns = {name: self._control(name) for name in _PASSED_ON}
        self._run_clock()
        self._run_weather()
        self._run_ground()
        self._run_cold()
        self._run_air()
        self._run_foresight()
        self._run_motion()

    def _control(self, name: str, frames: Array | None = None) -> Array:
        values = self._tracks[name](self._frames if frames is None else frames)
        return np.asarray(np.clip(values, *CONTROLS[name].limits))

    def _integrate(self, name: str, rate: Array) -> None:
        self.columns[name] = self._before.get(name, 0.0) + np.cumsum(rate * self._shot_s)

    def _drift(self, name: str, rate: Array) -> None:
        self._integrate(name, rate)
        for cut in (each for each in self._settings.cuts if each.restarts_sky):
            for step in np.flatnonzero(self._crossing(cut.frame)).tolist():
                self.columns[name][step:] -= self.columns[name][step]

    def _crossing(self, frame: float) -> Array:
        """True at the one step that reaches `frame`."""
        return np.asarray(abs(self._frames - frame) < self._step / 2)

    def _run_clock(self) -> None:
        frames, step = self._frames, self._step
        start = np.array([float(self._settings.start_frame)])
        first_day = clock.nearest_date(*(int(self._control(n, start)[0]) for n in _DATE))
        longitude = float(self._control("longitude", start)[0])
        offset_h = clock.utc_offset_h(self._settings.time_zone, first_day, longitude)
        self.columns["utc_offset_h"] = np.full(len(frames), offset_h)

        # A cut is a jump far larger than the steps on either side of it.
        around = np.concatenate([frames[:1] - [2 * step, step], frames, frames[-1:] + step])
        keyed_s = self._keyed_time_s(around, offset_h)
        jumps = np.diff(keyed_s)
        neighbours = np.maximum(abs(jumps[:-2]), abs(jumps[2:]))
        self._settle = abs(jumps[1:-1]) > np.maximum(CUT_S, 20 * neighbours)
        self._settle[0] |= not self._before
        for cut in self._settings.cuts:
            self._settle |= self._crossing(cut.frame)

        rate = self._control("time_rate", frames - step / 2)
        self._integrate("added_s", rate)
        time_s = keyed_s[2:-1] + self.columns["added_s"]
        self.columns["time_s"] = np.clip(time_s, clock.EARLIEST_S, clock.LATEST_S)
        world_per_shot_s = np.where(self._settle, 0, jumps[1:-1]) * self._settings.fps / step + rate
        self._pace = np.maximum(abs(world_per_shot_s), 1.0)
        self._coming_pace = np.maximum(abs(jumps[2:] * self._settings.fps / step + rate), 1.0)

    def _keyed_time_s(self, frames: Array, offset_h: float) -> Array:
        year, month, day = (self._control(name, frames).astype(int) for name in _DATE)
        dates, which = np.unique(year * 10_000 + month * 100 + day, return_inverse=True)
        days = (clock.nearest_date(n // 10_000, n // 100 % 100, n % 100) for n in dates.tolist())
        midnight = np.array([clock.midnight_s(date, offset_h) for date in days])[which]
        if self._settings.time_mode == "CLOCK":
            return np.asarray(midnight + self._control("hour", frames) * clock.HOUR_S)
        latitude, longitude = (self._control(n, frames) for n in ("latitude", "longitude"))
        place = daylight.Place(latitude, longitude, offset_h)
        return np.asarray(daylight.cycle_to_time_s(self._control("cycle", frames), midnight, place))

    def _follow(self, name: str, target: Array) -> Array:
        """`target`, trailing by the lag. The exponential's last thousandth is cut off."""
        lagged = f"lagged {name}"
        level = scan(self._before.get(lagged, 0.0), self._inertia, (1 - self._inertia) * target)
        self.columns[lagged] = level
        return np.where(abs(level - target) < _ARRIVED, target, level)

    def _run_weather(self) -> None:
        def follow(name: str) -> Array:
            return self._follow(name, self._control(name))

        out = self.columns
        step_in_lags = self._step / self._settings.fps / np.maximum(self._control("lag"), 1e-9)
        self._inertia = np.exp(-_TIME_CONSTANTS_IN_LAG * step_in_lags) * ~self._settle
        out["wind_direction"], out["temperature"] = follow("wind_direction"), follow("temperature")
        if self._settings.weather_mode == "SIMPLE":
            # One lagged number holds both, so rain and open sky cannot overlap.
            level = follow("weather")
            out["cloud_cover"], out["rain"] = np.minimum(level, 1), np.maximum(level - 1, 0)
            out["precipitation_mm_h"] = weather.precipitation_mm_h(out["rain"])
            out["wind_m_s"] = weather.wind_m_s(follow("wind"))
            out["thunder"] = weather.thunder(out["rain"]) * self._control("lightning_rate")
        else:
            for name in ("cloud_cover", "precipitation_mm_h", "wind_m_s", "thunder"):
                out[name] = follow(name)
            out["rain"] = weather.rain_from(out["precipitation_mm_h"])
        self._add_storm_cells()
        out["snow_share"] = weather.snow_share(out["temperature"])
        natural = kinds.natural_type(out["cloud_cover"], out["rain"])
        by_hand = self._control("cloud_type_manual")
        out["cloud_type"] = np.where(by_hand, self._control("cloud_type"), natural)

    def _add_storm_cells(self) -> None:
        out, squall = self.columns, cells.squall(self._settings.storm_cells, self._frames)
        for name in ("cloud_cover", "rain", "wind_m_s"):
            out[name] = np.maximum(out[name], getattr(squall, name))
        falling = weather.precipitation_mm_h(squall.rain)
        out["precipitation_mm_h"] = np.maximum(out["precipitation_mm_h"], falling)
        out["has_cells"] = np.minimum(squall.cells, 1)
        flashes_a_minute = cells.FLASHES_A_MINUTE * squall.cells * self._control("lightning_rate")
        self._integrate("expected_cell_strikes", flashes_a_minute / 60)

    def _run_ground(self) -> None:
        out, settings = self.columns, self._settings
        place = daylight.Place(out["latitude"], out["longitude"], 0.0)
        by_hand = np.sin(np.radians(out["sun_elevation"]))
        by_clock = daylight.sun_height(out["time_s"], place)
        self._air = air = Exposure(
            hours=self._pace * self._step / settings.fps / clock.HOUR_S,
            settle=self._settle,
            precipitation_mm_h=out["precipitation_mm_h"],
            sun_height=np.where(out["sun_manual"], by_hand, by_clock),
            cloud_cover=out["cloud_cover"],
            wind_m_s=out["wind_m_s"],
            temperature=out["temperature"],
            laid_snow=np.minimum(self._control("snow_depth_cm") / CLOSED_COVER_CM, 1),
        )
        wetness, puddles, snow = (self._before.get(name, 0.0) for name in _GROUND)
        out.update(
            weather_the_ground((wetness, puddles, snow), self._least_ground(), air)._asdict()
        )
        if settings.wetness_mode == "MANUAL":
            out["wetness"] = self._control("wetness")
            out["puddles"] = smoothstep(0.6, 1.0, out["wetness"])

    def _run_cold(self) -> None:
        out, laid_cm = self.columns, self._control("snow_depth_cm")
        out["snow_cover"] = np.maximum(out["fallen_snow"], self._air.laid_snow)
        out.update(chill_the_ground(self._before, out["snow_cover"], self._air)._asdict())
        closed = smoothstep(*_CLOSING_COVER, out["snow_cover"])
        out["snow_depth_cm"] = laid_cm + out["fresh_snow_cm"] * closed
        out["snow_added_cm"] = laid_cm + out["snowfall_cm"]
        for name in ("frost", "icicles"):
            out[name] = np.maximum(out[f"natural_{name}"], self._control(name))

    def _least_ground(self) -> Array:
        settings, is_first = self._settings, not self._before
        least = np.zeros((len(self._frames), len(_GROUND)))
        if is_first:
            least[0] = (settings.initial_wetness, settings.initial_puddles, settings.initial_snow)
        for cut in settings.cuts:
            least[self._crossing(cut.frame)] = cut.wetness_puddles_snow
            if is_first and cut.frame <= self._frames[0]:
                least[0] = cut.wetness_puddles_snow
        return least

    def _run_air(self) -> None:
        out, air = self.columns, self._air
        fading = np.exp(-air.hours / _RAIN_IN_SIGHT_H) * ~self._settle
        liquid = out["rain"] * (1 - out["snow_share"])
        out["departing_rain"] = scan(self._before.get("departing_rain", 0.0), fading, 0, liquid)
        from_noon_h = (out["time_s"] / clock.HOUR_S + out["longitude"] / 15) % 24 - 12
        damp = np.maximum(out["wetness"], out["puddles"])
        out["mist"] = weather.mist(damp, air.wind_m_s, air.sun_height, from_noon_h, out["rain"])
        if self._settings.weather_mode == "SIMPLE":
            fog = np.maximum(self._follow("fog", self._control("fog")), _MIST_AS_FOG * out["mist"])
            water = out["precipitation_mm_h"], out["snow_share"], out["wetness"]
            out["visibility_m"] = weather.visibility_m(fog, *water, self._control("rain_murk"))
        else:  # by ratio, as the eye judges it
            target = np.log(self._control("visibility_m"))
            out["visibility_m"] = np.exp(self._follow("visibility_m", target))

    def _run_foresight(self) -> None:
        """Rain that the keys will bring before a cue cuts. It shows more the sooner it is due."""
        settings, frames = self._settings, self._frames
        reach_s = _RAIN_IN_SIGHT_H * clock.HOUR_S / self._coming_pace
        ahead = (
            frames + _SHARES_OF_FORESIGHT * np.minimum(reach_s, _LONGEST_FORESIGHT_S) * settings.fps
        )
        cuts = np.array([*sorted(cut.frame for cut in settings.cuts), np.inf])
        ahead = np.minimum(ahead, cuts[np.searchsorted(cuts, frames, side="right")] - 1).ravel()
        if settings.weather_mode == "SIMPLE":
            rain = np.maximum(self._control("weather", ahead) - 1, 0)
        else:
            rain = weather.rain_from(self._control("precipitation_mm_h", ahead))
        rain, soon = rain.reshape(-1, len(frames)), _SHARES_OF_FORESIGHT[::-1]
        kept = np.exp(-self._step / settings.fps / _FORESIGHT_LAG_S) * ~self._settle
        seen = {
            "approaching_rain": (rain * (1.25 - _SHARES_OF_FORESIGHT))[_QUARTERS],
            "rain_nearness": smoothstep(*_RAIN_WORTH_SEEING, rain) * soon,
            "due_rain": rain,
        }
        for name, amounts in seen.items():
            due = amounts.max(axis=0)
            self.columns[name] = scan(self._before.get(name, 0.0), kept, (1 - kept) * due)

    def _run_motion(self) -> None:
        """Distances are integrals of speeds, so that no change of wind makes anything jump."""
        out = self.columns
        blows_from = np.radians(out["wind_direction"])
        limit = self._control("cloud_speed_limit_m_s") * (self._control("cloud_freeze") == 0)
        cloud_m_s = np.minimum(WIND_ALOFT * out["wind_m_s"] * self._pace, limit)
        size = kinds.size(out["cloud_type"]) * self._control("cloud_scale")
        turning_m_s = _SHADOW_TURNING_M_S * self._pace * np.logical_not(out["sun_manual"])
        out["shadow_m_s"] = cloud_m_s + abs(turning_m_s)
        self._integrate("wind_run_m", out["wind_m_s"])
        gusts = self._control("gustiness") * gust(out["wind_run_m"])
        out["gust_m_s"] = out["wind_m_s"] * (1 + gusts)
        for axis, share in (("east", -np.sin(blows_from)), ("north", -np.cos(blows_from))):
            self._drift(f"cloud_{axis}_m", cloud_m_s * share / size)
            self._integrate(f"air_{axis}_m", out["gust_m_s"] * share)
        self._drift("cloud_age_s", np.minimum(self._pace, limit / _UPDRAUGHT_M_S))
        drop_mm = weather.median_drop_mm(out["precipitation_mm_h"])
        self._integrate("rain_fall_m", weather.fall_speed_m_s(drop_mm))
        self._integrate("expected_strikes", out["thunder"] / 60)


_DATE = ("year", "month", "day")
_GROUND = ("wetness", "puddles", "fallen_snow")
