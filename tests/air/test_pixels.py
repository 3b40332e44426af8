"""Haze, mist and fog, as they render."""

import math

import bpy
import pytest

from tests.support.shots import sun_at
from tests.support.studio import add_card, aim, brightness, render, set_controls

ops = bpy.ops.weather_cycle


@pytest.mark.parametrize("unit_m", [1, 0.01])
def test_contrast_at_the_visibility_follows_koschmieder(scene, unit_m):
    scene.unit_settings.scale_length = unit_m
    wall = add_card(color=0, tilt=90)
    wall.data.materials.clear()
    wall.data.materials.append(add_card(size=0.01, color=0).active_material)
    aim(scene, lens=3000, at=(0, 0, 1.7 / unit_m)).data.clip_end = 1e7
    set_controls(scene, weather_mode="DETAILED", cloud_cover=1, site=(0, 0, 0))
    ops.setup()
    for visibility_m in (100, 2000, 20_000):
        scene.weather_cycle.visibility_m = visibility_m
        wall.location, wall.scale = (
            (0, visibility_m / unit_m, 1.7 / unit_m),
            [visibility_m / unit_m] * 3,
        )
        wall.hide_render = False
        dark = brightness(render(scene, 8)[3:5])
        wall.hide_render = True
        horizon = brightness(render(scene, 8)[3:4])
        assert -math.log(1 - dark / horizon) == pytest.approx(3.912, rel=0.1)


def test_at_high_quality_fog_shows_a_lamp_s_cone(scene):
    aim(scene, lens=30)
    bpy.ops.object.light_add(type="SPOT", location=(0, 10, 6))
    bpy.context.object.data.energy, bpy.context.object.data.spot_size = 5000, math.radians(30)
    set_controls(scene, fog=0.85, weather=1, night_stops=5, **sun_at(-30))
    ops.setup()

    def cone_over_beside():
        pixels = render(scene, samples=32)[4:8]
        return brightness(pixels[:, 7:9]) / brightness(pixels[:, :2])

    assert cone_over_beside() < 1.1
    scene.weather_cycle.quality = "HIGH"
    assert cone_over_beside() > 2


def test_a_mesh_with_no_material_fades_into_fog(scene):
    bpy.ops.mesh.primitive_cube_add(size=40, location=(0, 120, 0))
    aim(scene, lens=2000)
    set_controls(scene, fog=1, weather=1)
    ops.setup()
    fogged = brightness(render(scene))
    bpy.data.objects["Cube"].hide_render = True
    assert fogged == pytest.approx(brightness(render(scene)), rel=0.02)


def test_dawn_mist_lies_in_banks_that_keep_its_mean(scene):
    add_card(size=4000, color=0)
    aim(scene, pitch=-90, at=(0, 0, 3)).data.type = "ORTHO"
    scene.camera.data.ortho_scale = 400
    set_controls(scene, weather=0, wind=0, hour=5, initial_wetness=1)
    ops.setup()
    mist = render(scene, 32, samples=1)[..., 1]
    assert mist.std() > 0.1 * mist.mean()
    assert mist[:16].mean() == pytest.approx(mist[16:].mean(), rel=0.05)
