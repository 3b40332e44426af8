"""Presets leave the user's keys alone, or say what they overrule."""

import bpy
import pytest

import weather_cycle
from weather_cycle.core.presets.reader import bundled_presets, load_preset
from weather_cycle.rig.presets.apply import apply_preset
from weather_cycle.rig.presets.own_keys import idle_keys, overruled_by
from weather_cycle.rig.timeline.keys import action_curves, is_animated, set_keys

ops = bpy.ops.weather_cycle


def state_at(scene, frame):
    scene.frame_set(frame)
    return weather_cycle.state(scene)


@pytest.mark.parametrize(("name", "frame"), [("golden-hour", 1), ("passing-storm", 188)])
def test_the_gallery_keeps_hour_and_shows_the_same_sun(scene, name, frame):
    scene.weather_cycle.preset = name
    assert scene.weather_cycle.time_mode == "CLOCK"
    clicked = state_at(scene, frame)
    ops.apply_preset(name=name)
    assert scene.weather_cycle.time_mode == "CYCLE"
    assert clicked.sun_elevation == pytest.approx(state_at(scene, frame).sun_elevation, abs=0.05)


def test_keep_my_keys_holds_against_every_preset(scene):
    set_keys(scene, "hour", [(1, 6), (10, 18)])
    scene.weather_cycle.weather_mode = "DETAILED"
    set_keys(scene, "cloud_cover", [(1, 0.2), (10, 0.2)])
    before = state_at(scene, 10)
    for preset in bundled_presets():
        ops.apply_preset(name=preset.name, keep_keys=True)
        after = state_at(scene, 10)
        assert (after.utc, after.cloud_cover) == (before.utc, before.cloud_cover), preset.name


def test_keys_that_go_out_of_use_are_named(scene):
    set_keys(scene, "hour", [(1, 6), (10, 18)])
    set_keys(scene, "fog", [(1, 0), (10, 1)])
    assert not idle_keys(scene)
    notes = apply_preset(scene, load_preset("golden-hour"))
    assert notes == ["Golden Hour overrules your keys on Hour and Fog."]
    assert idle_keys(scene) == {"time_mode": ["hour"]}


def test_a_story_s_keys_are_the_user_s_once_edited(scene):
    ops.apply_preset(name="passing-storm")
    assert not overruled_by(scene, load_preset("overcast"))
    action_curves(scene.animation_data).find("weather_cycle.weather").keyframe_points[1].co.y = 0.9
    assert overruled_by(scene, load_preset("overcast")) == ["weather"]


def test_a_sky_preset_leaves_a_story_s_time(scene):
    scene.weather_cycle.preset = "passing-storm"
    before = state_at(scene, 100).utc
    scene.weather_cycle.preset = "downpour"
    assert state_at(scene, 100).utc == before
    assert not is_animated(scene, "weather")
