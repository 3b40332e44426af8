"""Snow with thickness, measured by dropping rays on it."""

import bpy
import numpy as np
import pytest
from mathutils.bvhtree import BVHTree

from tests.support.shots import sun_at
from tests.support.storm import ENGINES, add_box, refresh
from tests.support.studio import add_card, aim, brightness, render, set_controls
from weather_cycle.rig.scene.objects import rig_objects
from weather_cycle.rig.snow.objects import BLANKET, CAPS, ICICLES
from weather_cycle.rig.timeline.keys import set_keys


def shown(scene, *parts):
    """Every instance of these parts."""
    layer = scene.view_layers[0]
    layer.update()
    ours = [rig_objects(scene)[part] for part in parts]
    for each in layer.depsgraph.object_instances:
        if (each.parent or each.object).original in ours and each.object.data.polygons:
            yield each


def snow_tops(scene, *places, below=20.0):
    """The height of the snow over each place, or 0."""
    tops = np.zeros(len(places))
    for each in shown(scene, BLANKET, CAPS):
        mesh = each.object.data
        vertices = [each.matrix_world @ vertex.co for vertex in mesh.vertices]
        tree = BVHTree.FromPolygons(vertices, [face.vertices for face in mesh.polygons])
        hits = (tree.ray_cast((*place, below), (0, 0, -1))[0] for place in places)
        tops = np.maximum(tops, [hit.z if hit else 0 for hit in hits])
    return tops


@pytest.fixture
def yard(rigged):
    add_card(size=24, color=0.05, at=(0, 6, 0))
    rigged.frame_end = 24
    set_controls(rigged, **sun_at(30), weather=0, wind=0, temperature=-8)
    return rigged


def snow_on(scene, depth_cm=30):
    refresh()
    scene.weather_cycle.snow_depth_cm = depth_cm


def test_a_shot_without_deep_snow_has_none_of_its_parts(yard):
    refresh()
    assert {BLANKET, CAPS, ICICLES}.isdisjoint(rig_objects(yard))


def test_snow_lies_as_deep_as_asked_on_ground_and_roof_and_not_beneath(yard):
    roof = add_box((0, 7, 2.95), (5, 5, 0.1))
    vertices = [vertex.co[:] for vertex in roof.data.vertices]
    snow_on(yard)
    for depth_cm in (30, 12):
        yard.weather_cycle.snow_depth_cm = depth_cm
        *ground, on_roof, past_the_eave = snow_tops(yard, (6, 2), (-6, 3), (0, 7), (2.53, 7))
        assert [*ground, on_roof - 3] == pytest.approx([depth_cm / 100] * 3, rel=0.25)
        assert past_the_eave > 3
    assert snow_tops(yard, (0, 7), below=2)[0] < 0.01
    assert [vertex.co[:] for vertex in roof.data.vertices] == vertices
    assert not roof.modifiers


def test_a_rail_holds_a_lower_cap_than_a_table(yard):
    add_box((0, 4, 0.97), (3, 0.06, 0.06))
    add_box((0, 6, 0.97), (1.5, 1.5, 0.06))
    snow_on(yard)
    rail, table = snow_tops(yard, (0, 4), (0, 6)) - 1
    assert 0.03 < rail < 0.6 * table


def test_it_drifts_in_the_lee_of_a_wall(yard):
    add_box((0, 6, 0.75), (0.3, 8, 1.5))
    set_controls(yard, wind=0.5, wind_direction=270)
    snow_on(yard)
    lee, afar = snow_tops(yard, *((x, y) for x in (1.2, -8) for y in (5, 6, 7))).reshape(2, 3)
    assert lee.mean() > 1.3 * afar.mean()


def test_a_forest_shares_one_cap(yard):
    bpy.ops.mesh.primitive_uv_sphere_add(location=(0, 0, 2))
    crown, tree = bpy.context.object, bpy.data.collections.new("Tree")
    tree.objects.link(crown)
    yard.collection.objects.unlink(crown)
    places = [(x, y) for x in (-6, 0, 6) for y in (5, 9, 13)]
    for place in places:
        bpy.ops.object.collection_instance_add(collection="Tree", location=(*place, 0))
    snow_on(yard)
    assert snow_tops(yard, *places).min() > 3.1
    meshes = [each.object.data.as_pointer() for each in shown(yard, CAPS)]
    assert len(meshes) >= len(places) > 4 * len(set(meshes))


def test_a_car_takes_its_cap_along(yard):
    car = add_box((0, 5, 1), (2, 2, 1))
    for frame, x in ((1, -4), (24, 4)):
        car.location.x = x
        car.keyframe_insert("location", frame=frame)
    snow_on(yard)
    for frame, expected in ((1, [True, False]), (24, [False, True])):
        yard.frame_set(frame)
        assert list(snow_tops(yard, (-4, 5), (4, 5)) > 1.65) == expected


def test_a_wheel_leaves_a_track_which_new_snow_fills(yard):
    bpy.ops.mesh.primitive_grid_add(size=0.3, location=(0, 4, 0))
    wheel, treading = bpy.context.object, bpy.data.collections.new("Treading")
    treading.objects.link(wheel)
    for frame, x in ((1, -3), (12, 3)):
        wheel.location.x = x
        wheel.keyframe_insert("location", frame=frame)
    yard.weather_cycle.splashing_objects = treading
    set_keys(yard, "snow_depth_cm", [(14, 20.0), (24, 60.0)])
    refresh()

    def rut_m(frame):
        yard.frame_set(frame)
        beside, within = snow_tops(yard, (1, 4.6), (1, 4))
        return beside - within

    assert abs(rut_m(2)) < 0.04
    assert rut_m(13) > 0.1
    assert rut_m(24) < 0.4 * rut_m(13)


@pytest.mark.parametrize("engine", ENGINES)
def test_deep_snow_buries_a_black_stone(yard, engine):
    stone = add_card(size=0.5, color=0, at=(0, 0, 0.1))
    stone.active_material.weather_cycle.exclude = True
    aim(yard, pitch=-90, lens=300, at=(0, 0, 2))
    snow_on(yard, 3)
    yard.weather_cycle.not_shelters = ignored = bpy.data.collections.new("Ignored")
    ignored.objects.link(stone)
    bare = brightness(render(yard, 8, samples=2, engine=engine))
    yard.weather_cycle.snow_depth_cm = 30
    assert brightness(render(yard, 8, samples=2, engine=engine)) > 20 * bare


def test_a_baked_depth_plays_without_the_handler(yard):
    set_keys(yard, "snow_depth_cm", [(1, 10.0), (24, 40.0)])
    bpy.ops.weather_cycle.bake()
    handlers = bpy.app.handlers.frame_change_pre, bpy.app.handlers.frame_change_post
    kept = [list(each) for each in handlers]
    try:
        for each in handlers:
            each.clear()
        for frame, depth_m in ((1, 0.1), (24, 0.4)):
            yard.frame_set(frame)
            assert snow_tops(yard, (2, 4))[0] == pytest.approx(depth_m, rel=0.25)
    finally:
        for each, functions in zip(handlers, kept, strict=True):
            each.extend(functions)


def test_icicles_hang_from_the_low_edge_of_a_roof(yard):
    add_card(size=4, at=(0, 6, 3), tilt=25)
    refresh()
    yard.weather_cycle.icicles = 1
    lips = np.array([each.matrix_world.translation[:] for each in shown(yard, ICICLES)])
    assert len(lips) > 5
    assert np.median(lips[:, 1:], axis=0) == pytest.approx((4.19, 2.15), abs=0.15)
