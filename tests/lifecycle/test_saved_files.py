"""What users stored with each release. `tools/make_saved_files.py` made these files."""

import dataclasses
import json
import shutil
import tarfile
from datetime import datetime
from pathlib import Path

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.batch import pixels, save, video_shape
from tests.support.lifecycle import (
    append,
    census,
    drops_under,
    open_file,
    orphans,
    ours,
    reopen,
    twins,
)
from tests.support.storm import add_roof, rain_on
from tests.support.studio import aim, brightness, graph_of, render, set_controls, stops_between
from weather_cycle.batch.cli import run
from weather_cycle.core.channels import CHANNELS, SLOTS
from weather_cycle.core.controls import CONTROLS
from weather_cycle.core.version import FORMAT_VERSION
from weather_cycle.nodes.blender.stamps import identity, is_current
from weather_cycle.rig.blender.modifiers import read_inputs
from weather_cycle.rig.lifecycle.events import news
from weather_cycle.rig.timeline.bake import bake_is_stale
from weather_cycle.rig.timeline.keys import action_curves, all_curves
from weather_cycle.ui.scene.status import warnings

ops = bpy.ops.weather_cycle
SAVED = Path(__file__).parents[1] / "saved"
FORMATS = range(1, FORMAT_VERSION + 1)
FRAMES = (1, 7, 12)


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    for number in FORMATS:
        with tarfile.open(SAVED / f"format-{number}/shots.tar.xz") as archive:
            archive.extractall(folder / str(number), filter="data")
    weather_cycle.register()
    return lambda name, number=1: folder / f"{number}/{name}.blend"


def shoot(scene, frames=FRAMES):
    return np.array([scene.frame_set(frame) or render(scene, 48, 27, 32) for frame in frames])


def regions(frames):
    """Three by four to a frame. Medians, since noise differs between versions of Blender."""
    return np.median(frames.reshape(len(frames), 3, 9, 4, 12, 3), axis=(2, 4))


def assert_as_saved(scene, name, number):
    folder = SAVED / f"format-{number}"
    for frame, saved in zip(FRAMES, json.loads((folder / f"{name}.json").read_text()), strict=True):
        scene.frame_set(frame)
        state = dataclasses.asdict(weather_cycle.state(scene))
        state = json.loads(json.dumps(state, default=datetime.isoformat))
        for field, value in saved.items():
            exact = isinstance(value, str | list) or value is None
            assert state[field] == (value if exact else pytest.approx(value, abs=1e-6)), field
    # Rebuilt, it has today's clouds: the picture of the same shot set up afresh, lit as before.
    frames = shoot(scene)
    assert_alike(frames, np.load(SAVED / f"today/{name}.npy"))
    assert stops_between(brightness(frames), brightness(np.load(folder / f"{name}.npy"))) < 0.5


def assert_alike(frames, saved):
    stops = abs(np.log2(regions(frames) / regions(saved.astype(float))))
    assert stops.mean() < 0.05
    assert stops.max() < 0.35


def users_work(scene):
    keys = [c for c in all_curves(scene) if c.data_path.startswith("weather_cycle.")]
    return {
        "keys": [(c.data_path, [key.co[:] for key in c.keyframe_points]) for c in keys],
        "blocks": sorted((b.id_type, b.name) for b in bpy.data.user_map() if not identity(b)),
    }


@pytest.mark.parametrize("number", FORMATS)
@pytest.mark.parametrize("name", ["live", "stylised", "records"])
def test_a_live_shot_opens_whole_and_up_to_date(unpacked, name, number, capsys):
    weather_cycle.unregister()
    scene = open_file(unpacked(name, number))
    before = users_work(scene)
    weather_cycle.register()  # which finds the file open

    assert users_work(scene) == before
    assert scene.weather_cycle.format_version == FORMAT_VERSION
    assert (warnings(scene), twins(), orphans()) == ([], [], [])
    assert all(is_current(each) for each in ours() if each.id_type in ("NODETREE", "LIGHT"))
    assert_as_saved(scene, name, number)
    if name == "live":
        assert_keeps_its_details(scene)
    if number < FORMAT_VERSION:
        assert "brought up to date" in capsys.readouterr().err
        assert "brought up to date" in news[scene.session_uid][0]
    ops.remove()
    assert not scene.objects["Sun"].hide_render
    assert scene.world.name == "My World"
    kept = {each.id_type for each in ours()} - {"NODETREE", "IMAGE"}
    assert kept == (set() if name == "records" else {"OBJECT", "MESH"})  # what ponds and lava need
    assert not orphans()


