"""A shot's Timeline in layers: the controls and their keys, automatic weather, then cues."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from ..arrays import Array, mix
from ..sky import daylight
from . import clock, weather
from .climate import AUTOMATIC_CONTROLS, CLIMATES, automatic_weather
from .cues import GROUND_AT_A_CUT, Cue, CuedTracks
from .history import Cut, Settings
from .timeline import Timeline
from .tracks import Track

_CALENDAR = ("year", "month", "day")
_SHARES_OF_THE_WAY = np.linspace(0, 1, 1024)


def directed_timeline(
    settings: Settings, tracks: Mapping[str, Track], climate: str, cues: Sequence[Cue]
) -> Timeline:
    """`cues` are in order of their frames, and may give time and weather in either mode."""
    settings = replace(settings, cuts=tuple(_cut(cue) for cue in cues if not cue.length_frames))
    fitted, cued = [], CuedTracks(tracks)
    for cue in cues:
        fitted.append(_in_modes(cue, settings, cued))
        cued.add(fitted[-1])
    lag = {"lag": _paused_for(cues, tracks["lag"])}
    if climate in CLIMATES:
        automatic = _automatic(climate, settings, Timeline(settings, {**cued, **lag}))
        cued.update(CuedTracks(automatic, fitted))
    return Timeline(settings, {**cued, **lag})


def _cut(cue: Cue) -> Cut:
    values = dict(cue.values)
    ground = tuple(values.get(name, 0.0) for name in GROUND_AT_A_CUT)
    return Cut(cue.frame, ground, restarts_sky="seed" in values)


def _paused_for(cues: Sequence[Cue], lag: Track) -> Track:
    """No lag during a cue, which takes just as long as it says."""
    starts = np.array([-np.inf, *(cue.frame for cue in cues)])
    ends = np.maximum.accumulate([-np.inf, *(cue.frame + cue.length_frames + 1 for cue in cues)])
    return lambda frames: (
        lag(frames) * (frames > ends[np.searchsorted(starts, frames, "right") - 1])
    )


def _automatic(climate: str, settings: Settings, world_clock: Timeline) -> dict[str, Track]:
    @lru_cache(maxsize=1)  # every control is asked for at the same frames
    def controls_at(packed_frames: bytes) -> dict[str, Array]:
        frames = np.frombuffer(packed_frames)
        time_s, *place = world_clock.columns(frames, "time_s", "latitude", "longitude")
        at = daylight.Place(place[0], place[1], 0.0)
        simple = automatic_weather(CLIMATES[climate], settings.seed, time_s, at)
        return simple | weather.as_detailed(simple)

    def track(name: str, frames: Array) -> Array:
        return controls_at(frames.astype(float).tobytes())[name]

    return {name: partial(track, name) for name in AUTOMATIC_CONTROLS}


def _in_modes(cue: Cue, settings: Settings, so_far: CuedTracks) -> Cue:
    """The cue, with its time and weather in the controls that the scene's modes read."""
    values: dict[str, Any] = dict(cue.values)
    convert = weather.as_simple if settings.weather_mode == "SIMPLE" else weather.as_detailed
    values = convert(values) | values
    if "hour" in values or "cycle" in values:
        values |= _time_of_day(cue, settings, so_far)
    return cue._replace(values=tuple(values.items()))


def _time_of_day(cue: Cue, settings: Settings, tracks: CuedTracks) -> dict[str, float]:
    """An hour counts from the scene's date. A cycle is the nearest such moment to the cue."""
    values, arrival = dict(cue.values), cue.frame + cue.length_frames
    rates = tracks["time_rate"](mix(settings.start_frame, arrival, _SHARES_OF_THE_WAY))
    added_h = float(rates.mean()) * (arrival - settings.start_frame) / settings.fps / clock.HOUR_S
    if "hour" in values and settings.time_mode == "CLOCK":
        return {"hour": values["hour"] - added_h}

    def at(name: str, frame: float = cue.frame) -> float:
        return float(values[name]) if name in values else tracks[name].at(frame)

    first_day = clock.nearest_date(*(int(at(n, settings.start_frame)) for n in _CALENDAR))
    longitude = at("longitude", settings.start_frame)
    offset_h = clock.utc_offset_h(settings.time_zone, first_day, longitude)
    place = daylight.Place(at("latitude"), at("longitude"), offset_h)
    day = clock.nearest_date(*(int(at(name)) for name in _CALENDAR))

    if "hour" in values:
        hour = values["hour"]
    else:
        own = "hour" if settings.time_mode == "CLOCK" else "cycle"
        before = tracks[own].at(cue.frame)
        before_h = before if own == "hour" else daylight.cycle_to_hour(before, day, place)
        days = round(daylight.hour_to_cycle(before_h + added_h, day, place) - values["cycle"])
        hour = daylight.cycle_to_hour(values["cycle"] + days, day, place)
    return {"hour": hour - added_h, "cycle": daylight.hour_to_cycle(hour - added_h, day, place)}
