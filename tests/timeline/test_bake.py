import os

import bpy
import numpy as np
import pytest

from tests.support.batch import pixels, save, small_shot, spawn_bare_blender
from tests.support.studio import set_controls
from weather_cycle.batch.cli import run
from weather_cycle.core.channels import CHANNELS
from weather_cycle.rig.timeline.bake import bake_is_stale
from weather_cycle.rig.timeline.keys import action_curves, set_keys

ops = bpy.ops.weather_cycle
# Another version of Blender samples differently.
SAMPLES, TOLERANCE = (64, 0.02) if os.environ.get("BLENDER_EXECUTABLE") else (2, 0.001)


@pytest.fixture
def storm(rigged):
    scene = small_shot(rigged)
    set_controls(scene, lag=0.02, initial_wetness=0.9, initial_puddles=0.8)
    set_keys(scene, "hour", [(1, 9), (5, 19)])
    set_keys(scene, "weather", [(1, 0.5), (3, 1.9), (5, 1.6)])
    set_keys(scene, "sky_gain", [(1, 0.7), (5, 1.2)])
    strike = scene.weather_cycle.strikes.add()
    strike.frame, strike.location = 4, (60, 500, 0)
    for frame, x in ((1, 0), (5, 3)):
        scene.camera.location.x, scene.camera.data.lens = x, 24 + x
        scene.camera.keyframe_insert("location", frame=frame)
        scene.camera.data.keyframe_insert("lens", frame=frame)
    ops.refresh()
    return scene


def channels(scene):
    rows = []
    for frame in range(scene.frame_start, scene.frame_end + 1):
        scene.frame_set(frame)
        rows.append([list(scene[channel]) for channel in CHANNELS])
    return np.array(rows, np.float32)


def test_a_bake_names_only_the_files_that_a_farm_needs(rigged, tmp_path, capsys):
    for name in ("appended", "linked"):
        library = str(tmp_path / f"{name}.blend")
        prop = bpy.data.objects.new(name, None)
        bpy.data.libraries.write(library, {prop})
        bpy.data.objects.remove(prop)
        with bpy.data.libraries.load(library, link=name == "linked") as (_, wanted):
            wanted.objects = [name]
        rigged.collection.objects.link(*wanted.objects)
    small_shot(rigged)
    assert run(["bake", str(save(tmp_path / "live.blend")), "--out", f"{tmp_path}/out.blend"]) == 0
    assert f"need them too: {tmp_path / 'linked.blend'}\n" in "".join(capsys.readouterr())


@pytest.mark.parametrize("engine", ["CYCLES", "BLENDER_EEVEE"])
def test_a_baked_file_renders_the_same_without_the_add_on(storm, tmp_path, engine):
    storm.render.engine, storm.eevee.taa_render_samples = engine, 4
    storm.cycles.samples = SAMPLES
    storm.render.use_motion_blur = storm.weather_cycle.camera_effects = True
    storm.render.compositor_device, storm.frame_start = "CPU", 3
    source, baked = save(tmp_path / "live.blend"), tmp_path / "farm" / "baked.blend"
    storm.render.filepath = str(tmp_path / "live" / "#")
    bpy.ops.render.render(animation=True)
    assert run(["bake", str(source), "--out", str(baked)]) == 0
    spawn_bare_blender(
        "import bpy\n"
        f"bpy.ops.wm.open_mainfile(filepath={str(baked)!r}, use_scripts=False)\n"
        "scene = bpy.context.scene\n"
        "assert not hasattr(scene, 'weather_cycle')\n"
        f"scene.render.filepath = {str(tmp_path / 'bare' / '#')!r}\n"
        "bpy.ops.render.render(animation=True)"
    )
    live, bare = ([pixels(tmp_path / f"{k}/{n}.png") for n in (3, 4, 5)] for k in ("live", "bare"))
    assert live[1].mean() > 1.2 * live[2].mean()  # the flash
    assert max(abs(a - b).mean() for a, b in zip(live, bare, strict=True)) < TOLERANCE


@pytest.mark.parametrize("driven", [False, True])
def test_the_keys_are_the_live_channels_and_unbake_leaves_only_the_user_s(storm, driven):
    if driven:
        storm.driver_add("weather_cycle.sun_gain").driver.expression = "frame / 4"
    own, live = len(action_curves(storm.animation_data)), channels(storm)
    ops.bake()
    ops.bake()
    storm.weather_cycle.fog = 0.9
    np.testing.assert_allclose(channels(storm), live, rtol=1e-5, atol=1e-6)
    ops.unbake()
    assert len(action_curves(storm.animation_data)) == own
    assert not np.allclose(channels(storm), live)


def test_a_bake_goes_out_of_date_with_what_it_was_made_from(storm, tmp_path):
    ops.bake()
    storm.frame_set(3)
    bpy.ops.wm.open_mainfile(filepath=str(save(tmp_path / "baked.blend")))
    scene = bpy.context.scene
    assert not bake_is_stale(scene)
    key = action_curves(scene.animation_data)[0].keyframe_points[0].co
    camera_key = action_curves(scene.camera.animation_data)[0].keyframe_points[0].co
    for owner, name in (
        (scene.weather_cycle, "seed"),
        (scene, "frame_end"),
        (scene.render, "fps"),
        (key, "y"),
        (camera_key, "y"),
    ):
        setattr(owner, name, getattr(owner, name) + 1)
        assert bake_is_stale(scene), name
        setattr(owner, name, getattr(owner, name) - 1)
        assert not bake_is_stale(scene), name


def test_baking_a_scene_leaves_its_linked_copy_live(storm):
    copy = storm.copy()
    copy.animation_data.action = storm.animation_data.action
    before = len(action_curves(copy.animation_data))
    ops.bake()
    assert len(action_curves(copy.animation_data)) == before
    ops.remove()
    assert len(action_curves(storm.animation_data)) == before


def test_what_cannot_be_baked_is_refused(storm, tmp_path, capsys):
    source = str(save(tmp_path / "shot.blend"))
    storm.frame_end = 150_000
    with pytest.raises(RuntimeError, match="100,000"):
        ops.bake()
    for out, cause in ((source, "never written"), (str(tmp_path), ".blend file")):
        assert run(["bake", source, "--out", out]) == 2
        assert cause in capsys.readouterr().err
