"""Scenes and habits that the add-on was not first built round."""

import bpy
import numpy as np
import pytest
from batch_support import IN_REAL_BLENDER, add_box, pixels, save
from studio import add_card, aim, brightness, render, set_controls, stops_between

from weather_cycle.batch.cli import run
from weather_cycle.rig.keys import set_keys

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


def test_a_camera_far_above_the_clouds_still_has_a_lit_sky(rigged):
    aim(rigged, at=(0, 0, 9000))
    picture = render(rigged, 16, samples=2)
    assert np.isfinite(picture).all()
    assert min(brightness(picture[:6]), brightness(picture[10:])) > 0.03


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
