"""What the grade, the LUTs, the glare and the drops do to a picture."""

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.camera import HEIGHT, WIDTH, own_compositor, ramps, read, shoot, show, write_cube
from tests.support.shots import sun_at
from tests.support.studio import add_card, aim, set_controls
from weather_cycle.core.camera.lens import LENS_CHANNELS
from weather_cycle.rig.timeline.keys import set_keys

GREY = (0.1, 0.1, 0.1, 1)
PLAIN = {"camera_effects": True, "grade": 0, "glare": 0, "lens_drops": 0, "weather": 0, "lag": 0}
RAIN = {"lens_drops": 1, "lens_drop_size": 2, "weather": 1.7, "wind": 0.6, "wind_direction": 0}


@pytest.fixture
def plate(rigged):
    show(rigged, ramps())
    set_controls(rigged, **PLAIN, **sun_at(50, 180))
    return rigged


def wet(scene, frame):
    return abs(shoot(scene, frame) - ramps()).max(axis=2) > 0.01


def trace(scene, engine="CYCLES"):
    scene.render.engine, scene.render.compositor_device = engine, "CPU"
    scene.render.resolution_x, scene.render.resolution_y = 48, 28
    scene.cycles.samples, scene.cycles.use_denoising = 4, False
    scene.eevee.taa_render_samples = 1


def test_with_every_amount_at_zero_the_picture_is_untouched(plate):
    assert np.allclose(shoot(plate), ramps(), atol=1e-5)


def test_the_grade_follows_time_and_weather(plate):
    show(plate, GREY)

    def warmth(**controls):
        set_controls(plate, **controls)
        red, _, blue, _ = shoot(plate)[0, 0]
        return red / blue

    noon = warmth(grade=1)
    assert noon == pytest.approx(1, abs=0.06)
    assert warmth(weather=1.5) < 0.95
    assert warmth(weather=0, sun_elevation=-20) < 0.95
    assert 1.15 < warmth(sun_elevation=3) < warmth(grade=2)


@pytest.mark.parametrize("view", ["Standard", "AgX"])
def test_a_lut_acts_on_the_colours_that_are_shown(plate, tmp_path, view):
    plate.weather_cycle.lut_file = write_cube(tmp_path / "a.cube", lambda r, g, b: (g, b, r * 0.8))
    plate.view_settings.view_transform, plate.view_settings.exposure = view, 0.5
    graded = shoot(plate, file_format="PNG")[..., :3]
    plate.weather_cycle.lut_strength = 0
    plain = shoot(plate, file_format="PNG")[..., :3]
    assert abs(graded - plain[..., [1, 2, 0]] * (1, 1, 0.8)).max() < 3 / 255


@pytest.mark.parametrize("view", ["Standard", "AgX", "Khronos PBR Neutral"])
def test_an_exr_keeps_its_highlights_through_a_lut(plate, tmp_path, view):
    lights = np.array([(0.2, 0.3, 0.1, 1), (8, 6, 3, 1), (30, 3, 1, 1), (5000, 5000, 4000, 1)])
    show(plate, np.tile(lights, (4, 1, 1)))
    plate.view_settings.view_transform = view
    plate.weather_cycle.lut_file = write_cube(tmp_path / "same.cube", lambda *rgb: rgb)
    assert shoot(plate)[2] == pytest.approx(lights, rel=0.01)
    plate.weather_cycle.lut_file = write_cube(tmp_path / "grey.cube", lambda r, g, b: (g, g, g))
    red, green, blue, _ = shoot(plate)[2, 3]
    assert green > 2500
    assert (red, blue) == pytest.approx((green, green), rel=0.15)


def test_luts_blend_by_mood(plate, tmp_path):
    plate.view_settings.view_transform = "Standard"
    set_controls(
        plate,
        lut_file=write_cube(tmp_path / "a.cube", lambda *_: (1, 0, 0)),
        lut_night_file=write_cube(tmp_path / "b.cube", lambda *_: (0, 0, 1), side=2),
    )
    for elevation, expected in ((50, (1, 0, 0)), (-6.5, (0.5, 0, 0.5)), (-20, (0, 0, 1))):
        plate.weather_cycle.sun_elevation = elevation
        assert shoot(plate, file_format="PNG")[9, 9, :3] == pytest.approx(expected, abs=0.01)


