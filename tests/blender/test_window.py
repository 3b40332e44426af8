"""The panel in a real Blender window, worked by simulated mouse and keys."""

import json
import os
import shutil
from importlib.resources import files

import pytest

from tests.support.batch import ROOT, pixels, spawn

BLENDER = os.environ.get("BLENDER_EXECUTABLE")


pytestmark = pytest.mark.skipif(
    not (BLENDER and shutil.which("xvfb-run")), reason="needs BLENDER_EXECUTABLE and xvfb-run"
)


def in_a_window(errand, tmp_path):
    for library in ("astronomy", "exifread", "metar", "tzdata"):  # Blender's own Python lacks them
        shutil.copytree(files(library), tmp_path / library)
    spawn(
        *("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x800x24 -nolisten tcp"),
        *(BLENDER, "--factory-startup", "--enable-event-simulate", "-p", "0", "0", "1280", "800"),
        *("-P", ROOT / "tests/support/window_user.py", "--", errand, tmp_path),
        cwd=ROOT,
    )


def test_a_long_render_from_the_window_matches_its_stills(tmp_path):
    in_a_window("render_an_animation", tmp_path)
    assert len(list(tmp_path.glob("shot-*.png"))) == 240
    stills = {path.name[-8:]: pixels(path) for path in tmp_path.glob("still-*.png")}
    assert len({round(still.mean(), 2) for still in stills.values()}) == 3
    for name, still in stills.items():
        assert abs(pixels(tmp_path / f"shot-{name}") - still).mean() < 0.002, name


def test_f12_shows_the_scene_as_it_is(tmp_path):
    in_a_window("edit_and_press_f12", tmp_path)
    floors = [pixels(tmp_path / f"turn-{turn}.png").mean() for turn in range(6)]
    assert min(floors[::2]) > 1.05 * max(floors[1::2])  # dry under the roof, and else dark
    assert json.loads((tmp_path / "undone.json").read_text()) >= 7  # a step for each update


def test_the_mouse_keys_a_slider_places_and_drags_the_sun_and_picks_a_seed(tmp_path):
    in_a_window("use_the_panel", tmp_path)
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert seen["weather"] > 0.6
    assert seen["cloud_cover"] == pytest.approx(min(seen["weather"], 1))
    assert seen["keys"] == [[1, pytest.approx(seen["weather"])]]
    assert seen["sun_miss_degrees"] < 0.5
    assert 0.1 < seen["hours_dragged"] < 2
    assert seen["seed"] == 1
