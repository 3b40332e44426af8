"""Scenes that we must not or cannot work on get a message, and stay as they were."""

import math

import bpy
import pytest

from tests.support.batch import save
from tests.support.lifecycle import append, census, reopen
from tests.support.studio import add_card, empty_file, graph_of, render, set_controls
from weather_cycle.batch.cli import run
from weather_cycle.core.version import FORMAT_VERSION
from weather_cycle.ops import OPERATORS
from weather_cycle.rig.timeline.keys import action_curves, set_keys
from weather_cycle.ui.scene.status import warnings

ops = bpy.ops.weather_cycle
EDITING = [each.bl_idname.partition(".")[2] for each in OPERATORS if each.edits_the_file]


def everything(scene):
    graphs = [graph_of(each.node_tree) for each in bpy.data.materials]
    channels = {key: list(scene[key]) for key in scene.keys() if key.startswith("wc_")}  # noqa: SIM118
    return census(), graphs, channels, sorted(scene.keys()), scene.weather_cycle.format_version


def test_a_file_of_a_later_format_is_left_alone(rigged, tmp_path):
    material = add_card().active_material
    ops.refresh()
    rigged.weather_cycle.format_version = FORMAT_VERSION + 1
    add_card()
    render(rigged, 4, samples=1)
    before = everything(rigged)
    for name in EDITING:
        with pytest.raises(RuntimeError, match="Update the add-on"):
            getattr(ops, name)()
    set_controls(rigged, quality="HIGH", style="STYLISED", surface_style="TOON", hour=1)
    set_controls(rigged, camera_effects=True)
    material.weather_cycle.exclude = True
    rigged.frame_set(5)
    scene = reopen(tmp_path / "later.blend")
    assert everything(scene) == before
    assert "Update the add-on" in warnings(scene)[0][0]
    assert run(["state", str(tmp_path / "later.blend")]) == 2


def test_a_linked_scene_is_refused(rigged, tmp_path):
    add_card()
    rigged.name, rigged.frame_end = "Linked", 3
    library = save(tmp_path / "library.blend")
    empty_file()
    scene = bpy.context.window.scene = append(library, "scenes", "Linked", link=True)
    scene.view_layers[0].update()
    before = everything(scene)
    for name in EDITING:
        with pytest.raises(RuntimeError, match="linked from a library"):
            getattr(ops, name)()
    assert everything(scene) == before


def camera_at_nan(scene):
    scene.camera.location.x = math.nan


def camera_keyed_to_nan(scene):
    for frame in (1, 20):
        scene.camera.keyframe_insert("location", index=0, frame=frame)
    action_curves(scene.camera.animation_data)[0].keyframe_points.foreach_set(
        "co", (1, 0, 20, math.nan)
    )


def infinite_vertex(scene):
    mesh = scene.objects["Plane"].data
    mesh.vertices.foreach_set("co", [math.inf] + [0.0] * 11)
    mesh.update()


def keyed_to_nan(scene):
    set_keys(scene, "weather", [(1, 0), (20, math.nan)])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (camera_at_nan, "'Camera'"),
        (camera_keyed_to_nan, "'Camera'"),
        (infinite_vertex, "'Plane'"),
        (lambda scene: set_controls(scene, hour=math.nan), "hour"),
        (lambda scene: set_controls(scene, sun_tint=(1, math.nan, 1)), "sun_tint"),
        (keyed_to_nan, "weather"),
    ],
)
def test_a_number_that_is_not_finite_is_named(rigged, tmp_path, capsys, spoil, cause):
    add_card()
    spoil(rigged)
    rigged.view_layers[0].update()
    before = everything(rigged)
    for operator in (ops.setup, ops.refresh, ops.bake):
        with pytest.raises(RuntimeError, match=f"{cause}.* not a finite number"):
            operator()
    assert everything(rigged) == before
    shot = str(save(tmp_path / "shot.blend"))
    assert cause in warnings(rigged)[0][0]
    ops.remove()
    before = everything(rigged)
    with pytest.raises(RuntimeError, match="not a finite number"):
        ops.setup()
    assert everything(rigged) == before
    assert run(["state", shot]) == 2
    assert "Traceback" not in capsys.readouterr().err
