"""What the panel and the viewport do for the artist."""

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.studio import set_controls
from weather_cycle.core.timeline.strip import weather_strip
from weather_cycle.rig.blender.pictures import read_pixels, render_result
from weather_cycle.rig.clouds.other_seeds import preview, seeds_from
from weather_cycle.rig.timeline.cache import keyed_timeline
from weather_cycle.rig.timeline.keys import action_curves, set_keys


def key(scene, control, values):
    for frame, value in values.items():
        setattr(scene.weather_cycle, control, value)
        scene.weather_cycle.keyframe_insert(control, frame=frame)
    bpy.context.view_layer.update()
    return action_curves(scene.animation_data).find(f"weather_cycle.{control}")


def test_new_keys_on_time_are_linear_and_others_ease(rigged):
    assert key(rigged, "hour", {1: 6, 101: 18}).evaluate(26) == pytest.approx(9)
    assert key(rigged, "hour", {201: 20}).evaluate(126) == pytest.approx(18.5)
    assert key(rigged, "fog", {1: 0, 101: 1}).evaluate(26) < 0.2


def test_an_ease_that_the_user_chooses_stays(rigged, tmp_path):
    for point in key(rigged, "hour", {1: 6, 101: 18}).keyframe_points:
        point.interpolation = "BEZIER"
    assert key(rigged, "hour", {201: 20}).evaluate(26) < 8.5
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "eased.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "eased.blend"))
    bpy.context.scene.frame_set(26)
    assert bpy.context.scene.weather_cycle.hour < 8.5


def test_an_action_that_is_assigned_keeps_its_ease(rigged):
    other = bpy.data.scenes.new("Other")
    curve = key(other, "hour", {1: 6, 101: 18})
    rigged.frame_set(2)
    rigged.animation_data_create().action = other.animation_data.action
    rigged.animation_data.action_slot = other.animation_data.action_slot
    rigged.frame_set(3)
    assert curve.evaluate(26) < 8.5


@pytest.mark.parametrize("mode", ["SIMPLE", "DETAILED"])
def test_one_click_makes_it_snow_rain_or_stop(rigged, mode):
    controls = rigged.weather_cycle
    controls.weather_mode = mode
    for kind, snow_share in (("SNOW", 1), ("RAIN", 0), ("SNOW", 1)):
        controls.precipitation = kind
        state = weather_cycle.state(rigged)
        assert (controls.precipitation, state.snow_share) == (kind, snow_share)
        assert state.precipitation_mm_h > 2
    controls.precipitation = "DRY"
    assert (controls.precipitation, weather_cycle.state(rigged).rain) == ("DRY", 0)


def test_the_drop_count_shows_how_many_there_are(scene):
    assert scene.weather_cycle.drop_count_in_use == 66_000
    scene.weather_cycle.drop_count_in_use = 500
    assert scene.weather_cycle.drop_count == 500


def test_the_strip_shows_the_shot_s_night_day_and_rain(rigged):
    bpy.ops.weather_cycle.apply_preset(name="passing-storm")
    timeline = keyed_timeline(rigged)
    strip = weather_strip(timeline, 1, 250)
    states = [timeline.state(frame) for frame in strip.frames]
    assert strip.falling == pytest.approx([each.rain for each in states], abs=0.02)
    morning, night = strip.sky[43], strip.sky[-1]
    assert morning[2] > 2 * morning[0]
    assert night.sum() < 0.2 * morning.sum()


def test_the_strip_follows_each_camera_s_look(rigged):
    set_keys(rigged, "wind", [(1, 0.1), (9, 0.2)])
    second = rigged.camera.copy()
    rigged.collection.objects.link(second)
    for frame, camera in ((1, rigged.camera), (125, second)):
        rigged.timeline_markers.new(camera.name, frame=frame).camera = camera
    rigged.frame_set(200)
    bpy.ops.weather_cycle.own_look()
    rigged.weather_cycle.weather = 1.5
    falling = weather_strip(keyed_timeline(rigged), 1, 250).falling
    assert (falling[100], falling[140]) == (0, 0.5)


def test_another_seed_s_picture_is_what_choosing_it_gives(rigged, tmp_path):
    rigged.render.engine, rigged.cycles.use_denoising, rigged.cycles.samples = "CYCLES", False, 4
    rigged.render.resolution_x, rigged.render.resolution_y = 304, 32
    rigged.render.resolution_percentage, rigged.camera.rotation_euler.x = 100, 2.2
    set_controls(rigged, weather=0.5)
    bpy.ops.weather_cycle.refresh()
    blocks = len(bpy.data.scenes), len(bpy.data.objects)
    own, other = (preview(rigged, seed) for seed in seeds_from(0)[:2])
    assert rigged.weather_cycle.seed == 0
    assert (len(bpy.data.scenes), len(bpy.data.objects)) == blocks
    rigged.weather_cycle.seed = 1
    render_result(rigged).save_render(str(tmp_path / "chosen.png"), scene=rigged)
    chosen = read_pixels(tmp_path / "chosen.png")
    assert np.abs(chosen - other).mean() < 0.1 * np.abs(chosen - own).mean()
