import aud
import bpy
import numpy as np
import pytest

from tests.support.batch import TINY, build_yard, pixels, save, spawn_cli, video_shape
from weather_cycle.batch.camera import ensure_camera
from weather_cycle.batch.cli import run
from weather_cycle.batch.edit import edit_scene
from weather_cycle.batch.output import OutputFolder
from weather_cycle.batch.sheet import LABEL_HEIGHT_PX, write_sheet
from weather_cycle.core.files import atomically
from weather_cycle.rig.lifecycle.reconcile import reconcile
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.sound.track import mixer_of
from weather_cycle.rig.timeline.keys import set_keys


@pytest.fixture
def yard(scene, tmp_path):
    build_yard(scene)
    return save(tmp_path / "yard.blend")


def render(path, out, line=""):
    return run(["render", str(path), "--out", str(out), *TINY, *line.split()])


def files(folder):
    found = (path for path in folder.rglob("[!.]*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in found)


def first_video_frame(path):
    width, height, _ = video_shape(path)
    still = path.with_name("first.png")
    with edit_scene(bpy.data.scenes.new("Plain"), (width, height)) as edit:
        edit.sequence_editor.strips.new_movie("Video", str(path), channel=1, frame_start=1)
        edit.render.filepath = str(still)
        bpy.ops.render.render(scene=edit.name, write_still=True)
    return pixels(still)


def test_frames_video_and_sheet_land_in_an_awkward_folder(scene, tmp_path):
    build_yard(scene)
    source = save(tmp_path / "cour d'été #1.blend")
    before = source.read_bytes()
    out = tmp_path / "天気 ## {blend_name} 100%"
    assert render(source, f"/{out}" if out.root == "/" else out, "--frames 3") == 0
    frames = [f"frames/000{frame}.png" for frame in (1, 2, 3)]
    assert files(out) == [*frames, "sheet.png", "timelapse.mp4"]
    assert video_shape(out / "timelapse.mp4") == (32, 18, 3)
    assert pixels(out / frames[1]).mean() > pixels(out / frames[0]).mean()  # day after dawn
    assert pixels(out / "sheet.png").max() > 0.5
    assert source.read_bytes() == before


def test_every_tile_of_the_sheet_has_its_frame_and_a_label(scene, tmp_path):
    scene.render.resolution_x, scene.render.resolution_y = 32, 18
    folder = OutputFolder(tmp_path, ".png")
    folder.create()
    image = bpy.data.images.new("Grey", 32, 18)
    for frame in range(1, 10):
        image.pixels = [frame / 10, frame / 10, frame / 10, 1] * 32 * 18
        image.save(filepath=str(folder.frame(frame)), save_copy=True)
    write_sheet(scene, range(1, 10), folder)
    rows = np.vsplit(pixels(folder.sheet)[::-1], 3)
    cells = [cell for row in rows for cell in np.hsplit(row, 3)]
    assert [np.median(cell) for cell in cells] == pytest.approx(np.arange(1, 10) / 10, abs=0.01)
    assert [cell[-LABEL_HEIGHT_PX:].max() for cell in cells] == pytest.approx([1] * 9, abs=0.05)


def test_an_odd_size_keeps_its_frames_and_crops_the_video(yard, tmp_path):
    assert render(yard, tmp_path, "--frames 1 --resolution 33x19") == 0
    assert pixels(tmp_path / "frames/0001.png").shape == (19, 33, 3)
    assert video_shape(tmp_path / "timelapse.mp4") == (32, 18, 1)


def test_exr_frames_make_the_same_video_and_sheet_as_png(scene, tmp_path):
    build_yard(scene)
    scene.view_settings.exposure = 1
    source = save(tmp_path / "yard.blend")
    png, exr = tmp_path / "png", tmp_path / "exr"
    for out in (png, exr):
        line = f"--preset clear-noon --frames 1 --samples 8 --format {out.name}"
        assert render(source, out, line) == 0
    assert files(exr)[0] == "frames/0001.exr"
    assert abs(pixels(exr / "sheet.png") - pixels(png / "sheet.png")).mean() < 0.02
    frame = pixels(png / "frames/0001.png")
    for out in (png, exr):
        assert abs(first_video_frame(out / "timelapse.mp4") - frame).mean() < 0.04


def test_only_fills_in_the_video_and_spares_other_files(yard, tmp_path):
    out = tmp_path / "out"
    assert render(yard, out, "--only 4") == 0
    (out / "frames/notes.txt").write_text("mine")
    assert render(yard, out, "--only 2") == 0
    assert files(out / "frames") == ["0002.png", "0004.png", "notes.txt"]
    assert video_shape(out / "timelapse.mp4") == (32, 18, 2)


def test_the_video_carries_the_sound_of_its_frames_in_sync_unless_switched_off(scene, tmp_path):
    build_yard(scene)
    scene.frame_step, scene.weather_cycle.weather, scene.weather_cycle.wind = 2, 0, 1
    ensure_camera(scene)
    set_up(scene)
    source = save(tmp_path / "gale.blend")
    for line, shown in (("--frames 4 --only 4,3", [3, 4]), ("", [1, 3, 5]), ("--frames 1", [1])):
        video = tmp_path / str(len(shown)) / "timelapse.mp4"
        assert render(source, video.parent, line) == 0
        assert video_shape(video)[2] == len(shown)
        assert not bpy.data.sounds
        track = aud.Sound(str(video))
        assert track.specs == (48_000, 2)
        first, count = (shown[0] - 1) * 2000, len(shown) * 2000
        expected = mixer_of(bpy.context.scene, shown, {}).render(range(first, first + count))
        assert np.corrcoef(track.data()[:count].T.ravel(), expected.ravel())[0, 1] > 0.9

    assert b"mp4a" in video.read_bytes()
    line = "--frames 1 --set sound=off --set sound_rain_file=unused.wav"
    assert render(source, video.parent, f"{line} --restart") == 0
    assert b"mp4a" not in video.read_bytes()


def test_markers_cut_between_cameras_and_strips_do_not_replace_the_render(scene, tmp_path):
    build_yard(scene)
    for frame, height in ((1, 20), (2, 1)):  # the second is shut inside the hut
        camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
        camera.location.z = height
        scene.collection.objects.link(camera)
        scene.timeline_markers.new("Cut", frame=frame).camera = camera
    strips = scene.sequence_editor_create().strips
    strips.new_effect("Black", "COLOR", channel=1, frame_start=1, length=5)
    assert render(save(tmp_path / "cut.blend"), tmp_path, "--preset clear-noon --frames 2") == 0
    outside, inside = (pixels(tmp_path / f"frames/000{frame}.png").mean() for frame in (1, 2))
    assert inside < 0.1 < 0.4 < outside


def test_a_gltf_renders_with_our_defaults(scene, tmp_path):
    build_yard(scene)
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "yard.glb"))
    assert render(tmp_path / "yard.glb", tmp_path, "--preset golden-hour --frames 1") == 0
    assert bpy.context.scene.view_settings.look == "AgX - Medium High Contrast"
    assert pixels(tmp_path / "frames/0001.png").mean() > 0.1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("empty.blend", b""),
        ("text.blend", b"not a scene"),
        ("cut.gltf", b'{"asset": {"ver'),
        ("hollow.gltf", b'{"asset": {"version": "2.0"}, "nodes": [{"mesh": 7}]}'),
        ("cut.glb", b"glTF\x02"),
    ],
)
def test_a_damaged_scene_is_refused(scene, tmp_path, capfd, name, content):
    (tmp_path / name).write_bytes(content)
    assert render(tmp_path / name, tmp_path / "out") == 2
    message = capfd.readouterr().err
    assert f"cannot read {tmp_path / name}" in message
    assert "Traceback" not in message
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--only 2,6", "runs from 1 to 5"),
        ("--set day=31", "no day 31"),
        ("--set sound_wind_file=gale.wav", "gale.wav"),
        ("--frames 86401", "at most 60 minutes"),
    ],
)
def test_options_that_do_not_fit_the_scene_are_refused(yard, tmp_path, capsys, line, cause):
    assert render(yard, tmp_path / "out", line) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_an_engine_that_shows_no_weather_is_refused(scene, tmp_path, capsys):
    scene.render.engine = "BLENDER_WORKBENCH"
    assert render(save(tmp_path / "flat.blend"), tmp_path / "out") == 2
    assert "--engine cycles" in capsys.readouterr().err


