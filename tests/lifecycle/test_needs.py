"""What a shot does not call for is left out, and comes back by itself."""

import bpy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.storm import particles
from tests.support.studio import aim, empty_file, render, set_controls
from weather_cycle.core.air.fog import fog
from weather_cycle.core.controls import defaults
from weather_cycle.core.needs import Contents, Need, may_get_dark, needs_of
from weather_cycle.core.timeline.history import TRACKED, Settings
from weather_cycle.core.timeline.timeline import Timeline
from weather_cycle.core.timeline.tracks import Steady, sampled
from weather_cycle.nodes.blender.needs import set_switches
from weather_cycle.nodes.blender.stamps import checksum, identity
from weather_cycle.rig.blender.pictures import render_pixels
from weather_cycle.rig.lifecycle import prebuilt
from weather_cycle.rig.lifecycle.events import updates_suspended
from weather_cycle.rig.lifecycle.reconcile import reconcile
from weather_cycle.rig.scene.needs import provided
from weather_cycle.rig.timeline.keys import set_keys


def add_ground(scene):
    bpy.ops.mesh.primitive_plane_add(size=400)
    bpy.context.object.data.materials.append(material := bpy.data.materials.new("Ground"))
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = 32, 24
    scene.render.resolution_percentage = 100
    scene.cycles.samples, scene.cycles.use_denoising = 32, False
    reconcile(scene)
    return material


def compiled_nodes(material):
    inlined = bpy.types.InlineShaderNodes.from_material(material)
    return len(inlined.node_tree.nodes)


def sometimes(values):
    return st.one_of(st.just(0.0), values)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    weather=st.floats(0, 2),
    temperature=st.floats(-10, 20),
    fog=sometimes(st.floats(0, 0.4)),
    snow_depth_cm=sometimes(st.floats(0, 5)),
    wind=st.floats(0, 1),
)
def test_no_frame_of_a_day_shows_what_was_left_out(**chosen):
    look = defaults() | chosen | {"time_rate": 86_400.0}
    needs = needs_of(lambda name: (look[name], look[name]), Contents(*[False] * 6))
    timeline = Timeline(Settings(), {name: Steady(look[name]) for name in TRACKED})
    for state in map(timeline.state, range(1, 25)):
        cold = state.snow_cover + state.frost + state.ice
        amounts = {
            Need.RAIN: state.rain,
            Need.LIGHTNING: state.thunder,
            Need.COLD: cold,
            Need.GROUND: cold + state.wetness + state.puddles,
            Need.MIST: fog(state, 1.7).mist_per_m,
        }
        assert {need for need, amount in amounts.items() if amount > 1e-9} <= needs


def test_a_fair_shot_compiles_a_fraction_of_a_winter_one(rigged):
    material = add_ground(rigged)
    fair = compiled_nodes(material)
    rigged.weather_cycle.weather = 1.5
    rainy = compiled_nodes(material)
    rigged.weather_cycle.temperature = -3
    assert 4 * fair < rainy < compiled_nodes(material)
    rigged.weather_cycle.weather, rigged.weather_cycle.temperature = 0.3, 12
    assert Need.RAIN in provided(rigged)  # dragging a slider to and fro recompiles only once
    reconcile(rigged)
    assert compiled_nodes(material) == fair


@pytest.mark.parametrize(
    "chosen", [{}, {"weather": 1.2}, {"temperature": -4, "snow_depth_cm": 2}, {"fog": 0.1}]
)
def test_leaving_out_changes_no_picture(rigged, chosen):
    add_ground(rigged)
    for name, value in chosen.items():
        setattr(rigged.weather_cycle, name, value)
    lean = render_pixels(rigged)
    assert provided(rigged) != set(Need)
    set_switches(set(Need))
    with updates_suspended:
        whole = render_pixels(rigged)
    assert lean.mean(axis=1) == pytest.approx(whole.mean(axis=1), rel=0.02)


@pytest.mark.standard
@pytest.mark.parametrize("weather", [0.4, 0.8])
def test_rough_ground_looks_the_same_under_flat_clouds_as_under_marched_ones(rigged, weather):
    add_ground(rigged)
    rigged.weather_cycle.weather = weather
    lean = render_pixels(rigged)
    set_switches({Need.MIRRORS})
    with updates_suspended:
        whole = render_pixels(rigged)
    assert lean.mean(axis=1) == pytest.approx(whole.mean(axis=1), rel=0.05)


def test_a_key_alone_brings_the_rain_back_for_the_whole_shot(rigged):
    set_keys(rigged, "weather", [(1, 0.2), (20, 0.2), (30, 1.8)])
    rigged.frame_set(2)
    before = provided(rigged)
    rigged.frame_set(90)
    assert len(particles(rigged, "WC Rain")) > 100
    assert provided(rigged) == before


def test_a_handle_that_overshoots_into_rain_counts(rigged):
    set_keys(rigged, "weather", [(1, 0.9), (60, 0.9)], "BEZIER")
    key = (
        rigged.animation_data.action.layers[0]
        .strips[0]
        .channelbags[0]
        .fcurves[0]
        .keyframe_points[0]
    )
    key.handle_right_type, key.handle_right = "FREE", (20, 3.0)
    reconcile(rigged)
    assert Need.RAIN in provided(rigged)


