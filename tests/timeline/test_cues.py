import bpy
import pytest

import weather_cycle
from tests.support.studio import aim, set_controls, sun_lamp
from weather_cycle.rig.timeline.cues import cue_problem
from weather_cycle.rig.timeline.keys import set_keys
from weather_cycle.rig.timeline.zones import entries_are_stale

ops = bpy.ops.weather_cycle


def add_cue(scene, preset="", zone=False, **settings):
    ops.add_cue(preset=preset, zone=zone)
    cue = scene.weather_cycle.cues[-1]
    for name, value in settings.items():
        setattr(cue, name, value)
        if name in ("hour", "weather"):
            setattr(cue, f"use_{name}", True)
    return cue


def at(scene, frame):
    scene.frame_set(frame)
    return weather_cycle.state(scene)


def local_hour(state):
    return (state.utc.timestamp() / 3600 + state.utc_offset_h) % 24


@pytest.mark.parametrize("mode", ["SIMPLE", "DETAILED"])
def test_a_cue_takes_its_seconds_then_hands_back_to_the_keys(scene, mode):
    set_controls(scene, weather_mode=mode)
    for control in ("weather", "cloud_cover"):
        set_keys(scene, control, [(1, 0.0), (201, 0.4)])
    before = at(scene, 20).cloud_cover
    add_cue(scene, frame=100, seconds=1, releases=True)
    add_cue(scene, frame=21, seconds=2, weather=0.9)
    assert at(scene, 20).cloud_cover == before
    assert at(scene, 45).cloud_cover == pytest.approx(0.5, abs=0.02)
    assert at(scene, 69).cloud_cover == at(scene, 99).cloud_cover == pytest.approx(0.9)
    assert at(scene, 124).cloud_cover == pytest.approx(0.246, abs=0.005)


@pytest.mark.parametrize("mode", ["CLOCK", "CYCLE"])
def test_a_cue_reaches_its_time_in_either_mode_and_the_clock_runs_on(scene, mode):
    set_controls(scene, time_mode=mode, time_rate=1800)
    add_cue(scene, frame=25, seconds=1, hour=8)
    add_cue(scene, "clear-noon", frame=121, seconds=0)
    assert local_hour(at(scene, 49)) == pytest.approx(8, abs=0.02)
    assert local_hour(at(scene, 97)) == pytest.approx(9, abs=0.02)
    assert at(scene, 121).sun_azimuth == pytest.approx(180, abs=0.5)
    with pytest.raises(RuntimeError, match="cue sets the time"):
        ops.jump(event="SUNSET")


def test_a_cue_moves_with_its_marker(scene):
    marker = scene.timeline_markers.new("Night", frame=10)
    cue = add_cue(scene, "starry", trigger="MARKER", marker="Night", seconds=0)
    assert at(scene, 10).sun_elevation < -18 < 0 < at(scene, 9).sun_elevation
    marker.frame = 30
    assert at(scene, 30).sun_elevation < -18 < 0 < at(scene, 29).sun_elevation
    marker.name = "Renamed"
    assert "no marker 'Night'" in cue_problem(scene, cue)


def test_a_cut_forgets_the_rain_and_takes_its_looks_ground(scene):
    set_controls(scene, weather=1.8)
    add_cue(scene, frame=10, seconds=0, weather=0)
    add_cue(scene, "after-the-rain", frame=20, seconds=0)
    add_cue(scene, frame=30, seconds=0.5, weather=0)
    puddles = [at(scene, frame).puddles for frame in (9, 10, 19, 20, 50)]
    assert puddles[0] > 0.9
    assert puddles[1:3] == [0, 0]
    assert puddles[3:] == pytest.approx([0.9, 0.9], abs=0.01)


def test_a_cue_moves_controls_that_have_no_history(scene, tmp_path):
    look = tmp_path / "dim.toml"
    look.write_text("format = 1\n[controls]\nsun_gain = 0.25")
    set_controls(scene, weather=0, hour=12)
    ops.setup()
    add_cue(scene, str(look), frame=5, seconds=1)
    strengths = []
    for frame in (4, 17, 29):
        scene.frame_set(frame)
        strengths.append(sun_lamp(scene).data.energy)
    assert [each / strengths[0] for each in strengths] == pytest.approx([1, 0.625, 0.25], abs=0.01)


def test_cues_override_automatic_weather(scene):
    set_controls(scene, climate="DESERT", time_rate=3600, month=7)
    add_cue(scene, "snowfall", frame=10, seconds=0)
    add_cue(scene, frame=20, seconds=0, releases=True)
    assert [at(scene, frame).snow_share for frame in (9, 10, 19, 20)] == [0, 1, 1, 0]


def test_a_cue_keeps_its_look_when_the_preset_file_is_gone(scene, tmp_path):
    look, blend = tmp_path / "grey.toml", str(tmp_path / "shot.blend")
    look.write_text("format = 1\n[controls]\ncloud_cover = 0.8\nwind_direction = -90")
    add_cue(scene, str(look), frame=5, seconds=0)
    bpy.ops.wm.save_as_mainfile(filepath=blend)
    look.unlink()
    bpy.ops.wm.open_mainfile(filepath=blend)
    state = at(bpy.context.scene, 5)
    assert (state.cloud_cover, state.wind_direction) == pytest.approx((0.8, 270))


@pytest.mark.parametrize(("preset", "cause"), [("full-day", "is a story"), ("stary", "'starry'")])
def test_a_cue_refuses_what_is_not_a_look(scene, preset, cause):
    with pytest.raises(RuntimeError, match=cause):
        ops.add_cue(preset=preset)
    assert not scene.weather_cycle.cues
    cue = add_cue(scene)
    cue.preset = preset
    assert cause in cue_problem(scene, cue)


@pytest.mark.parametrize("by_camera", [True, False])
def test_a_zone_fires_on_each_entry(scene, by_camera):
    walker = aim(scene)
    if not by_camera:
        bpy.ops.object.empty_add()
        walker = bpy.context.object
    for frame, x in ((1, 0), (21, 20), (41, 0)):
        walker.location = (x, 0, 1)
        walker.keyframe_insert("location", frame=frame)
    scene.frame_end, scene.cursor.location = 41, (10, 0, 0)
    cue = add_cue(scene, zone=True, seconds=0, weather=1, visitor=None if by_camera else walker)
    add_cue(scene, frame=21, seconds=0, releases=True)
    assert not entries_are_stale(scene)
    closed = [at(scene, frame).cloud_cover == 1 for frame in (8, 9, 20, 21, 28, 29)]
    assert closed == [False, True, True, False, False, True]

    cue.zone.location.y = 50
    scene.view_layers[0].update()
    assert entries_are_stale(scene)
    ops.refresh()
    assert at(scene, 20).cloud_cover < 1


def test_removing_a_cue_takes_its_weather_away_and_leaves_the_others(scene):
    set_controls(scene, weather=0.2)
    add_cue(scene, frame=10, seconds=0, weather=0.9)
    add_cue(scene, frame=20, seconds=0, hour=22)
    assert at(scene, 30).cloud_cover == pytest.approx(0.9)
    scene.weather_cycle.active_cue = 0
    ops.remove_cue()
    now = weather_cycle.state(scene)
    assert (now.cloud_cover, local_hour(now)) == pytest.approx((0.2, 22))
    ops.remove_cue()
    assert local_hour(weather_cycle.state(scene)) == pytest.approx(15.5)
    with pytest.raises(RuntimeError, match="Choose a cue"):
        ops.remove_cue()