def assert_keeps_its_details(scene):
    controls, data = scene.weather_cycle, bpy.data
    assert (controls.light_mode, len(controls.strikes)) == ("HOLD", 1)
    assert [(cue.trigger, cue.preset) for cue in controls.cues] == [
        ("FRAME", ""),
        ("ZONE", "drizzle"),
    ]
    assert {"My Glow", "My Sum"} <= {node.label for node in scene.world.node_tree.nodes}
    assert data.images["My Mask"] in {
        getattr(n, "image", 0) for n in data.materials["Hut"].node_tree.nodes
    }
    assert read_inputs(data.objects["Reed"].modifiers[0])["Flexibility"] == 2
    assert [strip.volume for strip in scene.sequence_editor.strips] == [0.5]
    (curve,) = action_curves(data.materials["Hut"].node_tree.animation_data)
    assert data.materials["Hut"].node_tree.path_resolve(curve.data_path[:-14]).name == "Roughness"

    scene.frame_set(7)
    set_controls(scene, viewport_density=1, rain_gain=20)  # so that no faint drops merge
    data.objects["Roof"].location.x = 3
    ops.refresh()
    assert drops_under(scene, 3, 4) < 0.1 * drops_under(scene, -2.5, 4)


@pytest.mark.parametrize("number", FORMATS)
def test_a_baked_shot_stays_as_it_is_until_unbake(unpacked, number, tmp_path):
    def everything():
        trees = [*bpy.data.node_groups, *(each.node_tree for each in bpy.data.materials)]
        return census(), [graph_of(tree) for tree in trees]

    weather_cycle.unregister()
    scene = open_file(unpacked("baked", number))
    before, approved = everything(), shoot(scene, [7])
    assert_alike(approved, np.load(SAVED / f"format-{number}/baked.npy")[1:2])
    weather_cycle.register()
    scene = open_file(unpacked("baked", number))
    assert not bake_is_stale(scene)
    set_controls(scene, quality="DRAFT", style="STYLISED", surface_style="TOON")
    assert (ops.setup(), ops.refresh()) == ({"FINISHED"},) * 2
    scene = reopen(tmp_path / "again.blend")
    assert everything() == before
    np.testing.assert_array_equal(shoot(scene, [7]), approved)

    line = ["--out", str(tmp_path), "--only", "7", "--format", "exr", "--frames-only"]
    assert run(["render", str(tmp_path / "again.blend"), *line]) == 0
    np.testing.assert_allclose(pixels(tmp_path / "frames/0007.exr")[::-1], approved[0], rtol=1e-3)

    scene = open_file(unpacked("baked", number))
    ops.unbake()
    assert (warnings(scene), twins(), orphans()) == ([], [], [])
    assert all(is_current(each) for each in ours() if each.id_type == "NODETREE")
    assert_as_saved(scene, "baked", number)


def test_a_live_scene_beside_an_old_bake_leaves_its_pixels_alone(unpacked):
    baked = open_file(unpacked("baked"))
    approved = shoot(baked, [7])
    copy = bpy.context.window.scene = baked.copy()
    ops.unbake()
    set_controls(copy, quality="DRAFT", surface_style="TOON")
    add_roof().location.x = 30
    rain_on(copy)
    assert is_current(copy.objects["WC Sun.001"])
    bpy.context.window.scene = baked
    # The shelter image has grown to take the copy's map, and Cycles rounds its filter anew.
    np.testing.assert_allclose(shoot(baked, [7]), approved, atol=0.5 / 255)


def test_a_material_from_an_old_file_takes_this_scene_s_shelter(unpacked, rigged):
    bpy.ops.mesh.primitive_plane_add(size=30)
    bpy.context.object.data.materials.append(append(unpacked("records"), "materials", "Ground"))
    add_roof().location = (6, 0, 3)
    set_controls(rigged, weather=1, wind=0, wetness_mode="MANUAL")

    def darkening(x, y):
        aim(rigged, pitch=-90, lens=100, at=(x, y, 2))
        rigged.weather_cycle.wetness = 0
        dry = brightness(render(rigged, 8))
        rigged.weather_cycle.wetness = 0.45
        return stops_between(brightness(render(rigged, 8)), dry)

    assert darkening(6, 0) < 0.1 < 0.7 < darkening(0, 4)  # the other file's roof was at 0, 4
    assert (twins(), orphans()) == ([], [])


