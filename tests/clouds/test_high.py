"""Cirrus and altocumulus, as they render."""

import bpy
import numpy as np
import pytest

from tests.support.shots import sun_at
from tests.support.studio import aim, render, set_controls

LAYERS = pytest.mark.parametrize("layer", ["cirrus", "altocumulus"])


def red_of_the_sky(scene, **amounts):
    set_controls(scene, weather=0, high_cloud_manual=True, **sun_at(40))
    set_controls(scene, **{"cirrus": 0, "altocumulus": 0} | amounts)
    aim(scene, pitch=50, lens=20)
    return render(scene, 32, samples=1)[..., 0]


@LAYERS
def test_the_amount_runs_from_a_few_clouds_to_most_of_the_sky(rigged, layer):
    clear = red_of_the_sky(rigged)
    few, most = (np.mean(red_of_the_sky(rigged, **{layer: a}) > 1.3 * clear) for a in (0.3, 1))
    assert 0.01 < few < 0.5
    assert most > 0.6


def test_a_saved_file_holds_the_pictures(rigged, tmp_path):
    before = red_of_the_sky(rigged, cirrus=0.7, altocumulus=0.7)
    path = str(tmp_path / "high.blend")
    bpy.ops.wm.save_as_mainfile(filepath=path)
    bpy.ops.wm.open_mainfile(filepath=path, load_ui=False)
    assert all(bpy.data.images[f"WC {n}"].packed_file for n in ("Cirrus", "Altocumulus", "Wisps"))
    after = red_of_the_sky(bpy.context.scene, cirrus=0.7, altocumulus=0.7)
    assert after == pytest.approx(before, rel=1e-3)
