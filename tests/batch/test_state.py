import json

import bpy
import pytest

from tests.support.batch import build_yard, needs_wheel, save, spawn_cli
from weather_cycle.batch.cli import run
from weather_cycle.rig.timeline.keys import set_keys


@pytest.fixture
def states(capsys):
    def states(path, line=""):
        capsys.readouterr()
        assert run(["state", *([str(path)] if path else []), *line.split()]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return states


@pytest.fixture
def plain(scene, tmp_path):
    build_yard(scene)
    return save(tmp_path / "plain.blend")


@pytest.fixture
def keyed(rigged, tmp_path):
    build_yard(scene := rigged)
    controls = scene.weather_cycle
    controls.time_zone, controls.lag, controls.temperature = "UTC", 0, 21
    set_keys(scene, "hour", [(1, 10), (5, 14)])
    set_keys(scene, "weather", [(1, 0), (5, 2)])
    return save(tmp_path / "keyed.blend")


def clock(states):
    return [state["utc"][11:16] for state in states]


def test_a_keyed_scene_runs_as_saved(states, keyed):
    shot = states(keyed)
    assert clock(shot) == ["10:00", "11:00", "12:00", "13:00", "14:00"]
    assert (shot[0]["rain"], shot[-1]["rain"]) == (0, pytest.approx(1))


def test_set_replaces_the_keys_of_its_control_alone(states, keyed):
    shot = states(keyed, "--set weather=0.5")
    assert clock(shot) == clock(states(keyed))
    assert {(state["rain"], state["temperature"]) for state in shot} == {(0, 21)}


def test_frames_and_only_change_no_state(states, keyed):
    whole = states(keyed)
    assert states(keyed, "--frames 3") == whole[:3]
    assert states(keyed, "--only 5,2") == [whole[4], whole[1]]


def test_from_alone_holds_the_clock_unless_it_has_a_rate(states, keyed):
    assert set(clock(states(keyed, "--from 07:30"))) == {"07:30"}
    running = states(keyed, "--from 07:30 --set time_rate=86400 --frames 2")
    assert clock(running) == ["07:30", "08:30"]


def test_options_win_over_the_preset(states, plain):
    shot = states(
        plain,
        "--preset passing-storm --place -33.9,151.2 --time-zone +10:00 --date 2026-06-21 "
        "--from 22:00 --to 02:00 --frames 3",
    )
    assert [state["utc"] for state in shot] == [f"2026-06-21T{h}:00:00+00:00" for h in (12, 14, 16)]
    assert shot[0]["latitude"] == pytest.approx(-33.9)
    assert shot[1]["rain"] > 0.5


def test_one_frame_is_at_from(states, plain):
    assert clock(states(plain, "--time-zone UTC --from 05:30 --to 22:00 --frames 1")) == ["05:30"]


def test_a_scene_with_no_weather_gets_a_fair_day(states, plain):
    shot = states(plain)
    assert [state["sun_elevation"] > 0 for state in shot] == [False, True, True, False, False]
    assert not any(state["rain"] for state in shot)


def test_a_detailed_control_switches_to_its_mode(states, keyed):
    (state,) = states(keyed, "--set cloud_cover=0.25 --set precipitation_mm_h=3 --only 1")
    assert (state["cloud_cover"], state["precipitation_mm_h"]) == pytest.approx((0.25, 3))


def test_no_scene_is_the_demo_storm(states):
    dawn, shower, night = states(None, "--frames 3")
    assert dawn["rain"] == night["rain"] == 0 < shower["rain"]


def test_the_files_scripts_stay_off(states, scene, tmp_path):
    marker = tmp_path / "ran"
    script = bpy.data.texts.new("startup.py")
    script.write(f"open({str(marker)!r}, 'w').close()")
    script.use_module = True
    assert states(save(tmp_path / "scripted.blend"), "--only 1")
    assert not marker.exists()


@needs_wheel
def test_stdout_holds_nothing_but_states(scene, tmp_path):
    build_yard(scene)
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "yard.glb"))
    lines = spawn_cli("state", tmp_path / "yard.glb", "--frames", "3").stdout.splitlines()
    assert [json.loads(line)["frame"] for line in lines] == [1, 2, 3]


def test_camera_and_facing_aim_the_shot(scene, tmp_path, capsys):
    build_yard(scene)
    scene.timeline_markers.new("Cut", frame=1).camera = scene.camera
    bpy.ops.object.camera_add(rotation=(1.5, 0, -0.7))
    bpy.context.object.name = "Zweite Kamera"
    line = ["state", str(save(tmp_path / "two.blend")), "--frames", "2", "--facing", "-90"]
    assert run([*line, "--camera", "Zweite Kamera"]) == 0
    shot = bpy.context.scene
    assert shot.camera.name == "Zweite Kamera"
    assert shot.weather_cycle.north == pytest.approx(40.1 + 90, abs=0.1)
    assert run([*line, "--camera", "Third"]) == 2
    assert "'Zweite Kamera'" in capsys.readouterr().err
    assert run([*line, "--set", "north=3"]) == 2
