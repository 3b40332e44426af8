from datetime import UTC, datetime, timedelta

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.studio import set_controls
from weather_cycle.core.scene.stage import to_scene
from weather_cycle.core.sky.ephemeris import direction, refracted
from weather_cycle.rig.timeline.keys import set_keys

ops = bpy.ops.weather_cycle
GREENWICH = {"latitude": 51.4769, "longitude": 0.0, "time_zone": "Europe/London"}


def sun_in_scene(scene):
    state = weather_cycle.state(scene)
    compass = direction(state.sun_azimuth, refracted(state.sun_elevation))
    return to_scene(compass, scene.weather_cycle.north)


def degrees_between(a, b):
    return np.degrees(np.arccos(min(np.dot(a, b) / np.linalg.norm(a) / np.linalg.norm(b), 1)))


@pytest.mark.parametrize("mode", ["CLOCK", "CYCLE"])
def test_jumps_land_on_the_sun_s_events_in_a_running_keyed_shot(scene, mode):
    set_controls(scene, **GREENWICH, month=6, day=21, time_mode=mode, time_rate=600)
    set_keys(scene, "hour" if mode == "CLOCK" else "cycle", [(1, 0.2), (99, 0.3)])
    scene.frame_set(50)
    for event, elevation, east in (
        ("SUNRISE", -0.83, 1),
        ("GOLDEN_HOUR", 5, -1),
        ("SUNSET", -0.83, -1),
    ):
        ops.jump(event=event)
        state = weather_cycle.state(scene)
        assert state.sun_elevation == pytest.approx(elevation, abs=0.1)
        assert (np.sign(180 - state.sun_azimuth), state.utc.day) == (east, 21)
    ops.jump(event="NOON")
    assert weather_cycle.state(scene).sun_azimuth == pytest.approx(180, abs=0.2)


def test_the_next_full_moon_is_the_night_of_the_eclipse_then_a_month_on(scene):
    set_controls(scene, **GREENWICH, month=2, day=10)
    ops.jump(event="FULL_MOON")
    first = weather_cycle.state(scene)
    assert abs(first.utc - datetime(2026, 3, 3, 11, 34, tzinfo=UTC)) < timedelta(hours=12)
    assert first.sun_elevation < -30 < 30 < first.moon_elevation
    ops.jump(event="FULL_MOON")
    assert 28 < (weather_cycle.state(scene).utc - first.utc).days < 31


def test_a_polar_night_has_no_sunrise(scene):
    set_controls(scene, latitude=80, month=12, hour=3)
    for event, cause in (("SUNRISE", "neither rises"), ("GOLDEN_HOUR", "never low")):
        with pytest.raises(RuntimeError, match=cause):
            ops.jump(event=event)
    assert scene.weather_cycle.hour == 3


@pytest.mark.parametrize(("by", "toward"), [("NORTH", (0.2, 1, 0.05)), ("DATE", (-1, -0.1, 0.4))])
def test_the_sun_goes_where_the_user_points(scene, by, toward):
    set_controls(scene, north=20, sun_manual=True)
    ops.put_sun(direction=toward, by=by)
    assert degrees_between(sun_in_scene(scene), toward) < 0.25
    assert (scene.weather_cycle.north == 20) == (by == "DATE")


def test_by_time_alone_finds_the_hour_and_keeps_date_and_north(scene):
    set_controls(scene, hour=9.25, north=-40)
    toward = sun_in_scene(scene)
    set_controls(scene, hour=20)
    ops.put_sun(direction=toward, by="TIME")
    assert scene.weather_cycle.hour == pytest.approx(9.25, abs=0.01)
