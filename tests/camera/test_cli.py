"""The camera from the command line."""

import bpy
import pytest

from tests.support.batch import TINY, pixels, save
from tests.support.camera import write_cube
from weather_cycle.batch.cli import run


@pytest.fixture
def command(rigged, tmp_path):
    rigged.render.engine, rigged.render.compositor_device = "CYCLES", "CPU"
    rigged.cycles.use_denoising, rigged.weather_cycle.sound = False, False
    rigged.view_settings.view_transform = "Standard"
    words = ["render", save(tmp_path / "a.blend"), "--out", tmp_path / "out", "--frames", 1, *TINY]
    words += ["--set", "camera_effects=on", "--set", f"lut_file={tmp_path / 'a=#{b}.cube'}"]
    return [str(word) for word in words]


def test_the_lut_is_applied_once_to_frames_sheet_and_video(command, tmp_path):
    """Twice through this LUT would turn green to blue."""
    write_cube(tmp_path / "a=#{b}.cube", lambda r, g, b: (0, 0.8, 0) if r else (0, 0, 1), side=33)
    assert run(command, use_open_file=False) == 0
    out = tmp_path / "out"
    assert pixels(out / "frames" / "0001.png")[-1, 9] == pytest.approx((0, 0.8, 0), abs=0.02)
    assert pixels(out / "sheet.png")[-30, 200] == pytest.approx((0, 0.8, 0), abs=0.02)
    video = bpy.data.images.load(str(out / "timelapse.mp4"))
    assert video.pixels[-40:-37] == pytest.approx((0, 0.8, 0), abs=0.1)


def test_a_bad_lut_stops_it_before_anything_is_written(command, tmp_path, capfd):
    (tmp_path / "a=#{b}.cube").write_text("LUT_3D_SIZE 2\n0 0 0\n")
    assert run(command, use_open_file=False) != 0
    assert "a=#{b}.cube: its size calls for 8 rows, and it has 1." in capfd.readouterr().err
    assert not (tmp_path / "out").exists()
