"""A render shows the scene as it is, with no Refresh, and wherever it is made."""

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.batch import (
    ROOT,
    add_box,
    pixels,
    save,
    small_shot,
    spawn_bare_blender,
    wait_for,
)
from tests.support.lifecycle import census, drops_under, open_file, orphans, stand_in, twins
from tests.support.shots import sun_at
from tests.support.storm import add_roof, rain_on
from tests.support.studio import (
    add_card,
    aim,
    brightness,
    graph_of,
    principled,
    render,
    set_controls,
    sun_lamp,
)
from weather_cycle.batch.cli import run
from weather_cycle.rig.blender.modifiers import read_inputs
from weather_cycle.rig.output.background import jobs
from weather_cycle.rig.sound.track import sound_strips
from weather_cycle.rig.timeline.bake import bake_is_stale
from weather_cycle.rig.timeline.keys import all_curves, set_keys
from weather_cycle.ui.scene.status import warnings

ops = bpy.ops.weather_cycle


def press_f12(scene):
    return render(scene, 4, samples=1)


@pytest.mark.parametrize("mode", ["OBJECT", "EDIT"])
def test_a_moved_roof_shelters_its_new_place(rigged, mode):
    add_card(size=40)
    roof = add_roof()
    rain_on(rigged)
    roof.location.x = 5
    roof.modifiers.new("Smooth", "SUBSURF").subdivision_type = "SIMPLE"
    bpy.ops.object.mode_set(mode=mode)
    rigged.frame_set(9)
    press_f12(rigged)
    rigged.render.resolution_x = 1920  # drops that would be too faint to see are left out
    assert drops_under(rigged, 5, 4) == 0 < 100 < drops_under(rigged, 0, 4)


def test_undo_goes_back_through_what_a_render_updated(rigged):
    bpy.ops.ed.undo_push()
    before = census()
    add_roof()
    bpy.ops.ed.undo_push()
    press_f12(rigged)
    bpy.ops.ed.undo()
    assert len(bpy.data.materials["Card"].node_tree.nodes) == 2
    bpy.ops.ed.undo()
    assert census() == before
    assert brightness(press_f12(bpy.context.scene)) > 0


def test_a_render_of_an_unchanged_scene_changes_nothing(rigged):
    add_card(size=40)
    ops.add_pond(at_cursor=True)
    set_controls(rigged, camera_effects=True, surface_style="TOON")
    rigged.render.compositor_device, rigged.frame_end = "CPU", 6
    ops.add_sound()
    press_f12(rigged)
    before = {block.session_uid for block in bpy.data.user_map()}
    graphs = [graph_of(each.node_tree) for each in bpy.data.materials]
    rigged.frame_set(4)
    press_f12(rigged)
    assert {block.session_uid for block in bpy.data.user_map()} == before
    assert [graph_of(each.node_tree) for each in bpy.data.materials] == graphs


def test_a_new_material_and_a_node_plugged_in_later_get_snow(rigged):
    set_controls(rigged, temperature=-9, initial_snow=1, weather=0, **sun_at(60))
    material = add_card(color=0).active_material
    aim(rigged, pitch=-90)
    snowy = brightness(render(rigged, 8))
    assert snowy > 0.3
    stand_in(material, "Roughness").default_value = 0.5
    black = material.node_tree.nodes.new("ShaderNodeRGB")
    black.outputs[0].default_value = (0, 0, 0, 1)
    material.node_tree.links.new(black.outputs[0], principled(material).inputs["Base Color"])
    assert brightness(render(rigged, 8)) == pytest.approx(snowy, rel=0.05)
    ops.remove()
    inputs = principled(material).inputs
    assert (inputs["Base Color"].links[0].from_node, inputs["Roughness"].default_value) == (
        black,
        0.5,
    )


def test_alpha_that_is_added_later_leaves_no_card_in_the_fog(rigged):
    set_controls(rigged, fog=1, weather=1)
    add_card(size=400, color=0, at=(0, 30, 0), tilt=90)
    behind = brightness(render(rigged, 8))
    material = add_card(size=400, at=(0, 20, 0), tilt=90).active_material
    ops.refresh()
    principled(material).inputs["Alpha"].default_value = 0
    assert brightness(render(rigged, 8)) == pytest.approx(behind, rel=0.03)


