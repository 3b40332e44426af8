"""Records as keys on a scene."""

import json
from datetime import UTC, date, datetime

import bpy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import weather_cycle
from tests.support.batch import save
from weather_cycle.batch.cli import run
from weather_cycle.core.records.files import read_records
from weather_cycle.core.records.record import Log, Record
from weather_cycle.core.records.replay import Day, Site
from weather_cycle.rig.records.replay import import_weather
from weather_cycle.rig.timeline.keys import is_animated, set_keys


@pytest.fixture
def oslo(tmp_path):
    """Two days, with a shower under broken cloud from 10:00 to 12:00 on the second."""
    lines = [
        "latitude,longitude,utc_offset_seconds,timezone\n59.9,10.75,7200,Europe/Oslo\n",
        "time,precipitation (mm),cloud_cover (%),weather_code (wmo code),wind_direction_10m (°)",
    ]
    for day, hour in np.ndindex(2, 24):
        rain_mm = 6 * (day == 1 and hour in (11, 12))
        code = 95 if (day, hour) == (1, 18) else 80 if rain_mm else 2
        lines.append(f"2024-06-1{day}T{hour:02}:00,{rain_mm},60,{code},{(350, 10)[hour % 2]}")
    path = tmp_path / "oslo.csv"
    path.write_text("\n".join(lines), encoding="utf-8")
    return str(path)


def load(path, **options):
    return bpy.ops.weather_cycle.import_weather(filepath=str(path), **options)


def state_at(scene, frame):
    scene.frame_set(frame)
    return weather_cycle.state(scene)


def test_a_day_is_keyed_as_recorded(scene, oslo):
    scene.frame_end = 49
    assert load(oslo, date="2024-06-11") == {"FINISHED"}
    controls = scene.weather_cycle
    assert (controls.latitude, controls.time_zone) == (pytest.approx(59.9), "Europe/Oslo")
    states = {(frame - 1) / 2: state_at(scene, frame) for frame in range(1, 50)}
    wet = {hour: s.precipitation_mm_h for hour, s in states.items() if s.precipitation_mm_h}
    assert wet == pytest.approx({10.5: 6, 11: 6, 11.5: 6, 12: 6})
    assert states[11].utc == datetime(2024, 6, 11, 9, tzinfo=UTC)
    assert states[11].cloud_cover == pytest.approx(0.6)
    assert states[10].wetness == 0 < states[12].wetness
    scene.frame_set(36)  # 17:30, thunder without rain
    assert controls.thunder > 0
    assert controls.wind_direction % 360 == pytest.approx(0, abs=0.01)  # the short way round


def test_the_hours_before_decide_how_wet_it_starts(scene, oslo):
    load(oslo, date="2024-06-11", from_time="12:30", to_time="13:00")
    after_rain = state_at(scene, 1)
    assert after_rain.precipitation_mm_h == 0
    assert after_rain.puddles > 0.5
    load(oslo, from_time="09:00", to_time="13:00")
    assert state_at(scene, 1).puddles == 0


def test_with_no_date_it_is_the_first_day_and_days_add_up(scene, oslo):
    load(oslo, days=2)
    assert state_at(scene, 1).utc == datetime(2024, 6, 9, 22, tzinfo=UTC)
    assert state_at(scene, scene.frame_end).utc == datetime(2024, 6, 11, 22, tzinfo=UTC)


def test_the_scenes_own_clock_is_followed_even_backwards(scene, oslo):
    scene.frame_end = 11
    set_keys(scene, "hour", [(1, 16.0), (11, 6.0)])
    load(oslo, date="2024-06-11")
    assert [f for f in range(1, 12) if state_at(scene, f).precipitation_mm_h > 1] == [5, 6]


