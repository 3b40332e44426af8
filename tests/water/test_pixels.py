"""What water looks like, in tiny Cycles renders."""

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.studio import LUMINANCE, add_card, aim, brightness, render, set_controls
from tests.water.test_shapes import OPS, add, select_curve
from weather_cycle.rig.scene.objects import rig_objects


def plain_sky(scene, striped=False):
    """Even white, or stripes that show the least tilt of a reflection."""
    scene.world = bpy.data.worlds.new("Plain")
    scene.world.cycles.sampling_method = "NONE"
    tree = scene.world.node_tree
    color = next(node for node in tree.nodes if node.type == "BACKGROUND").inputs[0]
    color.default_value = (1, 1, 1, 1)
    if striped:
        stripes = tree.nodes.new("ShaderNodeTexWave")
        stripes.bands_direction, stripes.inputs["Scale"].default_value = "DIAGONAL", 3
        tree.links.new(stripes.outputs[0], color)
    for part in rig_objects(scene).values():
        part.hide_render = part.hide_viewport = True


def look_down(scene, width):
    camera = aim(scene, pitch=-90, at=(0, 0, 5)).data
    camera.type, camera.ortho_scale = "ORTHO", width


def add_pond(size=20):
    pond = add_card(size=size)
    OPS.add_pond()
    return pond


def change(a, b):
    return float(abs(a - b).mean() / a.mean())


def test_the_shore_fades_from_bare_ground_to_opaque_water(scene):
    plain_sky(scene)
    bed = add_card(size=30, color=0.6, tilt=15)
    add_pond()
    look_down(scene, 4)
    rows = (render(scene, 40, samples=32) @ LUMINANCE).mean(axis=1)
    assert rows[:19] == pytest.approx(0.6, rel=0.08)
    assert rows[-1] < 0.06
    assert abs(np.diff(rows)).max() < 0.4 * (rows[0] - rows[-1])
    bed.hide_render = True
    assert brightness(render(scene, 40)[-2:]) == pytest.approx(rows[-2:].mean(), rel=0.05)


def test_there_is_no_hard_edge_where_a_post_pokes_through(scene):
    plain_sky(scene)
    add_card(color=0, at=(0, 0, -2), Emission_Color=(1, 1, 1, 1), Emission_Strength=1)
    bpy.ops.mesh.primitive_cube_add(size=0.2, location=(-0.1, 0, 0))
    add_pond(size=4)
    look_down(scene, 0.2)
    beside = (render(scene, 20, samples=32) @ LUMINANCE).mean(axis=0)[10:]
    assert beside[0] > 0.8
    assert 0.2 < beside[2] < 0.8
    assert beside[-1] < 0.06


def test_wind_and_rain_stir_a_pond_but_a_roof_keeps_the_rain_off(rigged):
    add_pond()
    plain_sky(rigged, striped=True)
    aim(rigged, pitch=-35, lens=60, at=(0, -1, 1))
    rigged.weather_cycle.sky_gain = 0  # or rain's haze would count as a change

    def seen(weather, wind):
        set_controls(rigged, weather=weather, wind=wind, wetness_mode="MANUAL", wetness=0)
        return render(rigged, 32, samples=4)

    calm = seen(0, 0)
    assert change(calm, seen(0, 0.4)) > 0.05
    assert change(calm, seen(1.8, 0)) > 0.05
    add_card(size=8, at=(0, 0, 3)).visible_glossy = False
    OPS.refresh()
    assert change(seen(0, 0), seen(1.8, 0)) < 0.02


def test_waves_do_not_jump_when_the_wind_changes_late_in_a_shot(rigged):
    add_pond()
    plain_sky(rigged, striped=True)
    aim(rigged, pitch=-35, lens=60, at=(0, -1, 1))
    set_controls(rigged, weather=0, wind=0.3, wind_direction=40)
    rigged.frame_set(2000)
    before = render(rigged, 24, samples=4)
    set_controls(rigged, wind=0.303, wind_direction=40.5)
    nudged = change(before, render(rigged, 24, samples=4))
    rigged.frame_set(2012)
    assert nudged < 0.25 * change(before, render(rigged, 24, samples=4))