def test_toon_follows_a_glow_that_is_changed_or_keyed_later(rigged):
    material = add_card(color=0).active_material
    aim(rigged, pitch=-90)
    rigged.weather_cycle.surface_style = "TOON"
    glow = principled(material).inputs["Emission Strength"]
    glow.default_value = 5
    assert brightness(press_f12(rigged)) == pytest.approx(5, rel=0.05)
    for frame in (1, 9):
        glow.default_value = frame
        glow.keyframe_insert("default_value", frame=frame)
    rigged.frame_set(9)
    press_f12(rigged)
    rigged.frame_set(1)
    assert brightness(press_f12(rigged)) == pytest.approx(1, rel=0.1)


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("materials", "WC Rain"),
        ("images", "WC Sky"),
        ("images", "WC Shelter"),
        ("objects", "WC Channels"),
        ("node_groups", "WC Wet Surface"),
    ],
)
def test_a_deleted_part_is_noticed_and_comes_back(rigged, kind, name):
    material = add_card(size=40).active_material
    add_roof()
    rain_on(rigged)
    stand_in(material, "Base Color").default_value = (0.1, 0.6, 0.1, 1)
    picture, before = render(rigged, 24, samples=2), census()
    getattr(bpy.data, kind).remove(getattr(bpy.data, kind)[name])
    [(text, operator, _)] = warnings(rigged)
    assert ("deleted" in text, operator) == (True, "weather_cycle.setup")
    np.testing.assert_allclose(render(rigged, 24, samples=2), picture, rtol=1e-3)
    assert (warnings(rigged), census(), twins(), orphans()) == ([], before, [], [])


def test_a_driver_overrules_its_old_samples(rigged):
    rigged.frame_end, rigged["dial"] = 5, 12.0
    driver = rigged.driver_add("weather_cycle.hour").driver
    driver.type, target = "AVERAGE", driver.variables.new().targets[0]
    target.id_type, target.id, target.data_path = "SCENE", rigged, '["dial"]'
    ops.refresh()
    assert weather_cycle.state(rigged).sun_elevation > 40
    rigged["dial"] = 0.0
    rigged.update_tag()
    assert sun_lamp(rigged).data.energy == 0
    assert weather_cycle.state(rigged).sun_elevation < -40
    press_f12(rigged)
    assert (warnings(rigged), weather_cycle.state(rigged).sun_elevation < -40) == ([], True)


def test_zones_shores_plants_and_sound_follow_too(rigged):
    rigged.frame_end = 10
    add_card(size=40)
    ops.add_pond(at_cursor=True)
    pond = bpy.context.object
    bpy.ops.mesh.primitive_cube_add(location=(9, 9, 1), scale=(0.1, 0.1, 1))
    reed = bpy.context.object
    ops.sway_foliage(flexibility=2)
    rigged.cursor.location = (50, 0, 1.7)
    ops.add_cue(preset="moonlit", zone=True)
    ops.add_sound()
    cue, heard = rigged.weather_cycle.cues[0], bytes(sound_strips(rigged)[0].sound.packed_file.data)
    shore = len(read_inputs(pond.modifiers[0])["Surroundings"].data.polygons)

    cue.zone.location.x = 0
    add_box(rigged, at=(1, 1, 0))
    for vertex in reed.data.vertices:
        vertex.co.z *= 2
    reed.data.update()
    press_f12(rigged)
    assert list(cue["entries"]) == [1]
    assert len(read_inputs(pond.modifiers[0])["Surroundings"].data.polygons) == shore + 12
    sway = read_inputs(reed.modifiers[0])
    assert (sway["Top"][2], sway["Flexibility"]) == (pytest.approx(2), 2)
    assert bytes(sound_strips(rigged)[0].sound.packed_file.data) != heard


def test_a_bake_goes_out_of_date_with_anything_that_moves_the_camera(rigged):
    camera, rigged.frame_end = rigged.camera, 3
    target = add_box(rigged, at=(0, 9, 0))
    camera.rotation_mode = "QUATERNION"
    track = camera.constraints.new("DAMPED_TRACK")
    track.target = target
    ops.bake()
    for owner, name in (
        (camera.rotation_quaternion, "z"),
        (camera.delta_location, "x"),
        (camera.data, "shift_x"),
        (target.location, "x"),
        (track, "influence"),
    ):
        setattr(owner, name, (was := getattr(owner, name)) - 0.5)
        assert bake_is_stale(rigged), name
        setattr(owner, name, was)
        assert not bake_is_stale(rigged), name


