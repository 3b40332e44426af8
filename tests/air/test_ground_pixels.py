"""What lies on the ground, as it renders: exposure, wetness, dusk lights, haze and rain."""

import math

import bpy
import pytest

from tests.support.shots import moon_at, sun_at
from tests.support.studio import add_card, aim, brightness, render, set_controls, stops_between

ops = bpy.ops.weather_cycle


def test_a_grey_card_meets_the_published_light(scene):
    add_card()
    aim(scene, pitch=-90)
    ops.setup()

    def card(**controls):
        set_controls(scene, **controls)
        return brightness(render(scene, samples=32))

    assert card(weather=0, **sun_at(60), **moon_at(-40)) == pytest.approx(0.18, rel=0.1)
    assert stops_between(card(sun_elevation=-40, night_stops=4), 0.18 / 16) < 0.4
    assert stops_between(card(night_stops=2), 0.18 / 4) < 0.4
    scene.weather_cycle.adaptation = 0
    # The gains lift night into the range of the renderer's thresholds, and are divided out again.
    for elevation, lux in {60: 103_000, 10: 11_000, 0: 980, -6: 3.0, -12: 0.0049}.items():
        gain = 1 if elevation >= 0 else 1000
        assert (
            stops_between(card(sun_elevation=elevation, sky_gain=gain) / gain, 0.18 * lux / 1e5) < 1
        )
    moonlit = card(sun_elevation=-50, moon_elevation=90, moon_gain=1000) / 1000
    assert stops_between(moonlit, 0.18 * 0.27 / 1e5) < 0.5


def test_a_dry_treated_material_renders_as_before_and_holes_stay_clear(scene):
    add_card(color=0.5, Roughness=0.6, Specular_IOR_Level=0.5)
    leaf = add_card(at=(0, 0, 1), Alpha=0.0)
    aim(scene, pitch=-90)
    set_controls(scene, weather=0)
    ops.setup()
    treated = render(scene)
    ops.restore_materials()
    assert treated == pytest.approx(render(scene), rel=0.01)
    ops.wet_materials()
    set_controls(scene, fog=1)
    aim(scene, pitch=-90, lens=300, at=(0, 0, 20))
    behind_leaf = brightness(render(scene))
    leaf.hide_render = True
    assert behind_leaf == pytest.approx(brightness(render(scene)), rel=0.03)


def test_chosen_lights_come_on_at_dusk(scene):
    sign = add_card(size=1, color=0, Emission_Color=(1, 1, 1, 1), Emission_Strength=2)
    add_card(size=1, at=(5, 0, 0))
    bpy.ops.object.light_add(type="POINT", location=(5, 0, 0.5))
    sign.select_set(True)
    set_controls(scene, sun_gain=0, moon_gain=0, sky_gain=0)
    ops.setup()

    def seen(hour):
        scene.weather_cycle.hour = hour
        return [
            brightness(render(aim(scene, pitch=-90, lens=200, at=(x, 0, 2)) and scene, 4))
            for x in (0, 5)
        ]

    always = seen(12)
    assert min(always) > 0.05
    ops.switch_at_dusk()
    assert seen(12) == pytest.approx([0, 0], abs=1e-5)
    assert seen(22) == pytest.approx(always, rel=0.01)
    ops.switch_at_dusk(enable=False)
    assert seen(12) == pytest.approx(always, rel=0.01)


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


@pytest.mark.skipif(bpy.app.version < (5, 2), reason="one picture lights and reflects in EEVEE 5.0")
def test_a_mirror_in_eevee_is_as_dark_as_the_night_sky(rigged):
    set_controls(rigged, weather=0, star_gain=0, quality="DRAFT", **sun_at(-40), **moon_at(-40))
    aim(rigged, pitch=35, lens=60)
    sky = brightness(render(rigged, 8, samples=2, engine="BLENDER_EEVEE"))
    add_card(size=100, color=1, Metallic=1, Roughness=0.03)
    aim(rigged, pitch=-35, lens=60)
    mirrored = brightness(render(rigged, 8, samples=2, engine="BLENDER_EEVEE"))
    assert stops_between(mirrored, sky) < 0.3