def test_highlights_glow_and_more_so_in_a_flash(plate):
    bolt = np.zeros((HEIGHT, WIDTH, 4)) + (0, 0, 0, 1)
    bolt[:, 48, :3] = 40
    show(plate, bolt)
    plate.weather_cycle.glare = 1
    near, far = shoot(plate)[27, [52, 90], 1]
    assert near > 0.1 > 10 * far
    plate.weather_cycle.strikes.add().frame = 5
    assert shoot(plate, 5)[27, 52, 1] > 1.5 * near


def test_the_sun_glares_only_while_it_is_seen(rigged):
    trace(rigged)
    aim(rigged, azimuth=-1.5, pitch=30, lens=200).data.shift_y = 0.1
    set_controls(rigged, **PLAIN, **sun_at(30, 0), adaptation=0, sky_gain=0.5)  # or the sky glows
    plain = shoot(rigged)[..., 1]
    rigged.weather_cycle.glare = 1
    added = shoot(rigged)[..., 1] - plain
    sun = np.argwhere(plain > plain.max() / 2).mean(axis=0)
    assert np.argwhere(added > added.max() / 2).mean(axis=0) == pytest.approx(sun, abs=1)
    assert added[:, :3].mean() > 0.003  # farther than highlights glow
    add_card(size=2, at=(0, 17.3, 11.7), tilt=120)
    hidden = shoot(rigged)[..., 1]
    rigged.weather_cycle.glare = 0
    assert (hidden - shoot(rigged)[..., 1]).mean() < 0.02 * added.mean()


def test_drops_need_rain_that_the_open_lens_faces(plate):
    set_controls(plate, **RAIN)
    facing = wet(plate, 30).mean()
    assert facing > 0.03
    for change in ({"wind_direction": 180}, {"temperature": -10}, {"weather": 1}):
        set_controls(plate, **RAIN | {"temperature": 15} | change)
        assert not wet(plate, 30).any()
    set_controls(plate, **RAIN | {"lens_drops": 0.1})
    assert wet(plate, 30).mean() < facing / 2
    add_card(size=20, at=(0, 0, 3))
    bpy.ops.weather_cycle.setup()
    set_controls(plate, **RAIN)
    assert not wet(plate, 30).any()


def test_between_drops_the_picture_stays_sharp(plate):
    grain = ramps(321, 215)
    grain[..., 2] = np.random.default_rng(1).random((215, 321))
    show(plate, grain)
    set_controls(plate, **RAIN)
    assert 0.5 < (abs(shoot(plate, 30) - grain).max(axis=2) < 0.005).mean() < 0.95


def test_drops_land_stay_and_dry_as_the_camera_turns(plate):
    set_controls(plate, **RAIN)
    for frame, azimuth in ((20, 180), (21, 0), (100, 0), (101, 180)):
        aim(plate, azimuth).keyframe_insert("rotation_euler", frame=frame)
    bpy.ops.weather_cycle.setup()
    before, early, full, after, drying, dry = (wet(plate, f) for f in (20, 45, 108, 109, 220, 300))
    assert not before.any()
    assert 0 < early.mean() < full.mean()
    assert (full & after).sum() > 0.9 * full.sum()
    assert 0 < drying.mean() < full.mean() / 2
    assert not dry.any()


def test_heavy_drops_run_down(plate):
    set_controls(plate, **RAIN | {"lens_drops": 10, "lens_drop_size": 1})
    tree = plate.compositing_node_group
    runners = bpy.data.node_groups["WC Running Lens Drops"]
    node, place = map(tree.nodes.new, ("CompositorNodeGroup", "CompositorNodeImageCoordinates"))
    node.node_tree = runners
    node.inputs["Spacing"].default_value = 0.4
    tree.links.new(next(n for n in tree.nodes if n.type == "IMAGE").outputs[0], place.inputs[0])
    tree.links.new(place.outputs["Uniform"], node.inputs[0])
    tree.links.new(
        node.outputs[0], next(n for n in tree.nodes if n.type == "GROUP_OUTPUT").inputs[0]
    )
    lowest = [(shoot(plate, f)[..., 0] > 0.8).T * np.arange(HEIGHT) for f in range(1, 60, 8)]
    steps = np.diff(np.max(lowest, axis=2), axis=0)[np.max(lowest, axis=2)[:-1] > 0]
    assert np.median(steps[steps != 0]) > 0


