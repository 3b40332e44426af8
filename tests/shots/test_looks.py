"""A camera that owns a look gives its approved picture, however it comes to be active."""

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.batch import save, small_shot
from tests.support.studio import brightness, render, set_controls
from weather_cycle.batch.cli import run
from weather_cycle.core.channels import CHANNELS
from weather_cycle.rig.blender.scratch import STEPPING, hushed
from weather_cycle.rig.timeline.cache import keyed_timeline

ops = bpy.ops.weather_cycle
LOOKS = {
    "Dawn": {"hour": 7.5, "weather": 0.3, "seed": 4, "north": 60, "sun_tint": (1, 0.5, 0.5)},
    "Storm": {"time_mode": "CYCLE", "cycle": 0.3, "weather": 1.9, "seed": 9, "north": 200},
}
EXPOSURES = {"Dawn": 0.5, "Storm": -1.0}


def look_through(scene, name):
    scene.camera = scene.objects[name]
    scene.view_layers[0].update()


def channels(scene):
    shown = scene.evaluated_get(scene.view_layers[0].depsgraph)
    return [*np.ravel([shown[name][:] for name in CHANNELS]), shown.view_settings.exposure]


def cut(scene, **frames):
    for name, frame in frames.items():
        scene.timeline_markers.new(name, frame=frame).camera = scene.objects[name]


@pytest.fixture
def job(rigged):
    """The first camera has the scene's look."""
    scene = small_shot(rigged, frames=9)
    plain, scene.camera.name = scene.camera, "Plain"
    for name, look in LOOKS.items():
        look_through(scene, "Plain")
        camera = plain.copy()
        camera.name = name
        scene.collection.objects.link(camera)
        scene.camera = camera
        ops.own_look()
        set_controls(scene, **look)
        scene.view_settings.exposure = EXPOSURES[name]
    return scene


def approved(scene, **frames):
    found = {}
    for name, frame in frames.items():
        look_through(scene, name)
        scene.frame_set(frame)
        found[frame] = pytest.approx(channels(scene), rel=1e-5, abs=1e-6)
    return found


def test_the_sliders_follow_the_camera_and_edit_only_its_look(job):
    controls = job.weather_cycle
    look_through(job, "Dawn")
    assert (controls.hour, controls.time_mode, controls.seed) == (7.5, "CLOCK", 4)
    assert job.view_settings.exposure == 0.5
    job.camera = job.objects["Storm"]
    controls.north = 210  # before any handler has run
    assert (controls.north, controls.time_mode) == (210, "CYCLE")
    assert weather_cycle.state(job).rain == pytest.approx(0.9)
    look_through(job, "Dawn")
    assert controls.north == 60
    ops.own_look(enable=False)
    assert (controls.hour, controls.north, job.view_settings.exposure) == (15.5, 0, 0)
    look_through(job, "Storm")
    assert controls.north == 210


def test_cuts_give_the_approved_looks_live_baked_and_without_the_add_on(job, tmp_path):
    wanted = approved(job, Storm=2, Plain=5, Dawn=8)
    cut(job, Storm=1, Plain=4, Dawn=7)

    def shown(scene):
        return {frame: scene.frame_set(frame) or channels(scene) for frame in wanted}

    assert shown(job) == wanted
    (rain,) = keyed_timeline(job).columns(np.arange(1.0, 10), "rain")
    assert rain == pytest.approx([0.9] * 3 + [0] * 6)
    path = save(tmp_path / "job.blend")
    ops.bake()
    assert shown(job) == wanted
    ops.unbake()
    assert shown(job) == wanted
    with hushed((*STEPPING, "load_")):
        bpy.ops.wm.open_mainfile(filepath=str(path))
        assert shown(bpy.context.scene) == wanted


