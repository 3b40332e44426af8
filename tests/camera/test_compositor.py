"""The camera's node in a user's compositor: on, off, saved, copied and refused."""

import bpy
import numpy as np
import pytest

from tests.support.camera import own_compositor, ramps, shoot, show, write_cube
from tests.support.studio import graph_of, set_controls
from weather_cycle.rig.camera.compositor import camera_problem
from weather_cycle.rig.camera.lens import lens_is_stale

ops = bpy.ops.weather_cycle


def snapshot(scene):
    tree = scene.compositing_node_group
    return (
        tree and (tree.name, graph_of(tree), list(tree.keys())),
        scene.render.use_compositing,
        sorted(g.name for g in bpy.data.node_groups if g.type == "COMPOSITING"),
        sorted(name for name in bpy.data.images.keys() if "LUT" in name),  # noqa: SIM118
        sorted(key for key in scene.keys() if key.startswith("weather_cycle_")),  # noqa: SIM118
    )


def reopened(tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"), load_ui=False)
    return bpy.context.scene


@pytest.mark.parametrize("has_tree", [False, True])
@pytest.mark.parametrize("compositing", [False, True])
def test_on_twice_equals_once_and_off_undoes_it(rigged, tmp_path, has_tree, compositing):
    if has_tree:
        own_compositor(rigged)
    rigged.render.use_compositing = compositing
    before = snapshot(rigged)
    lut = write_cube(tmp_path / "a.cube", lambda *rgb: rgb)
    set_controls(rigged, lut_file=lut, camera_effects=True)
    once = snapshot(rigged)
    assert once != before
    assert camera_problem(rigged) == ""
    rigged.weather_cycle.camera_effects = True
    assert snapshot(rigged) == once
    scene = reopened(tmp_path)
    scene.weather_cycle.camera_effects = False
    assert snapshot(scene) == before


@pytest.mark.parametrize("has_tree", [False, True])
def test_remove_keeps_the_user_s_later_nodes(rigged, tmp_path, has_tree):
    if has_tree:
        own_compositor(rigged)
    rigged.weather_cycle.camera_effects = True
    tree = rigged.compositing_node_group
    _, output, ours = tree.nodes
    blur = tree.nodes.new("CompositorNodeBlur")
    tree.links.new(ours.outputs[0], blur.inputs[0])
    tree.links.new(blur.outputs[0], output.inputs[0])
    scene = reopened(tmp_path)
    ops.remove()
    links = {(k.from_node.type, k.to_node.type) for k in scene.compositing_node_group.links}
    assert links == {("R_LAYERS", "BLUR"), ("BLUR", "GROUP_OUTPUT")}
    assert len(bpy.data.node_groups) == 1


def test_a_compositor_that_the_user_has_swapped_out_is_mended_too(rigged):
    first = own_compositor(rigged)
    before = graph_of(first)
    rigged.weather_cycle.camera_effects = True
    own_compositor(rigged)
    rigged.weather_cycle.camera_effects = False
    assert graph_of(first) == before


@pytest.mark.parametrize("shares_tree", [False, True])
def test_scenes_are_independent(rigged, tmp_path, shares_tree):
    show(rigged, ramps())
    rigged.view_settings.view_transform = "Standard"
    red = write_cube(tmp_path / "a.cube", lambda *_: (1, 0, 0))
    set_controls(rigged, camera_effects=True, lut_file=red)
    bpy.ops.scene.new(type="LINK_COPY")
    copy = next(each for each in bpy.data.scenes if each != rigged)
    if shares_tree:
        copy.compositing_node_group = rigged.compositing_node_group
    copy.weather_cycle.lut_file = write_cube(tmp_path / "b.cube", lambda *_: (0, 1, 0))
    assert shoot(copy)[0, 0] == pytest.approx((0, 1, 0, 1), abs=0.01)
    assert shoot(rigged)[0, 0] == pytest.approx((1, 0, 0, 1), abs=0.01)
    copy.weather_cycle.camera_effects = False
    assert np.allclose(shoot(copy), ramps())
    assert shoot(rigged)[0, 0] == pytest.approx((1, 0, 0, 1), abs=0.01)


def test_a_bad_lut_changes_nothing_and_reload_mends_it(rigged, tmp_path):
    show(rigged, ramps())
    before = snapshot(rigged)[:4]
    good = write_cube(tmp_path / "good.cube", lambda *rgb: rgb)
    set_controls(rigged, lut_file=good, lut_day_file=str(tmp_path / "b.cube"), camera_effects=True)
    assert "b.cube: there is no such file" in camera_problem(rigged)
    with pytest.raises(RuntimeError, match=r"b\.cube: there is no such file"):
        ops.reload_luts()
    assert snapshot(rigged)[:4] == before
    rigged.weather_cycle.hour = 12
    for side, level in ((2, 0.25), (3, 0.5)):
        write_cube(tmp_path / "b.cube", lambda *_, level=level: (level,) * 3, side)
        ops.reload_luts()
        assert shoot(rigged, file_format="PNG")[0, 0, 0] == pytest.approx(level, abs=0.01)
    assert camera_problem(rigged) == ""


def test_the_panel_is_told_what_needs_mending(rigged):
    tree = own_compositor(rigged)
    tree.links.clear()
    rigged.weather_cycle.camera_effects = True
    assert "Nothing reaches a Group Output" in camera_problem(rigged)
    tree.links.new(tree.nodes[0].outputs[0], tree.nodes[1].inputs[0])
    rigged.camera.keyframe_insert("rotation_euler")
    assert lens_is_stale(rigged)
    ops.setup()
    assert (camera_problem(rigged), lens_is_stale(rigged)) == ("", False)
    rigged.camera.location.x += 1
    rigged.view_layers[0].update()
    assert lens_is_stale(rigged)
    tree.nodes.remove(tree.nodes[2])
    assert "missing" in camera_problem(rigged)
