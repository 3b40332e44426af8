"""Real Dask workers and a real Open Job Description runner, on this machine."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack

import numpy as np
import pytest

from tests.support.batch import (
    ROOT,
    cli_command,
    needs_wheel,
    pixels,
    save,
    small_shot,
    spawn,
    spawn_cli,
    video_shape,
    wait_for,
)
from weather_cycle.batch.cli import run
from weather_cycle.rig.timeline.keys import set_keys

pytestmark = needs_wheel
FRAMES = [f"frames/000{frame}.png" for frame in range(1, 7)]


@pytest.fixture
def shot(rigged, tmp_path, monkeypatch):
    """Beside it lies the folder `alone`, which one process rendered."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    scene = small_shot(rigged, frames=6)
    scene.weather_cycle.lag = 0.02
    set_keys(scene, "weather", [(1, 0.3), (6, 1.9)])
    path = save(tmp_path / "shot.blend")
    assert run(["render", str(path), "--out", str(tmp_path / "alone")]) == 0
    return path


def assert_equals_one_process(out, shot):
    for name in FRAMES:
        np.testing.assert_array_equal(pixels(out / name), pixels(shot.parent / "alone" / name))
    assert video_shape(out / "timelapse.mp4")[2] == len(FRAMES)


def start(stack, *command):
    process = subprocess.Popen([*map(str, command)], stderr=subprocess.DEVNULL, cwd=ROOT)
    stack.callback(process.wait)
    stack.callback(process.kill)
    return process


def test_a_worker_killed_mid_chunk_loses_no_frame(shot, tmp_path, monkeypatch):
    import psutil

    dask, found = (sys.executable, "-m", "dask"), tmp_path / "scheduler.json"
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    with ExitStack() as stack:
        start(stack, *dask, "scheduler", *local, "--port", 0, "--scheduler-file", found)
        wait_for(lambda: found.is_file() and found.read_text().endswith("}"))
        address, scratch = json.loads(found.read_text())["address"], tmp_path / "doomed"
        worker = (*dask, "worker", address, *local, "--no-nanny", "--nthreads", 1)
        scratch.mkdir()
        with monkeypatch.context() as patch:
            patch.setenv("TMPDIR", str(scratch))
            doomed = psutil.Process(start(stack, *worker).pid)
        options = ("--out", tmp_path / "out", "--scheduler", address, "--chunk", 3)
        job = start(stack, *cli_command("render", shot, *options))
        wait_for(lambda: any(scratch.glob("*/frames/*.png")), job)
        for process in (doomed, *doomed.children()):
            process.kill()
        assert not any((tmp_path / "out/frames").iterdir())
        start(stack, *worker)
        assert job.wait(180) == 0
    assert_equals_one_process(tmp_path / "out", shot)


def test_local_workers(shot, tmp_path):
    result = spawn_cli("render", shot, "--out", tmp_path / "out", "--workers", 2, "--chunk", 3)
    assert "On the farm: Cycles renders on the CPU" in result.stderr
    assert "Traceback" not in result.stderr
    assert_equals_one_process(tmp_path / "out", shot)


def test_a_missing_scheduler_is_refused(rigged, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("weather_cycle.batch.farm._CONNECT_S", 0.5)
    shot = save(tmp_path / "shot.blend")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert run(["render", str(shot), f"--out={tmp_path}/out", "--scheduler", address]) == 2
    assert f"no Dask scheduler at {address}" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="its paths hold no quotes")
def test_openjd_runs_the_bundle_in_an_awkward_folder(shot, tmp_path):
    folder = tmp_path / 'l\'été "天気" $HOME `x` {{y}} #1'
    assert run(["bundle", str(shot), "--out", str(folder), "--chunk", "4"]) == 0
    assert run(["bundle", str(shot), "--out", str(folder)]) == 2
    command = tmp_path / "weather-cycle"
    command.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m weather_cycle.batch "$@"\n')
    command.chmod(0o755)
    openjd = (sys.executable, "-m", "openjd")
    spawn(*openjd, "check", folder / "template.json")
    result = spawn(*openjd, "run", folder / "template.json", "-p", f"Command={command}")
    assert "earlier run finished are kept: 6" in result.stdout  # so the chunks did the rendering
    assert_equals_one_process(folder / "out", shot)