def test_alpha_is_kept_and_nothing_spills_past_it(plate, tmp_path):
    cut_out = ramps(215, 321) * (60, 60, 60, 1)  # large enough for the drops to be scaled down
    cut_out[:, :100] = 0
    cut_out[:, 100:120] *= 0.5
    show(plate, cut_out)
    lifted = write_cube(tmp_path / "a.cube", lambda r, g, b: (0.2 + r / 2, g, b))
    set_controls(plate, **RAIN, grade=1, glare=1, lut_file=lifted)
    result = shoot(plate)
    assert np.array_equal(result[..., 3], cut_out[..., 3])
    assert not result[:, :100].any()
    assert np.isfinite(result).all()


def test_animation_frames_equal_stills(rigged, tmp_path):
    """Blender evaluates a render's compositor before any handler hears of the frame."""
    trace(rigged)
    rigged.cycles.samples = 2
    set_controls(rigged, **RAIN, **sun_at(20, 0), camera_effects=True, lag=0, drop_count=1)
    set_keys(rigged, "weather", [(10, 1.9), (12, 0)])
    set_keys(rigged, "grade", [(10, 0), (16, 2)])
    set_keys(rigged, "sun_elevation", [(12, 20), (16, 8)])
    first = rigged.camera
    rigged.camera = None
    rigged.timeline_markers.new("a", frame=1).camera = first
    rigged.timeline_markers.new("b", frame=14).camera = aim(rigged, 1, 14, lens=200)
    rigged.camera.keyframe_insert("rotation_euler", frame=14)
    aim(rigged, -2, 8, lens=200).keyframe_insert("rotation_euler", frame=16)
    rigged.frame_end = 16
    bpy.ops.weather_cycle.setup()
    stills = {frame: shoot(rigged, frame) for frame in (16, 14, 12, 10)}
    rigged.frame_set(1)
    rigged.frame_step, rigged.render.filepath = 2, f"{tmp_path}/"
    bpy.ops.render.render(animation=True, frame_start=10, frame_end=16)
    for frame, still in stills.items():
        assert np.allclose(read(tmp_path / f"{frame:04}.exr"), still, atol=1e-4), frame


def test_keyed_channels_need_no_add_on(plate, tmp_path):
    lut = write_cube(tmp_path / "a.cube", lambda r, g, b: (b, g, r))
    set_controls(plate, **RAIN, grade=1, glare=1, lut_file=lut)
    expected, values = shoot(plate, 40), {name: plate[name][:] for name in LENS_CHANNELS}
    for image in bpy.data.images:
        if image.name.startswith("Plate"):
            image.pack()
    plate.frame_set(1)
    weather_cycle.unregister()
    for name, value in values.items():
        plate[name][:] = value
        plate.keyframe_insert(f'["{name}"]', frame=40)
        plate[name][:] = [0.0] * 4
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    (tmp_path / "a.cube").unlink()
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"), use_scripts=False)
    assert np.allclose(shoot(bpy.context.scene, 40), expected, atol=1e-3)


@pytest.mark.parametrize("engine", ["CYCLES", "BLENDER_EEVEE"])
def test_it_comes_after_the_user_s_nodes_in_both_engines(rigged, tmp_path, engine):
    trace(rigged, engine)
    rigged.view_settings.view_transform = "Standard"
    rigged.world = bpy.data.worlds.new("Quick to compile")
    rigged.world.node_tree.nodes["Background"].inputs[0].default_value = (1, 0, 0, 1)
    bpy.data.collections["Weather Cycle"].hide_render = True
    tree = own_compositor(rigged)
    source, output = tree.nodes
    invert = tree.nodes.new("CompositorNodeInvert")
    tree.links.new(source.outputs[0], invert.inputs["Color"])
    tree.links.new(invert.outputs[0], output.inputs[0])
    lut = write_cube(tmp_path / "a.cube", lambda r, g, b: (g, 0, r))
    set_controls(rigged, **PLAIN, lut_file=lut)
    assert shoot(rigged)[9, 9] == pytest.approx((1, 0, 0, 1), abs=0.01)