@pytest.mark.parametrize("below", ["", "out"])
def test_an_unwritable_folder_is_refused(yard, capsys, below):
    before = yard.read_bytes()
    assert render(yard, yard / below) == 2
    assert "Cannot write in" in capsys.readouterr().err
    assert yard.read_bytes() == before


def test_a_failed_write_keeps_the_old_file(tmp_path):
    def fill_the_disk():
        with atomically(tmp_path / "0001.png") as partial:
            partial.write_text("half")
            raise OSError("No space left")

    (tmp_path / "0001.png").write_text("old")
    with pytest.raises(OSError, match="No space"):
        fill_the_disk()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_frames_alone_and_shuffled_in_fresh_processes_equal_the_animation(scene, tmp_path):
    build_yard(scene)
    scene.render.resolution_x, scene.render.resolution_y = 64, 36
    scene.cycles.samples = 2
    ensure_camera(scene)
    set_up(scene)
    scene.weather_cycle.lag = 0.02
    set_keys(scene, "hour", [(1, 9), (5, 16)])
    set_keys(scene, "weather", [(1, 0.5), (3, 1.9), (4, 1.6), (5, 0.6)])
    set_keys(scene, "wind", [(1, 0.2), (5, 0.7)])
    reconcile(scene)
    source = save(tmp_path / "shower.blend")
    scene.render.filepath = str(tmp_path / "animation" / "####")
    bpy.ops.render.render(animation=True)

    for only in ("4", "5,1,3,2"):
        spawn_cli("render", source, "--out", tmp_path / "out", "--only", only)
    names = [f"000{frame}.png" for frame in range(1, 6)]
    animation = [pixels(tmp_path / "animation" / name) for name in names]
    for name, expected in zip(names, animation, strict=True):
        np.testing.assert_array_equal(pixels(tmp_path / "out/frames" / name), expected, name)
    assert len({frame.tobytes() for frame in animation}) == 5
