"""Hero clouds, and clouds as volumes."""

import bpy
import numpy as np
import pytest

from tests.support.cards import NO_HIGH_CLOUD, add_black_wall, added, duplicate, light, middle
from tests.support.lifecycle import census, reopen
from tests.support.shots import sun_at
from tests.support.storm import add_box
from tests.support.studio import add_card, aim, render, set_controls, stops_between

ops = bpy.ops.weather_cycle


@pytest.fixture
def cloud(rigged):
    """A cube of 600 m, in the middle of the frame."""
    set_controls(rigged, weather=0, **sun_at(45), **NO_HIGH_CLOUD)
    aim(rigged, pitch=20, lens=50)
    cube = add_box((0, 3000, 1090), (600, 600, 600))
    ops.add_cloud(type="MESH")
    return cube


def test_a_mesh_becomes_a_cloud_that_takes_the_light_of_the_hour(rigged, cloud):
    noon = render(rigged, 24, samples=2)
    assert middle(noon[..., 0]) > 4 * noon[0, 0, 0]
    assert middle(noon[..., 0]) == pytest.approx(middle(noon[..., 2]), rel=0.25)
    rigged.weather_cycle.sun_elevation = 1
    sunset = render(rigged, 24, samples=2)
    assert middle(sunset[..., 0]) > 1.5 * middle(sunset[..., 2])
    assert len(cloud.data.vertices) == 8


def test_in_both_engines_a_wall_hides_it_cuts_into_it_or_stands_behind_it(rigged, cloud):
    wall, seen = add_black_wall(2000), {}
    wall.data.materials[0].weather_cycle.exclude = True
    for engine in ("CYCLES", "BLENDER_EEVEE"):
        seen[engine] = []
        for wall.location.y in (2400, 2715, 4000):
            seen[engine].append(light(rigged, 24, 1, engine)[10:14, 10:14].mean())
        hidden, cut, whole = seen[engine]
        assert hidden < 0.1 * whole
        assert hidden * 1.2 < cut < 0.9 * whole
    assert stops_between(seen["CYCLES"][2], seen["BLENDER_EEVEE"][2]) < 0.5


def test_it_shows_past_the_clip_distance_and_shades_the_ground(rigged, cloud):
    near = middle(light(rigged, 24))
    rigged.camera.data.clip_end = 100
    assert middle(light(rigged, 24)) == pytest.approx(near, rel=0.05)
    add_card(10)
    aim(rigged, pitch=-90, lens=100)
    rigged.weather_cycle.sky_gain = 0
    sunny = middle(light(rigged, 4, 8))
    cloud.location = (0, -1090, 1090)
    assert middle(light(rigged, 4, 8)) == pytest.approx(0.2 * sunny, rel=0.2)


def test_a_copy_is_another_cloud_and_one_of_no_size_is_none(rigged, cloud, tmp_path):
    one = light(rigged, 24)
    duplicate(cloud).location.x = 800
    cloud.scale = (0, 0, 0)
    moved = light(reopen(tmp_path / "two.blend"), 24)
    assert middle(moved) < 0.5 * middle(one)
    assert moved[11:13, 19:21].mean() > 0.7 * middle(one)


def test_each_type_stands_in_front_of_the_camera(rigged):
    set_controls(rigged, weather=0, **sun_at(45), **NO_HIGH_CLOUD)
    aim(rigged, 70, pitch=16, lens=50)
    clear, areas = render(rigged, 32, samples=1)[..., 0], {}
    for kind in ("TOWER", "LENS"):
        made = added(ops.add_cloud, type=kind)
        areas[kind] = (render(rigged, 32, samples=1)[..., 0] > 1.3 * clear).mean()
        bpy.data.objects.remove(made)
    assert areas["TOWER"] > 2 * areas["LENS"] > 0.02


def test_as_a_path_traced_volume_it_stands_in_the_same_place(rigged, cloud, tmp_path):
    rigged.render.film_transparent = True
    aim(rigged, pitch=20, lens=70)
    marched = light(rigged, 16) > 0.1
    ops.export_clouds(filepath=str(tmp_path / "cloud.vdb"), voxels=32, path_trace=True)
    traced = light(rigged, 16, samples=16) > 0.1
    assert (tmp_path / "cloud.vdb").read_bytes().startswith(b" BDV")
    assert cloud.hide_render
    assert (marched & traced).sum() > 0.6 * (marched | traced).sum() > 10


def test_the_low_clouds_are_saved_and_the_scene_is_left_as_it_was(rigged, tmp_path):
    ops.refresh()
    before, path = census(), tmp_path / "low.vdb"
    ops.export_clouds(filepath=str(path), voxels=48)
    assert census() == before
    volume = bpy.data.volumes.new("Read")
    volume.filepath = str(path)
    shown = bpy.data.objects.new("Read", volume)
    rigged.collection.objects.link(shown)
    rigged.view_layers[0].update()
    corners = np.array(shown.evaluated_get(rigged.view_layers[0].depsgraph).bound_box)
    assert 1000 < corners[:, 2].min() < corners[:, 2].max() < 3200
    assert 2000 < np.ptp(corners[:, 0]) < 8500


@pytest.mark.parametrize(
    ("operator", "options", "cause"),
    [
        ("add_cloud", {"type": "MESH"}, "Select a mesh"),
        ("sun_on_object", {}, "active"),
        ("export_clouds", {"filepath": "clouds.exr"}, r"\.vdb"),
        ("export_clouds", {"filepath": "/no/such/folder/clouds.vdb"}, "folder that exists"),
    ],
)
def test_refusals_name_the_cause_and_change_nothing(rigged, operator, options, cause):
    before = census()
    with pytest.raises(RuntimeError, match=cause):
        getattr(ops, operator)(**options)
    assert census() == before