def test_placed_weather_stays_in_its_shot(job):
    look_through(job, "Plain")
    before = render(job, 16, samples=2)
    look_through(job, "Dawn")
    bare = render(job, 16, samples=2)
    ops.add_clearing(cloud=1)
    ops.add_storm_cell(with_track=False)
    ops.add_cloud()
    assert weather_cycle.state(job).has_cells
    assert abs(render(job, 16, samples=2) - bare).mean() > 0.02 * brightness(bare)
    look_through(job, "Plain")
    assert not weather_cycle.state(job).has_cells
    assert render(job, 16, samples=2) == pytest.approx(before, abs=1e-4)


def test_one_command_renders_every_camera_of_a_chosen_scene(job, tmp_path):
    def pixels(path):
        return np.array(bpy.data.images.load(str(path)).pixels)

    for name in ("Dawn", "Plain", "Storm"):
        look_through(job, name)
        job.render.filepath = str(tmp_path / f"{name}.png")
        bpy.ops.render.render(write_still=True)
    job.name, bpy.context.window.scene = "Job", bpy.data.scenes.new("Empty")
    path, out = str(save(tmp_path / "job.blend")), tmp_path / "out"
    assert run(["stills", path, "--scene", "Jbo", "--out", str(out)]) == 2
    assert run(["stills", path, "--scene", "Job", "--out", str(out)]) == 0
    for still, name in zip(sorted(out.iterdir()), ("Dawn", "Plain", "Storm"), strict=True):
        assert pixels(still) == pytest.approx(pixels(tmp_path / f"{name}.png"), abs=1.5 / 255)
    options = ["--scene=Job", "--camera=Dawn", "--only=1", "--frames-only", f"--out={tmp_path}/one"]
    assert run(["render", path, *options]) == 0
    dawn = pixels(tmp_path / "Dawn.png")
    assert pixels(tmp_path / "one/frames/0001.png") == pytest.approx(dawn, abs=1.5 / 255)


def test_a_cue_cuts_to_a_saved_look_with_its_seed_and_north(rigged, tmp_path):
    def sky():
        names = ("wc_sun_turn", "wc_cloud_drift", "wc_cloud_swell")
        return np.ravel([rigged[name][:] for name in names]).tolist()

    set_controls(rigged, north=60, seed=7, hour=10, weather=0.5)
    wanted = sky()
    ops.save_preset(filepath=str(tmp_path / "look.toml"), with_place=True)
    set_controls(rigged, north=0, seed=0, hour=15, weather=0.2, wind=1)
    rigged.frame_set(40)
    ops.add_cue(preset=str(tmp_path / "look.toml"))
    controls = rigged.weather_cycle
    controls.cues[0].seconds = 0
    assert sky() == pytest.approx(wanted, abs=1e-4)
    assert (controls.cued_hour, controls.cued_weather) == pytest.approx((10, 0.5), abs=1e-3)
    controls.cued_weather = 0.8
    assert weather_cycle.state(rigged).cloud_cover == pytest.approx(0.8)
    assert controls.weather == pytest.approx(0.2)


def test_taking_over_by_hand_starts_from_what_is_on_screen(rigged):
    controls = rigged.weather_cycle
    set_controls(rigged, hour=9.25, weather=1.6, wind=0.5, fog=0.3)
    steady = [name for name in CHANNELS if name != "wc_moon_light"]  # its lit limb may turn

    def screen():
        return np.ravel([rigged[name][:] for name in steady]).tolist()

    before = pytest.approx(screen(), rel=2e-3, abs=1e-3)
    switches = ("sun", "moon", "moon_phase", "cloud_type", "high_cloud", "season")
    modes = [("weather_mode", "DETAILED"), ("weather_mode", "SIMPLE"), ("time_mode", "CYCLE")]
    for name, value in [*modes, *((f"{each}_manual", True) for each in switches)]:
        setattr(controls, name, value)
        assert screen() == before, name
    controls.sun_manual, controls.sun_elevation = False, 5
    controls.sun_manual = True
    assert weather_cycle.state(rigged).sun_elevation == 5