@pytest.mark.parametrize("engine", ["CYCLES", "BLENDER_EEVEE"])
def test_a_saved_file_renders_its_weather_without_the_add_on(rigged, tmp_path, engine):
    scene = small_shot(rigged, frames=3)
    set_controls(scene, lag=0, camera_effects=True)
    set_keys(scene, "hour", [(1, 12), (3, 23)])
    scene.driver_add("weather_cycle.weather").driver.expression = "frame * 0.6"
    scene.camera.keyframe_insert("location", frame=1)
    scene.render.engine, scene.eevee.taa_render_samples = engine, 2
    scene.render.compositor_device, scene.render.filepath = "CPU", "//#"
    own = [(curve.data_path, curve.array_index) for curve in all_curves(scene)]
    (farm := tmp_path / "farm").mkdir()
    save(farm / "shot.blend")
    assert [(curve.data_path, curve.array_index) for curve in all_curves(scene)] == own
    spawn_bare_blender(
        "import bpy\n"
        f"bpy.ops.wm.open_mainfile(filepath={str(farm / 'shot.blend')!r}, use_scripts=False)\n"
        f"bpy.context.scene.render.filepath = {str(farm / '#')!r}\n"
        "bpy.ops.render.render(animation=True)"
    )
    scene = open_file(farm / "shot.blend")
    assert [(curve.data_path, curve.array_index) for curve in all_curves(scene)] == own
    scene.render.filepath = str(tmp_path / "#")
    bpy.ops.render.render(animation=True)
    live, bare = ([pixels(at / f"{n}.png") for n in (1, 2, 3)] for at in (tmp_path, farm))
    assert live[0].mean() > 1.5 * live[2].mean()
    assert max(abs(a - b).mean() for a, b in zip(live, bare, strict=True)) < 0.002


@pytest.mark.parametrize("physics", ["rigid body", "cloth"])
def test_one_frame_alone_has_the_physics_of_the_whole_run(rigged, tmp_path, physics):
    scene = small_shot(rigged, frames=12, size=(32, 18))
    scene.gravity.z = -40
    bpy.ops.mesh.primitive_cube_add(size=4, location=(0, -6, 5))
    if physics == "cloth":
        bpy.context.object.modifiers.new("Cloth", "CLOTH").settings.air_damping = 0
    else:
        bpy.ops.rigidbody.object_add()
    shot = str(save(tmp_path / "shot.blend"))
    for name, only in (("whole", "1-12"), ("alone", "12,6")):
        line = ["--out", str(tmp_path / name), "--only", only, "--frames-only"]
        assert run(["render", shot, *line]) == 0
    whole = [pixels(tmp_path / f"whole/frames/{frame:04}.png") for frame in (1, 6, 12)]
    assert abs(whole[0] - whole[2]).mean() > 0.02
    for frame, expected in ((6, whole[1]), (12, whole[2])):
        np.testing.assert_allclose(
            pixels(tmp_path / f"alone/frames/{frame:04}.png"), expected, atol=0.005
        )


def test_the_button_renders_what_python_drivers_do_and_shows_its_notes(
    rigged, tmp_path, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    scene, paths = small_shot(rigged, frames=2), bpy.context.preferences.filepaths
    monkeypatch.setattr(paths, "use_scripts_auto_execute", True)
    bpy.ops.wm.open_mainfile(filepath=str(save(tmp_path / "a.blend")), use_scripts=True)
    scene = bpy.context.scene
    monkeypatch.setitem(bpy.app.driver_namespace, "dim", lambda frame: -4.0 * (frame - 1))
    scene.driver_add("view_settings.exposure").driver.expression = "dim(frame)"
    lost = bpy.data.images.new("Lost", 1, 1)
    lost.source, lost.filepath, lost.use_fake_user = "FILE", "//lost.png", True
    scene.weather_cycle.timelapse_folder = str(tmp_path / "out")
    ops.render_timelapse()
    job = jobs[scene.session_uid]
    wait_for(lambda: not job.is_running)
    assert job.outcome().startswith("The time-lapse is ready. The image")
    assert "scripts" not in job.outcome()
    bright, dim = (pixels(tmp_path / f"out/frames/000{frame}.png").mean() for frame in (1, 2))
    assert bright > 2 * dim
