"""Keys, drivers and NLA strips, as Blender evaluates them."""

import random

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.studio import set_controls
from weather_cycle.rig.timeline.curves import read_curve
from weather_cycle.rig.timeline.keys import action_curves, set_keys
from weather_cycle.rig.timeline.samples import samples_are_stale

STORM = [(1, 0.2), (30, 1.7), (60, 0.1)]


def state_at(scene, frame):
    scene.frame_set(frame)
    return weather_cycle.state(scene)


@pytest.mark.parametrize("seed", range(12))
def test_our_curves_equal_blender_s(scene, seed):
    dice = random.Random(seed)
    set_keys(scene, "hour", [(10 * n + dice.random() * 8, dice.uniform(-9, 9)) for n in range(6)])
    curve = action_curves(scene.animation_data)[0]
    curve.extrapolation = dice.choice(["CONSTANT", "LINEAR"])
    for key in curve.keyframe_points:
        key.interpolation = dice.choice(
            ["BEZIER", "BEZIER", "LINEAR", "CONSTANT", "BOUNCE"][: 4 + (seed == 0)]
        )
        key.handle_left_type = key.handle_right_type = "FREE"
        key.handle_left = (key.co.x - dice.uniform(1, 14), dice.uniform(-9, 9))
        key.handle_right = (key.co.x + dice.uniform(1, 14), dice.uniform(-9, 9))
    if seed == 1:
        curve.modifiers.new("CYCLES")
    frames = np.arange(-10, 80, 0.75)
    assert read_curve(curve)[1](frames) == pytest.approx(
        [curve.evaluate(f) for f in frames], abs=0.01
    )


def test_an_edited_key_counts_at_once_and_the_render_range_never_does(scene):
    set_keys(scene, "weather", STORM, "BEZIER")
    set_controls(scene, time_rate=600)
    before = state_at(scene, 70)
    scene.frame_start, scene.frame_end = 65, 75
    assert state_at(scene, 70) == before
    action_curves(scene.animation_data)[0].keyframe_points[1].co.y = 0.9
    assert before.wetness > 0.5
    assert weather_cycle.state(scene).wetness == 0


def test_a_keyed_slider_previews_until_the_frame_changes(scene):
    set_keys(scene, "hour", [(1, 6), (101, 16)])
    keyed = state_at(scene, 51)
    scene.weather_cycle.hour = 22
    assert weather_cycle.state(scene).sun_elevation < 0
    assert state_at(scene, 51) == keyed


def drive_from_an_empty(scene):
    empty = bpy.data.objects.new("Dial", None)
    scene.collection.objects.link(empty)
    for frame, value in STORM:
        empty.location.x = value
        empty.keyframe_insert("location", index=0, frame=frame)
    driver = scene.driver_add("weather_cycle.weather").driver
    driver.type = "AVERAGE"
    target = driver.variables.new().targets[0]
    target.id, target.data_path = empty, "location.x"
    return action_curves(empty.animation_data)[0]


def push_down_to_a_strip(scene):
    set_keys(scene, "weather", STORM, "BEZIER")
    animation = scene.animation_data
    curve = action_curves(animation)[0]
    animation.nla_tracks.new().strips.new("Storm", 1, animation.action)
    animation.action = None
    return curve


@pytest.mark.parametrize("animate", [drive_from_an_empty, push_down_to_a_strip])
def test_drivers_and_strips_count_through_refresh(scene, animate):
    scene.frame_end = 80
    set_controls(scene, time_rate=600)
    set_keys(scene, "weather", STORM, "BEZIER")
    keyed = state_at(scene, 70)
    scene.animation_data_clear()
    curve = animate(scene)
    assert samples_are_stale(scene)
    bpy.ops.weather_cycle.refresh()
    assert not samples_are_stale(scene)
    assert scene.frame_current == 70
    assert weather_cycle.state(scene).wetness == pytest.approx(keyed.wetness, abs=0.01)
    curve.keyframe_points[1].co.y = 1.2
    assert samples_are_stale(scene)


def test_a_pinned_sky_survives_earlier_edits_and_retiming(scene):
    def clouds(frame):
        state = state_at(scene, frame)
        return pytest.approx((state.cloud_east_m, state.cloud_north_m, state.cloud_age_s), abs=0.01)

    set_keys(scene, "hour", [(1, 6), (100, 18)])
    set_keys(scene, "wind", [(1, 0.1), (40, 0.4)])
    approved = clouds(50)
    bpy.ops.weather_cycle.pin_sky()
    set_keys(scene, "wind_direction", [(1, 20), (30, 250)])
    assert clouds(50).expected == approved
    assert clouds(55).expected != approved
    for curve in action_curves(scene.animation_data):
        for key in curve.keyframe_points:
            key.co.x *= 2
    assert clouds(100).expected == approved
    bpy.ops.weather_cycle.pin_sky(pin=False)
    assert clouds(100).expected != approved
