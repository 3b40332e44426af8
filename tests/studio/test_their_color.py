"""Working spaces, other OpenColorIO configs, and what a video says of itself."""

import json
import shutil
import wave

import bpy
import numpy as np
import pytest

from tests.support.batch import ROOT, cli_command, pixels, save, small_shot, spawn
from tests.support.production import add_hdri, link_set, write_library
from tests.support.shots import sun_at
from tests.support.studio import add_card, render, set_controls
from weather_cycle.batch.cli import run
from weather_cycle.nodes.camera.luts import as_pixels, as_squares
from weather_cycle.rig.timeline.keys import set_keys

# ITU-R BT.2087, and the Academy's own, with Bradford's adaptation.
FROM_REC709 = {
    "Linear Rec.2020": [
        (0.6274, 0.3293, 0.0433),
        (0.0691, 0.9195, 0.0114),
        (0.0164, 0.088, 0.8956),
    ],
    "ACEScg": [(0.6131, 0.3395, 0.0474), (0.0702, 0.9164, 0.0135), (0.0206, 0.1096, 0.8698)],
}
ACES = {"OCIO": "ocio://studio-config-latest"}
needs_ffprobe = pytest.mark.skipif(not shutil.which("ffprobe"), reason="needs ffprobe")


def work_in(space):
    bpy.ops.wm.set_working_color_space(working_space=space, convert_colors=False)


def probed(path, section):
    command = ("ffprobe", "-v", "error", "-of", "json", "-select_streams", "v", f"-show_{section}")
    return json.loads(spawn(*command, path).stdout)[section]


@pytest.mark.parametrize(("space", "elevation"), [("ACEScg", 50), ("Linear Rec.2020", 3)])
def test_sky_haze_and_sunlight_are_the_same_light_in_any_space(rigged, space, elevation):
    add_card(size=4000)
    set_controls(rigged, **sun_at(elevation, 40), weather=0.2, fog=0.4)
    expected = render(rigged, 8, samples=8) @ np.array(FROM_REC709[space]).T
    work_in(space)
    assert render(rigged, 8, samples=8) == pytest.approx(expected, rel=0.04)


def test_a_file_renders_the_same_under_the_aces_config_and_makes_a_video(rigged, tmp_path):
    set_controls(small_shot(rigged, frames=1), weather=0.6, sound=False)
    shot, options = save(tmp_path / "shot.blend"), ("--format", "exr")
    assert run(["render", str(shot), "--out", str(tmp_path / "own"), *options]) == 0
    spawn(*cli_command("render", shot, "--out", tmp_path / "aces", *options), cwd=ROOT, env=ACES)
    own, aces = (pixels(tmp_path / name / "frames/0001.exr") for name in ("own", "aces"))
    assert aces == pytest.approx(own, rel=0.02, abs=0.002)
    assert (tmp_path / "aces/timelapse.mp4").stat().st_size


@needs_ffprobe
def test_an_hdr_display_gives_an_hdr_video(rigged, tmp_path):
    small_shot(rigged, frames=1).display_settings.display_device = "Rec.2100-PQ"
    rigged.view_settings.view_transform = "ACES 2.0 - HDR 1000 nits"
    assert (
        run(["render", str(save(tmp_path / "a.blend")), f"--out={tmp_path}", "--format=exr"]) == 0
    )
    [stream] = probed(tmp_path / "timelapse.mp4", "streams")
    assert (stream["color_transfer"], stream["pix_fmt"]) == ("smpte2084", "yuv420p10le")


@needs_ffprobe
def test_prores_has_its_colours_its_pixel_aspect_and_the_scene_s_own_sound(rigged, tmp_path):
    small_shot(rigged, frames=12).render.pixel_aspect_x = 2
    with wave.open(str(tmp_path / "tone.wav"), "wb") as file:
        file.setparams((1, 2, 48_000, 0, "NONE", ""))
        file.writeframes((np.sin(np.arange(48_000) / 10) * 9000).astype(np.int16).tobytes())
    rigged.sequence_editor_create().strips.new_sound("Tone", str(tmp_path / "tone.wav"), 1, 11)
    options = ("--codec=prores", "--set=sound=off", "--only=1,2,11,12", f"--out={tmp_path}")
    assert run(["render", str(save(tmp_path / "a.blend")), *options]) == 0
    movie = tmp_path / "timelapse.mov"
    assert probed(movie, "streams")[0]["sample_aspect_ratio"] == "2:1"
    frames = movie.read_bytes().split(b"icpf")[1:]
    assert {tuple(each[14:17]) for each in frames} == {
        (1, 1, 1)
    }  # Rec.709 in all three; 2 is unknown
    spawn("ffmpeg", "-i", movie, "-ac", "1", "-f", "s16le", tmp_path / "heard")
    silent, sounding = abs(np.fromfile(tmp_path / "heard", np.int16)[:8000]).reshape(2, -1)
    assert silent[:3800].max() < 50 < 3000 < sounding.mean()


def test_half_floats_can_aim_at_the_largest_lut():
    steps = np.linspace(0, 1, 65)
    table = as_squares(as_pixels(np.stack(np.meshgrid(*[steps] * 3, indexing="ij")[::-1], -1)))
    places = (np.arange(max(table.shape)) + 0.5) / max(table.shape)
    assert abs(places.astype(np.float16) - places).max() * max(table.shape) < 0.2  # of a texel
    assert abs(np.diff(table[1:-1, :67], axis=1)).max() < 1 / 63


def test_a_studio_s_scene_goes_through_a_storm_a_bake_and_a_batch(scene, tmp_path):
    """A linked set, two view layers, its own HDRI and ACEScg."""
    library = write_library(tmp_path / "library.blend")
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    work_in("ACEScg")
    add_hdri(scene, sun=None)
    link_set(scene, library)
    scene.collection.children.link(roofs := bpy.data.collections.new("Roofs"))
    roofs.objects.link(roof := add_card(size=3.4, at=(-2, 0, 3)))
    scene.collection.objects.unlink(roof)
    scene.view_layers.new("Roofs")
    scene.view_layers[0].layer_collection.children["Roofs"].exclude = True
    bpy.ops.object.camera_add(location=(0, 0, 2))
    scene.camera, scene.frame_end, scene.render.engine = bpy.context.object, 3, "CYCLES"
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 8
    scene.cycles.use_denoising = False
    set_controls(scene, keep_world=True, lag=0, wind=0, lightning_rate=0, time_rate=86_400)
    bpy.ops.weather_cycle.setup()
    set_keys(scene, "weather", [(1, 0.0), (2, 1.8)])
    bpy.ops.weather_cycle.bake()
    options = ("--resolution=32x8", "--samples=16", "--format=exr", f"--out={tmp_path}")
    assert run(["render", str(save(tmp_path / "shot.blend")), *options]) == 0
    dry, wet = (pixels(tmp_path / f"frames/000{n}.exr")[3:5].mean(axis=0) for n in (1, 3))
    assert wet[7:9] == pytest.approx(dry[7:9], rel=0.15)
    assert (wet[22:30] < 0.8 * dry[22:30]).all()
    assert (wet[:, 0] > 1.5 * wet[:, 2]).all()