def test_edits_inside_the_old_sky_and_groups_are_kept(unpacked, tmp_path):
    weather_cycle.unregister()
    scene = open_file(unpacked("records"))
    next(n for n in scene.world.node_tree.nodes if n.type == "BACKGROUND").inputs[
        1
    ].default_value = 3
    next(n for n in bpy.data.node_groups["WC Haze"].nodes if n.type == "MATH").mute = True
    bpy.data.objects["WC Rain"].visible_glossy = True
    save(tmp_path / "edited.blend")
    weather_cycle.register()
    scene = open_file(tmp_path / "edited.blend")
    assert "'WC Sky (edited)'" in " ".join(news[scene.session_uid])
    assert "'WC Haze (edited)'" in " ".join(news[scene.session_uid])
    scene = reopen(tmp_path / "edited.blend")
    strengths = [
        n.inputs[1].default_value
        for n in bpy.data.worlds["WC Sky (edited)"].node_tree.nodes
        if n.type == "BACKGROUND"
    ]
    assert 3 in strengths
    groups = {getattr(n, "node_tree", None) for n in bpy.data.materials["Hut"].node_tree.nodes}
    assert bpy.data.node_groups["WC Haze (edited)"] in groups
    assert bpy.data.objects["WC Rain"].visible_glossy


@pytest.mark.parametrize("number", FORMATS)
def test_a_saved_preset_and_job_folder_still_serve(unpacked, number, tmp_path, scene):
    folder = SAVED / f"format-{number}"
    scene.frame_end = 12
    ops.apply_preset(name=str(folder / "preset.toml"))
    scene.frame_set(7)
    controls = scene.weather_cycle
    assert (controls.light_mode, controls.seed, controls.weather) == ("HOLD", 3, pytest.approx(1.7))

    # With frames that this release draws alike, the job goes on and keeps them.
    line = ["render", str(unpacked("records", number)), "--frames=3", "--samples=4", "--out"]
    assert run([*line, str(tmp_path / "alike"), "--only=1,2"]) == 0
    job = shutil.copytree(folder / "job", tmp_path / "job")
    shutil.copytree(tmp_path / "alike/frames", job / "frames", dirs_exist_ok=True)
    kept = (job / "frames/0001.png").stat().st_mtime_ns
    assert run([*line, str(job)]) == 0
    assert (job / "frames/0001.png").stat().st_mtime_ns == kept
    assert video_shape(job / "timelapse.mp4")[2] == 3


def test_frames_that_another_release_drew_differently_are_not_mixed(unpacked, tmp_path, capsys):
    job = shutil.copytree(SAVED / "format-1/job", tmp_path / "job")
    line = ["render", str(unpacked("records")), "--out", str(job), "--frames=3", "--samples=4"]
    assert run(line) == 2
    assert "another release" in capsys.readouterr().err
    assert not (job / "frames/0003.png").exists()
    saved = SAVED / "format-1/job/frames/0002.png"
    assert (job / "frames/0002.png").read_bytes() == saved.read_bytes()


def test_what_files_store_by_number_or_by_place_never_moves(scene):
    pinned = json.loads((SAVED / "layout.json").read_text())
    assert list(CHANNELS[: len(pinned["channels"])]) == pinned["channels"]
    assert {name: list(slot[:3]) for name, slot in SLOTS.items()} == pinned["slots"]
    assert {slot[:2] for slot in SLOTS.values()}.isdisjoint(
        tuple(s[:2]) for s in pinned["retired"].values()
    )
    owners = {
        "scene": scene.weather_cycle,
        "cue": scene.weather_cycle.cues.add(),
        "material": bpy.data.materials.new("").weather_cycle,
        "object": bpy.data.objects.new("", None).weather_cycle,
    }
    menus = {
        f"{owner}.{each.identifier}": {item.identifier: item.value for item in each.enum_items}
        for owner, group in owners.items()
        for each in group.bl_rna.properties
        if each.type == "ENUM" and each.enum_items
    }
    assert menus == pinned["menus"]
    # These are stored only once the user has set them.
    for name, default in pinned["defaults"].items():
        owner, _, setting = name.partition(".")
        assert getattr(owners[owner], setting) == default, name


def test_every_control_is_stored_and_remove_forgets_those_never_chosen(rigged):
    controls = rigged.weather_cycle
    ops.add_cue()
    set_controls(rigged, seed=0, start_frame=5)
    ops.refresh()
    assert all(map(controls.is_property_set, CONTROLS))
    assert controls.cues[0].is_property_set("seconds")
    ops.remove()
    assert set(filter(controls.is_property_set, CONTROLS)) == {"quality", "seed", "start_frame"}
