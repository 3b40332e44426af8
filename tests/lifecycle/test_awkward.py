"""Scenes and habits that the add-on was not first built round."""

import bpy
import numpy as np
import pytest

from tests.support.batch import IN_REAL_BLENDER, add_box, pixels, save
from tests.support.storm import add_roof, particles, rain_on, within
from tests.support.studio import (
    add_card,
    aim,
    brightness,
    empty_file,
    graph_of,
    render,
    set_controls,
    stops_between,
)
from weather_cycle.batch.cli import run
from weather_cycle.rig.lifecycle.reconcile import reconcile
from weather_cycle.rig.timeline.keys import set_keys

ops = bpy.ops.weather_cycle


def test_an_empty_scene_with_no_camera_renders_negative_frames(scene, tmp_path):
    ops.setup()
    set_keys(scene, "hour", [(-10, 0), (0, 12)])
    aim(scene)
    scene.frame_set(-10)
    night = brightness(render(scene, 8, samples=2))
    scene.frame_set(0)
    assert brightness(render(scene, 8, samples=2)) > 8 * night > 0
    bpy.data.objects.remove(scene.camera)
    line = ["--frames", "1", "--resolution", "16x12", "--samples", "1", "--format", "png"]
    assert run(["render", str(save(tmp_path / "empty.blend")), "--out", str(tmp_path), *line]) == 0
    assert pixels(tmp_path / "frames/0001.png").mean() > 0.3


def rainy_yard(scene, unit_m=1.0, away_m=0.0):
    scene.unit_settings.scale_length = unit_m
    middle = np.array([away_m, away_m, 0]) / unit_m
    add_card(size=4000 / unit_m, at=middle, Roughness=0.8, Specular_IOR_Level=0.5)
    add_box(scene, size=(3 / unit_m,) * 3, at=middle + (0, 12 / unit_m, 0))
    aim(scene, at=middle + (0, 0, 1.7 / unit_m)).data.clip_end = 5000 / unit_m
    ops.setup()
    set_controls(scene, weather=1.7, lightning_rate=0, rain_gain=1)
    wet = render(scene, 96, samples=2)
    scene.weather_cycle.rain_gain = 0
    without = render(scene, 96, samples=2)
    return without, abs(wet - without).mean()


def test_centimetres_and_a_far_origin_get_the_same_rain_and_haze(scene):
    usual, usual_rain = rainy_yard(scene)
    for changes in ({"unit_m": 0.01}, {"away_m": 20_000}):
        ops.remove()
        bpy.data.batch_remove(list(scene.objects))
        picture, rain = rainy_yard(scene, **changes)
        for rows in (np.s_[:36], np.s_[60:]):
            assert stops_between(brightness(picture[rows]), brightness(usual[rows])) < 0.3, changes
        assert rain == pytest.approx(usual_rain, rel=0.4), changes


def test_an_orthographic_camera_sees_rain_and_one_indoors_sees_none(rigged):
    def rain():
        rigged.weather_cycle.rain_gain = 0
        without = render(rigged, 128, samples=1)
        rigged.weather_cycle.rain_gain = 1
        return abs(render(rigged, 128, samples=1) - without).mean()

    add_card(size=200)
    set_controls(rigged, weather=1.8, lightning_rate=0)
    aim(rigged, pitch=-30, at=(0, -8, 5)).data.type = "ORTHO"
    ops.refresh()
    assert rain() > 1e-4
    for side in (6, 6.5):  # walls 25 cm thick, under a roof with no thickness
        add_box(rigged, size=(side, side, 3), at=(0, 0, 0.01))
    bpy.ops.object.light_add(type="POINT", location=(0, 1, 2))
    aim(rigged).data.type = "PERSP"
    ops.refresh()
    assert rain() == 0


def test_a_camera_above_a_storm_has_blue_sky_over_white_cloud(rigged):
    set_controls(rigged, weather=1.6, lightning_rate=0)
    aim(rigged, at=(0, 0, 9000))
    picture = render(rigged, 16, samples=2)
    sky, sea = picture[:3].mean(axis=(0, 1)), picture[13:].mean(axis=(0, 1))
    assert sky[2] > 2 * sky[0]
    assert sea.min() > max(0.3, 0.6 * sea.max())
    assert not len(particles(rigged, "WC Rain"))
    rigged.weather_cycle.weather = 0
    assert brightness(render(rigged, 16, samples=2)[13:]) < 0.5 * sea.mean()


