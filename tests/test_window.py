"""The panel in a real Blender window, worked by simulated mouse and keys."""

import json
import os
import shutil
from importlib.resources import files

import pytest
from batch_support import ROOT, spawn

BLENDER = os.environ.get("BLENDER_EXECUTABLE")


@pytest.mark.skipif(
    not (BLENDER and shutil.which("xvfb-run")), reason="needs BLENDER_EXECUTABLE and xvfb-run"
)
def test_a_slider_is_dragged_and_keyed_and_a_click_places_the_sun(tmp_path):
    for library in ("astronomy", "metar", "tzdata"):  # Blender's own Python lacks them
        shutil.copytree(files(library), tmp_path / library)
    spawn(
        *("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x800x24 -nolisten tcp"),
        *(BLENDER, "--factory-startup", "--enable-event-simulate", "-p", "0", "0", "1280", "800"),
        *("-P", ROOT / "tests/window_user.py", "--", tmp_path),
        cwd=ROOT,
    )
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert seen["weather"] > 0.6
    assert seen["cloud_cover"] == pytest.approx(min(seen["weather"], 1))
    assert seen["keys"] == [[1, pytest.approx(seen["weather"])]]
    assert seen["sun_miss_degrees"] < 0.5
