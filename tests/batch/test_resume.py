"""Jobs that are killed, run again, or aimed at the wrong folder."""

import re
import signal
import subprocess
import sys

import bpy
import numpy as np
import pytest

from tests.support.batch import (
    IN_REAL_BLENDER,
    ROOT,
    cli_command,
    needs_wheel,
    pixels,
    save,
    small_shot,
    spawn_cli,
    video_shape,
    wait_for,
)
from tests.support.lifecycle import append
from weather_cycle.batch.cli import run
from weather_cycle.core.output.picture_files import is_complete
from weather_cycle.rig.output.background import jobs
from weather_cycle.rig.timeline.keys import set_keys


@pytest.fixture
def shot(rigged, tmp_path):
    set_keys(small_shot(rigged, frames=4), "hour", [(1, 9), (4, 15)])
    return save(tmp_path / "shot.blend")


def render(shot, line=""):
    return run(["render", str(shot), "--out", str(shot.parent / "out"), *line.split()])


def written(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.iterdir()}


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_job_resumes(shot, tmp_path, stop):
    frames = tmp_path / "out/frames"
    command = cli_command("render", shot, "--out", frames.parent, "--frames", 8)
    with subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL) as process:
        wait_for((frames / "0002.png").exists, process)
        process.send_signal(stop)
    before = {name: at for name, at in written(frames).items() if name.endswith(".png")}
    assert len(before) < 8
    (frames / ".0008.png.0badf00d.partial").write_text("half")
    assert render(shot, "--frames 8") == 0
    assert sorted(written(frames)) == [f"000{frame}.png" for frame in range(1, 9)]
    assert before.items() <= written(frames).items()
    assert video_shape(tmp_path / "out/timelapse.mp4")[2] == 8


@pytest.mark.parametrize("kind", ["png", "exr", "multilayer"])
def test_only_damaged_frames_are_rendered_again(shot, tmp_path, kind):
    assert render(shot, f"--format {kind}") == 0
    assert pixels(tmp_path / "out/sheet.png")[:100, :100].mean() > 0.1
    first, second, third, _ = frames = sorted((tmp_path / "out/frames").iterdir())
    whole, before = first.read_bytes(), written(first.parent)
    first.write_bytes(whole[:-300])
    second.write_bytes(b"")
    third.unlink()
    assert render(shot, f"--format {kind}") == 0
    after = written(first.parent)
    assert [after[path.name] == before[path.name] for path in frames] == [False] * 3 + [True]
    assert not any(is_complete(whole[:end]) for end in range(0, len(whole), 7))
    assert not is_complete(whole[:-500] + bytes(500) + whole[-1:])
    assert abs(len(first.read_bytes()) - len(whole)) < 50  # the header holds the render time


@needs_wheel
@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of files, as Linux does")
@pytest.mark.parametrize("kind", ["png", "exr"])
def test_a_full_disk_leaves_no_half_frame(shot, tmp_path, kind):
    line = f"--resolution 96x54 --frames 1 --format {kind}"
    command = cli_command("render", shot, "--out", tmp_path / "out", *line.split())
    # The limit starts with the first render, since Set Up writes larger scratch files.
    code = (
        "import bpy, resource; from weather_cycle.batch.cli import main\n"
        "def limit(*_): resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))\n"
        "bpy.app.handlers.render_post.append(bpy.app.handlers.persistent(limit))\n"
        f"main({command[3:]!r})"
    )
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert f"could not make {tmp_path}/out/frames/0001" in result.stderr
    assert not written(tmp_path / "out/frames")
    assert render(shot, line) == 0


def test_another_job_s_folder_is_refused_until_restart(shot, tmp_path, capsys):
    assert render(shot, "--frames 2") == 0
    frames = tmp_path / "out/frames"
    (frames / "0009.png").write_text("mine")
    before = written(frames)
    assert render(shot, "--frames 1 --samples 1") == 2
    assert "differs in: --frames, --samples" in capsys.readouterr().err
    bpy.context.scene.weather_cycle.seed = 5
    assert render(save(shot), "--frames 2") == 2
    message = capsys.readouterr().err
    assert "differs in: scene" in message
    assert "--restart" in message
    assert render(shot, "--frames 9 --restart") == 2
    assert written(frames) == before
    assert render(shot, "--frames 1 --restart") == 0
    assert sorted(written(frames)) == ["0001.png", "0009.png"]


def test_a_user_s_own_file_is_never_replaced(shot, tmp_path, capsys):
    (mine := tmp_path / "out/sheet.png").parent.mkdir()
    mine.write_text("mine")
    assert render(shot, "--restart") == 2
    assert "Move it away" in capsys.readouterr().err
    assert mine.read_text() == "mine"


def test_restart_keeps_a_video_that_the_job_did_not_make(shot, tmp_path, capsys):
    assert render(shot, "--frames 1") == 0
    (movie := tmp_path / "out/timelapse.mov").write_text("mine")
    assert render(shot, "--frames 2 --restart") == 0
    (video := tmp_path / "out/timelapse.mp4").write_text("graded")
    assert render(shot, "--frames 2") == 2
    assert "has been changed since" in capsys.readouterr().err
    assert render(shot, "--frames 1 --restart --frames-only") == 0
    assert (movie.read_text(), video.read_text()) == ("mine", "graded")