def test_a_dry_scene_takes_nothing_from_a_wet_one_that_shares_its_materials(rigged):
    material = add_ground(rigged)
    wet = rigged.copy()
    wet.weather_cycle.weather = 1.5
    reconcile(wet)
    needed = compiled_nodes(material)
    reconcile(rigged)
    assert Need.GROUND not in provided(rigged)
    assert compiled_nodes(material) == needed


@pytest.mark.parametrize(("name", "value"), [("Roughness", 0.05), ("Metallic", 1.0)])
def test_polishing_a_surface_puts_the_clouds_in_it(rigged, name, value):
    material = add_ground(rigged)
    assert Need.MIRRORS not in provided(rigged)
    material.node_tree.nodes["Principled BSDF"].inputs[name].default_value = value
    reconcile(rigged)
    assert Need.MIRRORS in provided(rigged)


def test_the_rain_is_made_once_for_each_frame(rigged):
    set_keys(rigged, "weather", [(1, 1.5), (9, 1.6)])
    reconcile(rigged)
    early = []

    def look(_scene, depsgraph):
        early.append(len(rigged.objects["WC Rain"].evaluated_get(depsgraph).data.vertices))

    bpy.app.handlers.frame_change_post.insert(0, look)
    rigged.frame_set(5)
    rigged.frame_set(5)  # as a still render does, when nothing needs making again
    bpy.app.handlers.frame_change_post.remove(look)
    assert early[0] == 0 < early[1]
    assert len(particles(rigged, "WC Rain")) > 100


@pytest.mark.standard
def test_no_ray_is_marched_for_a_sky_that_is_thrown_away(rigged):
    rigged.render.engine = "CYCLES"
    set_keys(rigged, "hour", [(1, 10), (9, 11)])
    reconcile(rigged)
    skies, rays = [rigged.objects[f"WC Sky {name}"] for name in ("Surround", "Plate")], []
    for sky in skies:  # show what enters the march
        sky.hide_viewport, tree = False, sky.modifiers[0].node_group
        nodes = {node.type: node for node in reversed(tree.nodes)}
        entering = nodes["REPEAT_INPUT"].inputs[1].links[0].from_socket
        tree.links.new(entering, nodes["GROUP_OUTPUT"].inputs[0])

    def look(_scene, depsgraph):
        rays.append([len(each.evaluated_get(depsgraph).data.vertices) for each in skies])

    bpy.app.handlers.frame_change_post.insert(0, look)
    rigged.frame_set(5)
    rigged.frame_set(5)
    bpy.app.handlers.frame_change_post.remove(look)
    early, (surround, plate) = rays
    assert early == [0, 0]
    assert surround == 0 < plate  # a viewport has no use for the surround


def test_prebuilt_parts_are_those_that_the_code_builds(scene, monkeypatch, tmp_path):
    def set_up():
        empty_file()
        aim(bpy.context.scene)
        bpy.ops.weather_cycle.setup()
        assert not bpy.data.libraries
        assert not any(bpy.utils.blend_paths())
        images = {each.name: np.prod(each.size) for each in bpy.data.images if identity(each)}
        return images, sorted((identity(g), checksum(g.nodes)) for g in bpy.data.node_groups)

    assert prebuilt.LIBRARY.is_file()
    appended = set_up()
    monkeypatch.setattr(prebuilt, "LIBRARY", tmp_path / "none.blend")
    assert set_up() == appended


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    latitude=st.floats(-80, 80),
    month=st.integers(1, 12),
    first=st.floats(0, 1),
    length=sometimes(st.floats(0, 0.5)),
    time_mode=st.sampled_from(["CLOCK", "CYCLE"]),
)
def test_no_shot_that_leaves_out_the_night_sees_the_sun_set(first, length, time_mode, **chosen):
    look, (clock, day) = defaults() | chosen, ("hour", 24) if time_mode == "CLOCK" else ("cycle", 1)
    keys = np.linspace(first, first + length, 30) * day
    spans = {name: (value, value) for name, value in look.items()} | {clock: (keys[0], keys[-1])}
    tracks = {name: Steady(look[name]) for name in TRACKED} | {clock: sampled(1, keys)}
    timeline = Timeline(Settings(time_mode=time_mode), tracks)
    lowest = min(timeline.state(frame).sun_elevation for frame in range(1, 31))
    is_needed = may_get_dark(spans.get, time_mode, "")
    assert is_needed if lowest < 0.5 else lowest < 4 or not is_needed


def test_dragging_the_clock_into_the_night_brings_the_stars_back(rigged):
    assert Need.NIGHT not in provided(rigged)
    aim(rigged, pitch=50)
    set_controls(rigged, weather=0, hour=1)
    with updates_suspended:
        starry = render(rigged, 48, samples=4)
        set_switches(set())
        assert starry.max() > 2 * render(rigged, 48, samples=4).max()
