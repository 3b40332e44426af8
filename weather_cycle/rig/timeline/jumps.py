"""Moving the clock to a moment, or to where the sun is wanted."""

from datetime import date, timedelta

import numpy as np
from bpy.types import Scene
from numpy.typing import ArrayLike

from ...core.errors import InputError
from ...core.scene.stage import to_compass
from ...core.sky import almanac
from ...core.sky.daylight import Place, cycle_to_hour, hour_to_cycle
from ...core.sky.ephemeris import direction, refracted
from ...core.timeline.clock import HOUR_S, nearest_date, to_datetime
from ...core.timeline.cues import holding
from ..blender.frames import keyed_frame
from .cues import cues_of
from .keys import is_animated
from .live import current_state

_NEAR_ENOUGH = 1.0  # degrees


def here_and_now(scene: Scene) -> tuple[date, Place, float]:
    state = current_state(scene)
    today = (state.utc + timedelta(hours=state.utc_offset_h)).date()
    return today, Place(state.latitude, state.longitude, state.utc_offset_h), state.utc.timestamp()


def jump_to(scene: Scene, event: str) -> list[str]:
    today, place, now_s = here_and_now(scene)
    if event != "FULL_MOON":
        return _move_clock(scene, almanac.event_time_s(event, today, place), "sun_manual")
    time_s = almanac.next_full_moon_s(now_s, place.longitude)
    by_hand = ("sun_manual", "moon_manual", "moon_phase_manual")
    return _move_clock(scene, time_s, *by_hand, new_date=True)


def put_sun(scene: Scene, toward: ArrayLike, by: str) -> list[str]:
    """`toward` is a direction in the scene. `by` is TIME, DATE or NORTH."""
    controls = scene.weather_cycle
    if not np.any(toward):
        raise InputError("The sun needs a direction, not (0, 0, 0).")
    east, north, up = to_compass(np.array(toward, float), controls.north)
    seen = elevation = np.degrees(np.arctan2(up, np.hypot(east, north)))
    for _ in range(3):  # the user points at the disc, which the air has lifted
        elevation += seen - refracted(elevation)
    wanted = direction(np.degrees(np.arctan2(east, north)), elevation)
    today, place, now_s = here_and_now(scene)
    if by == "NORTH":
        aim = almanac.aim_by_north(wanted, today, place, now_s)
    else:
        aim = (almanac.aim_by_date if by == "DATE" else almanac.aim_by_time)(wanted, today, place)
    notes = _move_clock(scene, aim.time_s, "sun_manual", new_date=by == "DATE")
    if aim.turn:
        controls.north = (controls.north + aim.turn) % 360
    if aim.miss > _NEAR_ENOUGH:
        span = "all year" if by == "DATE" else "on this date"
        notes.append(f"The sun comes no nearer than {aim.miss:.0f}° to that point {span}.")
    return notes


def slide_sun(scene: Scene, time_s: float) -> list[str]:
    """Along its path as that is drawn, which Sun Turn has turned."""
    return _move_clock(scene, time_s, "sun_manual", turn=scene.weather_cycle.sun_turn)


def _move_clock(
    scene: Scene, time_s: float, *switch_off: str, new_date: bool = False, turn: float = 0.0
) -> list[str]:
    """As if the user had dragged the sliders there."""
    controls = scene.weather_cycle
    if holding(cues_of(scene), keyed_frame(scene)) & {"hour", "cycle"}:
        raise InputError("A cue sets the time at this frame. Change that cue.")
    slider = "hour" if controls.time_mode == "CLOCK" else "cycle"
    for name in switch_off:
        setattr(controls, name, False)
    controls.sun_turn = turn
    if new_date:
        local = to_datetime(time_s + here_and_now(scene)[1].offset_h * HOUR_S)
        controls.year, controls.month, controls.day = local.year, local.month, local.day
    _, place, now_s = here_and_now(scene)
    day = nearest_date(controls.year, controls.month, controls.day)
    if slider == "hour":
        controls.hour += (time_s - now_s) / HOUR_S
    else:
        hour = cycle_to_hour(controls.cycle, day, place) + (time_s - now_s) / HOUR_S
        controls.cycle = hour_to_cycle(hour, day, place)
    if is_animated(scene, slider):
        return [f"{slider.title()} is animated: key it here to keep this time."]
    return []
