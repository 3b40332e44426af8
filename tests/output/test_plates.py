"""What a compositor gets: layers, passes, and weather over a filmed plate."""

import bpy
import numpy as np
import pytest

from tests.support.batch import add_box, save, small_shot
from tests.support.studio import add_card, aim, set_controls
from weather_cycle.batch.cli import run

ops = bpy.ops.weather_cycle


def read_channels(path):
    bpy.utils.expose_bundled_modules()
    reader = pytest.importorskip("OpenImageIO", reason="this Blender cannot read layers in Python")
    picture, found, part = reader.ImageInput.open(str(path)), {}, 0
    while picture.seek_subimage(part, 0):
        names = picture.spec().channelnames
        values = picture.read_image(part, 0, 0, len(names), "float")
        found |= {name.removeprefix("ViewLayer."): values[..., n] for n, name in enumerate(names)}
        part += 1
    picture.close()
    return found


def layers(scene, tmp_path):
    output = scene.render.image_settings
    output.media_type, output.color_depth = "MULTI_LAYER_IMAGE", "32"
    scene.render.filepath = str(tmp_path / "layers.exr")
    bpy.ops.render.render(write_still=True)
    return read_channels(scene.render.filepath)


def test_multilayer_frames_hold_light_groups_and_water(rigged, tmp_path):
    scene = small_shot(rigged, frames=1)
    scene.cycles.samples = 8
    set_controls(scene, hour=12, weather=0, initial_wetness=1, initial_puddles=1)
    shot = save(tmp_path / "shot.blend")
    assert run(["render", str(shot), "--out", str(tmp_path), "--format", "multilayer"]) == 0
    found = read_channels(tmp_path / "frames/0001.exr")
    sun, sky, moon, flash = (found[f"Combined_{n}.G"] for n in ("sun", "sky", "moon", "lightning"))
    assert sun[0].max() == flash.max() == 0 < sun[-1].mean()
    assert (sun + sky + moon + found["Combined_haze.G"]).mean() == pytest.approx(
        found["Combined.G"].mean(), rel=0.02
    )
    assert found["wetness.X"][0].max() == 0
    assert found["wetness.X"][-4:].mean() > 0.9
    assert 0.02 < found["puddles.X"][-10:].mean() < 0.9


def test_eevee_has_the_aovs_and_remove_takes_only_our_passes(rigged, tmp_path):
    scene = small_shot(rigged)
    scene.render.engine, scene.eevee.taa_render_samples = "BLENDER_EEVEE", 1
    set_controls(scene, initial_wetness=1)
    layer = scene.view_layers[0]
    layer.lightgroups.add(name="sun")
    ops.add_passes()
    wetness = layers(scene, tmp_path)["wetness.X"]
    assert wetness[0].max() < 0.1 < 0.9 < wetness[-4:].mean()
    ops.remove()
    assert ([group.name for group in layer.lightgroups], len(layer.aovs)) == (["sun"], 0)


def test_a_view_layer_can_leave_out_the_rain(rigged, tmp_path):
    scene = small_shot(rigged)
    scene.render.film_transparent = True
    set_controls(scene, weather=2, lightning_rate=0)
    assert layers(scene, tmp_path)["Combined.G"][:5].mean() > 1e-4
    scene.view_layers[0].layer_collection.children["Weather Cycle"].children["WC Rain"].exclude = 1
    assert layers(scene, tmp_path)["Combined.G"][:5].max() == 0


@pytest.mark.parametrize("engine", ["CYCLES", "BLENDER_EEVEE"])
def test_a_storm_leaves_alpha_depth_and_mattes_as_they_were(rigged, tmp_path, engine):
    scene = small_shot(rigged)
    scene.render.engine, scene.render.film_transparent = engine, True
    scene.eevee.taa_render_samples = 4
    add_box(scene, at=(3, -8, 0)).is_holdout = True
    layer = scene.view_layers[0]
    layer.use_pass_z = layer.use_pass_cryptomatte_object = True
    set_controls(
        scene, weather=2, wind=1, fog=0.6, quality="HIGH" if engine == "CYCLES" else "DRAFT"
    )
    strike = scene.weather_cycle.strikes.add()
    strike.frame, strike.location = 1, (60, 500, 0)
    ops.refresh()
    stormy = layers(scene, tmp_path)
    ops.remove()
    plain = layers(scene, tmp_path)
    assert stormy["Combined.G"][plain["Combined.A"] == 0].mean() > 1e-3
    # Where a holdout ends a ray, Cycles keeps the depth of the last clear thing that it crossed.
    stormy["Depth.Z"][17:26, 35:45] = plain["Depth.Z"][17:26, 35:45]
    for name in (name for name in plain if not name.startswith("Combined") or name[-1] == "A"):
        np.testing.assert_allclose(stormy[name], plain[name], atol=2e-3, err_msg=name)


def test_a_shadow_catcher_catches_cloud_shadows(rigged, tmp_path):
    scene = rigged
    add_card(size=4000).is_shadow_catcher = True
    aim(scene, pitch=-90, at=(0, 0, 2000))
    scene.render.engine, scene.render.film_transparent = "CYCLES", True
    scene.render.resolution_x = scene.render.resolution_y = 16
    scene.cycles.samples, scene.cycles.use_denoising = 16, False
    set_controls(scene, hour=12, weather=0.6)
    ops.refresh()
    shade = layers(scene, tmp_path)["Combined.A"]
    assert shade.min() < 0.05 < 0.4 < shade.max()
    set_controls(scene, cloud_shadows=0)
    assert layers(scene, tmp_path)["Combined.A"].max() < 0.01
