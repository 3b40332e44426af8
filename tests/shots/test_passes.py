"""The passes add up to the picture, and each holds what it is named for."""

import bpy
import numpy as np
import pytest

from tests.output.test_plates import layers
from tests.support.shots import sun_at
from tests.support.storm import add_box
from tests.support.studio import add_card, aim, render, set_controls
from weather_cycle.core.version import OWNER_TAG
from weather_cycle.rig.blender.compositing import last_compositor

ops = bpy.ops.weather_cycle


@pytest.fixture
def yard(rigged):
    add_card(size=4000)
    add_box((0, 12, 3), (4, 4, 6))
    bpy.ops.object.light_add(type="POINT", location=(2, 6, 2))
    bpy.context.object.data.energy = 100
    ops.switch_at_dusk()
    aim(rigged)
    rigged.render.engine, rigged.render.compositor_device = "CYCLES", "CPU"
    rigged.render.resolution_x = rigged.render.resolution_y = 24
    rigged.cycles.samples, rigged.cycles.use_denoising = 8, False
    return rigged


def test_the_groups_leave_nothing_of_a_stormy_dusk_unaccounted_for(yard, tmp_path):
    set_controls(yard, weather=1.7, fog=0.5, **sun_at(-3))
    ops.add_passes()
    yard.render.use_compositing = False
    found = layers(yard, tmp_path)
    groups = {name: found[f"Combined_{name}.G"] for name in ("sky", "rain", "haze", "dusk")}
    for name, light in groups.items():
        assert light.mean() > 1e-3 * found["Combined.G"].mean(), name
    assert sum(groups.values()) == pytest.approx(found["Combined.G"], rel=0.01, abs=1e-5)
    assert groups["haze"][:4].max() == 0
    assert found["cloud_matte.X"][:4].mean() > 0.9


def test_a_sky_is_regraded_and_the_building_stays(yard, tmp_path):
    set_controls(yard, weather=0.5, **sun_at(40))
    before = render(yard, 24, samples=8)
    ops.add_passes()
    assert render(yard, 24, samples=8) == pytest.approx(before, rel=0.01, abs=1e-4)
    tree = last_compositor(yard)
    (join,) = (each for each in tree.nodes if each.get(OWNER_TAG) == "join")
    sky = join.inputs[0].links[0].from_socket
    tree.links.remove(join.inputs[0].links[0])
    join.inputs[0].default_value = (0, 0, 0, 1)
    regraded = render(yard, 24, samples=8)
    assert abs(regraded[:3]).max() < 1e-3
    assert regraded[8:12, 11:13] == pytest.approx(before[8:12, 11:13], rel=0.01)
    tree.links.new(sky, join.inputs[0])

    yard.render.use_compositing = False
    found = layers(yard, tmp_path)
    matte, clouds = found["sky_matte.X"], found["cloud_matte.X"]
    assert (matte[:3].min(), matte[8:12, 11:13].max(), matte[-4:].max()) == (1, 0, 0)
    assert clouds[:5].min() < 0.4 < 0.8 < clouds[:5].max()
    ops.remove()
    assert last_compositor(yard) is None
    assert not any(each.lightgroup for each in yard.objects)


def test_the_cloud_shadow_pass_is_the_sunlight_that_the_ground_has_lost(yard, tmp_path):
    aim(yard, pitch=-90, at=(300, 0, 400), lens=5)
    set_controls(yard, weather=0.55, **sun_at(60))
    ops.add_passes()
    yard.render.use_compositing, yard.cycles.samples = False, 32
    found = layers(yard, tmp_path)
    shade, sun = found["cloud_shadow.X"], found["Combined_sun.G"]
    assert shade.min() < 0.1 < 0.6 < shade.max()
    assert np.corrcoef(shade.ravel(), sun.ravel())[0, 1] < -0.85
