"""Putting real weather records on a scene, as ordinary keys."""

from collections.abc import Collection
from datetime import date

import numpy as np
from bpy.types import Scene

from ...core.arrays import Array, needs_a_key
from ...core.control import Value
from ...core.controls import check_control
from ...core.errors import InputError
from ...core.records.curves import Curve
from ...core.records.record import Log, offset_zone
from ...core.records.replay import Day, Site, first_day, local_time
from ...core.sky import daylight
from ...core.timeline import clock
from ..blender.frames import keyed_range
from ..lifecycle.status import check_editable
from ..lifecycle.stored_controls import is_chosen
from ..presets.apply import hold_controls
from ..timeline.curves import read_curve
from ..timeline.keys import action_curves, control_curves, is_animated, set_keys
from ..timeline.samples import indirect_controls

_DATE = ("year", "month", "day")
_ZONE_SLACK_H = 2.0  # between a zone and the sun, daylight saving included


def scene_date(scene: Scene) -> date | None:
    """None until someone has chosen one."""
    controls = scene.weather_cycle
    if not any(is_chosen(scene, name) or is_animated(scene, name) for name in _DATE):
        return None
    return clock.nearest_date(controls.year, controls.month, controls.day)


def import_weather(
    scene: Scene,
    log: Log,
    day: date | None = None,
    hours: tuple[float, float] | None = None,
    keep: Collection[str] = (),
) -> list[str]:
    """Key the log's weather over the frame range, and return notes for the user.

    Without `hours` a clock that already runs is followed; a still one gives way to the whole day.
    The controls in `keep` stay as they are. Every refusal comes before the first change.
    """
    check_editable(scene)
    notes = list(log.notes)
    day = day or scene_date(scene)
    site = _site(scene, log, day or clock.to_datetime(log.records[0].time_s).date(), keep, notes)
    day = day or first_day(log, site)
    check_control("year", day.year)
    records = Day(log, site, day)
    first, last = keyed_range(scene)
    frames = np.arange(first, last + 1, dtype=float)
    shown_h = None if hours else _running_clock_h(scene, frames, site, day, keep)
    if shown_h is None:
        hours = hours or records.covered_hours()
        shown_h = np.linspace(*hours, len(frames))
    replay = records.replay(shown_h)

    held: dict[str, Value] = {
        **site._asdict(),
        **{name: getattr(day, name) for name in _DATE},
        **replay.ground,
        "climate": "NONE",
        "weather_mode": "DETAILED",
        "wetness_mode": "AUTO",
        "lag": 0.0,
        "start_frame": first,
    }
    keys = {name: _keys(curve, frames, shown_h) for name, curve in replay.curves.items()}
    if hours:
        held |= {"time_mode": "CLOCK", "time_rate": 0.0}
        keys["hour"] = sorted({(frames[0], shown_h[0]), (frames[-1], shown_h[-1])})
    hold_controls(scene, {name: value for name, value in held.items() if name not in keep})
    for name, points in keys.items():
        if name not in keep:
            set_keys(scene, name, points)
    return [
        *notes,
        *replay.notes,
        f"Keyed the weather of {local_time(day, shown_h[0])} to {local_time(day, shown_h[-1])}, "
        f"UTC{offset_zone(site.offset_h(day) * clock.HOUR_S)}, "
        f"at {site.latitude:.2f}, {site.longitude:.2f}.",
    ]


def _site(scene: Scene, log: Log, day: date, keep: Collection[str], notes: list[str]) -> Site:
    controls = scene.weather_cycle
    site = Site(controls.latitude, controls.longitude, controls.time_zone)
    if "latitude" not in keep and "longitude" not in keep:
        if log.place:
            site = Site(*log.place, site.time_zone)
        else:
            notes.append("The file has no coordinates, so the sun is that of the scene's place.")
    if "time_zone" in keep:
        return site
    if log.time_zone:
        return site._replace(time_zone=log.time_zone)
    from_sun_h = (site.offset_h(day) - site.longitude / 15 + 12) % 24 - 12
    if site.time_zone and (log.place is None or abs(from_sun_h) <= _ZONE_SLACK_H):
        notes.append(f"The file has no local zone, so the scene's is kept: {site.time_zone}.")
        return site
    notes.append(
        "The file has no local zone, so local time follows the longitude, without daylight "
        "saving. Give a time zone (--time-zone) for the clocks there."
    )
    return site._replace(time_zone="")


def _running_clock_h(
    scene: Scene, frames: Array, site: Site, day: date, keep: Collection[str]
) -> Array | None:
    """The scene's own hour at each frame, if its keys or rate move it, or it must be kept."""
    controls = scene.weather_cycle
    name = "hour" if controls.time_mode == "CLOCK" else "cycle"
    if {name, "time_rate"}.intersection(indirect_controls(scene)):
        raise InputError(
            "A driver or an NLA strip moves the scene's clock. Give the hours to replay."
        )
    curves = control_curves(action_curves(scene.animation_data))

    def track(control: str, at: Array) -> Array:
        if control in curves and not curves[control].is_empty:
            return read_curve(curves[control])[1](at)
        return np.full(len(at), getattr(controls, control))

    hours = track(name, frames)
    if name == "cycle":
        offset_h = site.offset_h(day)
        midnight_s = np.full(len(frames), clock.midnight_s(day, offset_h))
        place = daylight.Place(site.latitude, site.longitude, offset_h)
        hours = (daylight.cycle_to_time_s(hours, midnight_s, place) - midnight_s) / clock.HOUR_S
    frame_s = scene.render.fps_base / scene.render.fps
    added_s = np.cumsum(np.append(0.0, track("time_rate", frames[1:] - 0.5))) * frame_s
    hours = hours + added_s / clock.HOUR_S
    is_wanted = name in curves or name in keep or np.ptp(hours) > 0
    return np.asarray(hours) if is_wanted else None


def _keys(curve: Curve, frames: Array, hours: Array) -> list[tuple[float, float]]:
    """One key for each corner of the curve, at the frame where the clock reaches it."""
    pace_h = np.diff(hours)
    at_frames, at_hours = frames, hours
    if len(frames) > 1 and pace_h.min() > 0 and np.ptp(pace_h) < 1e-6:
        corners_h = curve.times[(curve.times > hours[0]) & (curve.times < hours[-1])]
        at_hours = np.concatenate([hours[:1], corners_h, hours[-1:]])
        at_frames = np.interp(at_hours, hours, frames)
    # A clock that eases, cuts or runs backwards needs every frame on which the value moves.
    values = curve(at_hours)
    needed = needs_a_key(values)
    return list(zip(at_frames[needed].tolist(), values[needed].tolist(), strict=True))
