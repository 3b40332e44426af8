"""Where drops, splashes and drips are, and are not."""

import bpy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.storm import add_box, add_roof, particles, rain_on, refresh, within
from tests.support.studio import add_card, aim, set_controls
from weather_cycle.core.precipitation.shelter.atlas import build_map, read_map
from weather_cycle.rig.precipitation.shelter import shelter_at

UNDER_ROOF = ((-1.7, 2.3, 0), (1.7, 5.7, 2.9))


@pytest.fixture
def yard(rigged):
    add_card(size=100)
    return rain_on(rigged)


@settings(max_examples=4, deadline=None, derandomize=True)
@given(st.floats(-0.4, 0.4), st.floats(-0.4, 0.4), st.floats(0, 900))
def test_the_map_holds_a_slope_s_height_finely_along_the_whole_path(east, north, journey_m):
    x, y = np.array([[-4000, 4000, 0], [-2000, -2000, 5000]], np.float32)
    slope = np.array([x, y, east * x + north * y], np.float32)[..., None]
    path = np.linspace((0, 0, 2), (journey_m, 0, 2), 60)
    pixels, _ = build_map(slope, path, np.zeros(3), 1.0)
    for offset, tolerance_m in (((3, 9, 0), 0.09), ((0, 900, 0), 2.5)):
        places = path + offset
        top, inside, _, ground = read_map(pixels, places).T
        assert top == pytest.approx(places[:, :2] @ (east, north), abs=tolerance_m)
        assert (ground == top).all()
        assert not inside.any()


def test_a_roof_stops_drops_and_takes_the_splashes(yard):
    before = len(within(particles(yard, "WC Rain"), *UNDER_ROOF))
    add_roof()
    refresh()
    drops, splashes = particles(yard, "WC Rain"), particles(yard, "WC Splashes")
    assert before > 300
    assert len(within(drops, *UNDER_ROOF)) == len(within(splashes, *UNDER_ROOF)) == 0
    assert len(within(splashes, (-2, 2, 3), (2, 6, 3.2))) > 30
    assert len(within(splashes, (-9, -9, 0), (9, 2, 0.2))) > 30
    assert len(within(splashes, (-9, -9, 0.3), (9, 9, 2.7))) == 0
    assert shelter_at(yard, np.array([(0, 4, 1.7), (0, 0, 1.7), (0, 4, 4)])).tolist() == [1, 0, 0]


def test_wind_carries_rain_under_an_edge_but_not_through_a_wall(yard):
    add_roof()
    refresh()
    set_controls(yard, wind=0.3, wind_direction=270)
    windward, lee = ((-1.7, 2.3, 0), (-0.8, 5.7, 1)), ((0.8, 2.3, 0), (2.4, 5.7, 1))
    for part in ("WC Rain", "WC Splashes"):
        assert len(within(particles(yard, part), *windward)) > 10
        strays = within(particles(yard, part), *lee)
        # In the map's square on the roof's edge, the filtered top is lower than the roof.
        assert strays[:, 0] == pytest.approx(2, abs=0.02)
        assert len(strays) < 5
    add_box((0, 4, 1.5), (4, 4, 3))
    refresh()
    yard.weather_cycle.wind = 0.9
    assert len(within(particles(yard, "WC Rain"), *UNDER_ROOF)) == 0


def test_an_instanced_canopy_shelters_and_a_box_of_fog_does_not(yard):
    roof, canopy = add_roof(), bpy.data.collections.new("Canopy")
    roof.users_collection[0].objects.unlink(roof)
    canopy.objects.link(roof)
    bpy.ops.object.collection_instance_add(collection=canopy.name, location=(0, 0, 0))
    fog = bpy.data.materials.new("Fog")
    nodes = fog.node_tree.nodes
    nodes.clear()
    output, volume = nodes.new("ShaderNodeOutputMaterial"), nodes.new("ShaderNodeVolumeScatter")
    fog.node_tree.links.new(volume.outputs[0], output.inputs["Volume"])
    add_box((0, 0, 10), (90, 90, 20)).data.materials.append(fog)
    refresh()
    drops = particles(yard, "WC Rain")
    assert len(within(drops, *UNDER_ROOF)) == 0
    assert len(within(drops, (-2, 0, 0), (2, 1.8, 3))) > 100


def test_a_moving_shelter_is_followed_on_every_frame(yard):
    umbrella = add_roof()
    yard.weather_cycle.moving_shelters = bpy.data.collections.new("Moving")
    yard.weather_cycle.moving_shelters.objects.link(umbrella)
    umbrella.keyframe_insert("location", frame=1)
    umbrella.location.x = 30
    umbrella.keyframe_insert("location", frame=9)
    refresh()
    for frame, is_dry in ((9, False), (1, True)):
        yard.frame_set(frame)
        assert (len(within(particles(yard, "WC Rain"), *UNDER_ROOF)) == 0) == is_dry
        on_top = within(particles(yard, "WC Splashes"), (-2, 2, 3), (2, 6, 3.2))
        assert (len(on_top) > 30) == is_dry


def test_drips_fall_from_the_low_eave_only(yard):
    add_roof(tilt=20)  # its low edge faces the camera
    refresh()
    drips = within(particles(yard, "WC Drips"), (-9, -9, 0.3), (9, 9, 9))
    assert len(drips) > 20
    assert drips[:, 1] == pytest.approx(2.12, abs=0.15)


def test_a_moving_foot_throws_spray_from_wet_ground_only(yard):
    foot = add_box((0, 3, 0.05), (0.1, 0.25, 0.1))
    for frame, x in ((1, 0), (9, 1)):
        foot.location.x = x
        foot.keyframe_insert("location", frame=frame)
    yard.frame_end = 40
    yard.weather_cycle.splashing_objects = bpy.data.collections.new("Feet")
    yard.weather_cycle.splashing_objects.objects.link(foot)
    refresh()
    yard.frame_set(8)
    spray = particles(yard, "WC Spray")
    assert len(spray) == len(within(spray, (-1, 2, -0.03), (2, 4, 0.7))) > 50
    yard.frame_set(35)
    assert len(particles(yard, "WC Spray")) == 0
    yard.weather_cycle.weather = 0.5
    yard.frame_set(8)
    assert len(particles(yard, "WC Spray")) == 0


def test_the_map_follows_a_cut_is_saved_and_ignores_the_render_range(yard, tmp_path):
    add_roof().location.x = 400
    first, yard.camera = yard.camera, None
    for frame, camera in ((1, first), (200, aim(yard, at=(400, 0, 1.7)))):
        yard.timeline_markers.new("Cut", frame=frame).camera = camera
    refresh()
    yard.frame_set(200)
    drops = particles(yard, "WC Rain") - (400, 0, 0)
    assert len(within(drops, *UNDER_ROOF)) == 0
    assert len(within(drops, (-2, 0, 0), (2, 1.8, 3))) > 100
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "yard.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "yard.blend"))
    scene = bpy.context.scene
    assert np.array_equal(particles(scene, "WC Rain") - (400, 0, 0), drops)
    scene.frame_start, scene.frame_end = 200, 201
    refresh()
    assert np.array_equal(particles(scene, "WC Rain") - (400, 0, 0), drops)


def test_each_scene_has_its_own_shelter(yard):
    bpy.ops.scene.new(type="FULL_COPY")
    roofed = bpy.context.scene
    add_roof()
    refresh()
    assert len(within(particles(roofed, "WC Rain"), *UNDER_ROOF)) == 0
    bpy.context.window.scene = yard
    assert len(within(particles(yard, "WC Rain"), *UNDER_ROOF)) > 300