def test_a_stream_carries_its_pattern_downstream_and_runs_brown_after_rain(rigged):
    select_curve([(-9, 0, 0), (9, 0, 0)])
    OPS.add_stream()
    look = next(n for n in bpy.data.materials["Running Water"].node_tree.nodes if n.type == "GROUP")
    look.inputs["Foam"].default_value = 4
    plain_sky(rigged)
    look_down(rigged, 1.5)
    set_controls(rigged, weather=0, wind=0)
    first = render(rigged, 48, samples=4)
    rigged.frame_set(7)  # 0.175 m, or 5.6 pixels
    later = render(rigged, 48, samples=4)
    errors = {shift: change(np.roll(first, shift, 1), later) for shift in range(-9, 10)}
    assert min(errors, key=errors.get) in (5, 6)
    set_controls(rigged, weather=1.9)
    flood = render(rigged, 16, samples=4)
    assert (
        flood[..., 0].mean() / flood[..., 2].mean()
        > 1.2
        > first[..., 0].mean() / first[..., 2].mean()
    )


def test_all_water_looks_the_same_in_centimetres(scene):
    plain_sky(scene, striped=True)
    add_card(size=30, color=0.3)
    for kind, at in (("pond", (-3, 0, 0)), ("stream", (1, -2, 0)), ("waterfall", (0, 3, 2))):
        add(kind, at)
    add("blob", (2, -3, 0.3), radius_m=0.5)
    aim(scene, pitch=-20, at=(0, -7, 3))
    in_meters = render(scene, 32, samples=4)
    scene.unit_settings.scale_length = 0.01
    for each in scene.objects:
        each.location *= 100
        each.scale *= 1 if each.type == "CAMERA" else 100
    OPS.refresh()
    assert change(in_meters, render(scene, 32, samples=4)) < 0.02


def test_glass_is_clear_head_on_and_a_mirror_edge_on(scene):
    plain_sky(scene)
    add_card(size=100, color=0, at=(0, 0, -0.1))
    add_card(size=100)
    OPS.add_glass()
    aim(scene, pitch=-90, lens=200)
    assert brightness(render(scene, 8, samples=32)) == pytest.approx(0.08, abs=0.03)
    aim(scene, pitch=-6, lens=500)
    assert brightness(render(scene, 8, samples=32)) > 0.5


def test_water_fades_into_fog(rigged):
    add_pond(size=600)
    set_controls(rigged, hour=12, weather=1, fog=0)
    plain_sky(rigged)
    aim(rigged, pitch=-90, lens=100, at=(0, 0, 200))
    clear = brightness(render(rigged, 4, samples=4))
    set_controls(rigged, fog=0.9)
    assert brightness(render(rigged, 4, samples=4)) > 2 * clear


def test_water_outlives_remove_and_the_add_on_and_goes_still(rigged, tmp_path):
    add_card(size=30, color=0.5, at=(0, 0, -1))
    add_pond()
    add("waterfall", at=(0, 3, 2))
    set_controls(rigged, wind=0.5)
    OPS.remove()
    plain_sky(rigged)
    aim(rigged, pitch=-15, lens=30, at=(0, -1, 1.5))
    still = render(rigged, 24, samples=4)
    assert brightness(still[-4:]) < 0.12, "the pond"
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "still.blend"))
    weather_cycle.unregister()
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "still.blend"), use_scripts=False)
    bpy.context.scene.frame_set(30)
    assert change(still, render(bpy.context.scene, 24, samples=4)) < 0.01
    bpy.data.objects["Waterfall"].hide_render = True
    assert change(still, render(bpy.context.scene, 24, samples=4)) > 0.03