@pytest.mark.parametrize(("command", "name"), [("bake", "mine.blend"), ("sky", "mine.hdr")])
def test_out_replaces_only_what_the_command_made(shot, tmp_path, capsys, command, name):
    line = [command, str(shot), "--out", str(out := tmp_path / name)]
    line += ["--width", "16", "--set", "hour=0"] * (command == "sky")
    assert (run(line), run(line)) == (0, 0)
    out.write_text("worked on since")
    assert run(line) == 2
    assert "Move it away" in capsys.readouterr().err
    assert out.read_text() == "worked on since"
    assert not list(tmp_path.glob("*.blend1"))


@pytest.mark.parametrize("restart", ["", "--restart"])
def test_two_jobs_that_start_in_one_folder_never_mix(shot, tmp_path, restart):
    """The second begins while the first has claimed the folder, and has no frame yet."""
    outcomes = []

    @bpy.app.handlers.persistent
    def start_another(*_):
        if not outcomes:
            line = f"--out {tmp_path / 'out'} --frames 2 --frames-only --set seed=1 {restart}"
            outcomes.append(spawn_cli("render", shot, *line.split(), check=False).returncode)
            outcomes.append(written(tmp_path / "out/frames"))

    bpy.app.handlers.render_pre.append(start_another)
    try:
        first = render(shot, "--frames 2 --frames-only")
    finally:
        bpy.app.handlers.render_pre.remove(start_another)
    if restart:
        assert (first, outcomes) == (1, [0, written(tmp_path / "out/frames")])
    else:
        assert (first, outcomes) == (0, [2, {}])


def test_a_changed_texture_tile_or_library_is_another_job(shot, tmp_path, capsys):
    for name in ("wall.png", "floor.1001.png", "floor.1002.png"):
        bpy.data.images.new("Paint", 2, 2).save(filepath=str(tmp_path / name))
    wall, floor = (bpy.data.images.load(str(tmp_path / n)) for n in ("wall.png", "floor.1001.png"))
    floor.source = "TILED"
    wall.use_fake_user = floor.use_fake_user = True
    bpy.data.libraries.write(str(tmp_path / "props.blend"), {bpy.data.objects.new("Prop", None)})
    bpy.context.scene.collection.objects.link(
        append(tmp_path / "props.blend", "objects", "Prop", link=True)
    )
    assert render(save(shot), "--only 1 --frames-only") == 0
    for name in ("wall.png", "floor.1002.png", "props.blend"):
        before = (tmp_path / name).read_bytes()
        (tmp_path / name).write_bytes(before + bytes(16))
        assert render(shot, "--only 2 --frames-only") == 2
        assert f"differs in: {name}." in capsys.readouterr().err
        (tmp_path / name).write_bytes(before)
    assert render(shot, "--only 2 --frames-only") == 0


def test_the_scene_s_own_format_prores_and_the_device(shot, tmp_path, capsys):
    bpy.context.scene.render.image_settings.file_format = "JPEG"
    assert render(save(shot), "--codec prores --device gpu --resolution 49x27") == 0
    assert "Cycles renders on" in capsys.readouterr().err
    assert pixels(tmp_path / "out/frames/0004.jpg").shape == (27, 49, 3)
    assert video_shape(tmp_path / "out/timelapse.mov") == (48, 26, 4)
    assert b"apch" in (tmp_path / "out/timelapse.mov").read_bytes()  # ProRes 422 HQ


@pytest.mark.skipif(
    IN_REAL_BLENDER and not (ROOT / "wheels").is_dir(), reason="needs `run.py extension` first"
)
def test_the_button_renders_in_the_background_cancels_and_resumes(shot, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    scene, ops, out = bpy.context.scene, bpy.ops.weather_cycle, tmp_path / "it's #1"
    scene.frame_end, scene.weather_cycle.timelapse_folder = 8, str(out)
    ops.render_timelapse()
    job = jobs[scene.session_uid]
    wait_for(lambda: job.progress()[0] > 0 or not job.is_running)
    share, words = job.progress()
    assert re.fullmatch(rf"{share * 8:.0f} of 8, \d+:\d\d:\d\d left", words)
    with pytest.raises(RuntimeError, match="still rendering"):
        ops.render_timelapse()
    ops.cancel_timelapse()
    assert job.outcome().startswith("Cancelled")
    assert not (out / "timelapse.mp4").exists()
    first = pixels(out / "frames/0001.png")

    scene.frame_end = 2  # a resumed job keeps the scene that it began with
    ops.render_timelapse(resume=True)
    job = jobs[scene.session_uid]
    wait_for(lambda: not job.is_running)
    assert job.outcome() == "The time-lapse is ready."
    assert video_shape(out / "timelapse.mp4")[2] == 8
    np.testing.assert_array_equal(pixels(out / "frames/0001.png"), first)