def test_a_linked_set_shelters_and_its_weather_leaves_the_library_alone(scene, tmp_path):
    add_card(size=40)
    add_roof()
    scene.name = "Set"
    library = save(tmp_path / "set.blend")
    before = library.read_bytes()
    empty_file()
    shot = bpy.context.scene
    with bpy.data.libraries.load(str(library), link=True) as (_, linked):
        linked.scenes = ["Set"]
    shot.background_set = linked.scenes[0]
    aim(shot)
    ops.setup()
    drops = particles(rain_on(shot), "WC Rain")
    assert not len(within(drops, (-1.5, 2.5, 0), (1.5, 5.5, 2.8)))
    assert len(within(drops, (-1.5, 6.5, 0), (1.5, 9.5, 2.8))) > 100
    assert not reconcile(shot)
    ops.remove()
    assert library.read_bytes() == before


def test_a_local_background_set_gets_wet_and_loses_its_sun(scene):
    card = add_card(color=0.5)
    bpy.ops.object.light_add(type="SUN")
    graph, sun = graph_of(card.active_material.node_tree), bpy.context.object
    shot = bpy.context.window.scene = bpy.data.scenes.new("Shot")
    shot.background_set = scene
    aim(shot, pitch=-90)
    set_controls(shot, wetness_mode="MANUAL", weather=1)
    ops.setup()
    dry = brightness(render(shot, 8))
    shot.weather_cycle.wetness = 0.5
    assert brightness(render(shot, 8)) < 0.7 * dry
    assert sun.hide_render
    ops.remove()
    assert (graph_of(card.active_material.node_tree), sun.hide_render) == (graph, False)


def test_a_light_panel_is_no_roof(rigged):
    add_card(size=40)
    tree = add_roof().active_material.node_tree
    glow = tree.nodes.new("ShaderNodeEmission")
    tree.links.new(glow.outputs[0], tree.get_output_node("ALL").inputs[0])
    for _ in ("untreated", "treated"):
        drops = particles(rain_on(rigged), "WC Rain")
        assert len(within(drops, (-1.5, 2.5, 0), (1.5, 5.5, 2.8))) > 100


def test_translated_node_names(scene):
    view = bpy.context.preferences.view
    if not IN_REAL_BLENDER:
        pytest.skip("the bpy wheel has no translations")
    try:
        view.language, view.use_translate_new_dataname = "ja_JP", True
        add_card(Roughness=0.9)
        aim(scene, pitch=-90)
        ops.setup()
        set_controls(scene, camera_effects=True, wetness_mode="MANUAL", grade=0, weather=1)
        scene.render.compositor_device = "CPU"
        dry = brightness(render(scene, 8, samples=8))
        scene.weather_cycle.wetness = 0.5
        assert brightness(render(scene, 8, samples=8)) < 0.8 * dry
        scene.weather_cycle.style = "STYLISED"
        for kind in ("LAVA", "PORTAL", "CROWD"):
            ops.add_dressing(kind=kind)
        bpy.ops.object.select_all(action="DESELECT")
        for add in (ops.add_pond, ops.bake, ops.add_passes, ops.remove):
            assert add() == {"FINISHED"}
    finally:
        view.language = "en_US"


def census():
    scene = bpy.context.scene
    kinds = ("objects", "materials", "collections", "actions", "sounds")
    nodes = sum(len(each.node_tree.nodes) for each in bpy.data.materials)
    controls, layer = scene.weather_cycle, scene.view_layers[0]
    own = (controls.hour, len(controls.cues), len(controls.strikes), len(layer.aovs))
    return [len(getattr(bpy.data, kind)) for kind in kinds], nodes, own, sorted(scene.keys())


def test_each_operator_undoes_in_one_step(rigged):
    add_card()
    rigged.frame_end = 3
    ops.refresh()
    for name, options in {
        "apply_preset": {"name": "passing-storm"},
        "jump": {"event": "SUNSET"},
        "add_cue": {"preset": "drizzle", "zone": True},
        "add_strike": {},
        "pin_sky": {},
        "add_pond": {},
        "add_sound": {},
        "add_dressing": {"kind": "PORTAL"},
        "add_passes": {},
        "restore_materials": {},
        "bake": {},
        "remove": {},
    }.items():
        bpy.ops.ed.undo_push()
        before = census()
        getattr(ops, name)("EXEC_DEFAULT", True, **options)
        assert census() != before, name
        bpy.ops.ed.undo()
        assert census() == before, name