def test_a_cycle_is_followed(scene, oslo):
    scene.weather_cycle.time_mode = "CYCLE"
    set_keys(scene, "cycle", [(1, 0.0), (scene.frame_end, 0.5)])
    load(oslo, date="2024-06-11")
    states = [state_at(scene, frame) for frame in range(1, scene.frame_end, 5)]
    assert {state.utc.hour for state in states if state.precipitation_mm_h > 5} == {8, 9}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"date": "2024-07-01"}, "run from 2024-06-10 00:00 to 2024-06-11 23:00"),
        ({"date": "2024-06-11", "days": 2}, "run from 2024-06-10"),
        ({"date": "11/06/2024"}, "YYYY-MM-DD"),
        ({"from_time": "noon"}, "05:30"),
        ({"station": "7"}, "no station '7'"),
    ],
)
def test_a_refusal_changes_nothing(scene, oslo, options, cause):
    with pytest.raises(RuntimeError, match=cause):
        load(oslo, **options)
    assert scene.animation_data is None
    assert not scene.weather_cycle.is_property_set("latitude")


def test_the_import_menu_gains_and_loses_its_entry(scene):
    def entries():
        drawers = bpy.types.TOPBAR_MT_file_import._dyn_ui_initialize()
        return sum(drawer.__module__.endswith("ops.records") for drawer in drawers)

    assert entries() == 1
    weather_cycle.unregister()
    assert entries() == 0
    weather_cycle.register()


def test_the_command_line_overrides_only_what_it_names(rigged, oslo, tmp_path, capsys):
    line = "--date 2024-06-11 --from 11:00 --frames 1 --set cloud_cover=1 --place 0,10"
    blend = str(save(tmp_path / "empty.blend"))
    capsys.readouterr()
    assert run(["state", blend, "--weather-file", oslo, *line.split()]) == 0
    state = json.loads(capsys.readouterr().out)
    assert state["utc"].startswith("2024-06-11T09:00")
    assert (state["precipitation_mm_h"], state["cloud_cover"]) == (6, 1)
    assert bpy.context.scene.weather_cycle.latitude == 0
    assert not is_animated(bpy.context.scene, "hour")


def test_a_storm_at_jfk_rains_at_the_recorded_hours(scene, shared_data):
    log = read_records(shared_data / "weather/iem_asos_jfk.txt")
    scene.weather_cycle.time_zone = "America/New_York"
    notes = import_weather(scene, log, date(2020, 7, 22), (16, 23))
    assert "UTC-04:00, at 40.64, -73.76" in notes[-1]
    states = [state_at(scene, frame) for frame in range(1, scene.frame_end + 1, 2)]
    heavy = [f"{state.utc:%H:%M}" for state in states if state.precipitation_mm_h > 7.6]
    assert "23:23" <= min(heavy) < "23:30"
    assert "23:45" < max(heavy) <= "23:55"
    assert not any(state.precipitation_mm_h for state in states if 20 <= state.utc.hour < 23)
    mean_mm_h = np.mean([state.precipitation_mm_h for state in states])
    assert mean_mm_h * 7 == pytest.approx((0.43 + 0.07) * 25.4, rel=0.15)


def test_a_typical_year_serves_any_year(shared_data):
    log = read_records(shared_data / "weather/chicago.epw")
    site = Site(*log.place, log.time_zone)
    replay = Day(log, site, date(2030, 4, 24)).replay(np.array([0.0, 24.0]))
    assert replay.curves["precipitation_mm_h"](15.5) == 6
    assert "This day is from 2002." in replay.notes[0]


def test_snow_that_fell_days_before_still_lies():
    records = [
        Record(hour * 3600.0, temperature_c=-5.0, fallen_mm=1.0 * (hour < 20)) for hour in range(99)
    ]
    day = Day(Log(records), Site(60, 0, "UTC"), date(1970, 1, 4))
    assert day.replay(np.array([12.0])).ground["initial_snow"] > 0.9


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(0, 300), min_size=1, max_size=20))
def test_each_hour_gets_its_own_rain_and_none_is_lost(tenths_mm):
    amounts_mm = [0.0, *(tenths / 10 for tenths in tenths_mm), 0.0, 0.0]
    log = Log([Record(hour * 3600.0, fallen_mm=mm) for hour, mm in enumerate(amounts_mm)])
    hours = np.linspace(0, len(amounts_mm) - 1, 5000)
    rain = Day(log, Site(0, 0, "UTC"), date(1970, 1, 1)).replay(hours).curves["precipitation_mm_h"]
    assert rain(np.arange(len(amounts_mm)) - 0.5) == pytest.approx(amounts_mm)
    assert rain(hours).mean() * hours[-1] == pytest.approx(sum(amounts_mm), rel=0.01)
