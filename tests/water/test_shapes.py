"""The shapes of water, its operators, and its life in a file."""

import bpy
import numpy as np
import pytest

from tests.support.studio import add_card, set_controls
from weather_cycle.nodes.water.marks import FLOW, SHORE
from weather_cycle.rig.blender.modifiers import set_inputs
from weather_cycle.rig.water.bodies import body_of
from weather_cycle.rig.water.shapes import smooth_curve

OPS = bpy.ops.weather_cycle


def shape_of(water, *marks):
    """World positions of the evaluated mesh, then the named attributes."""
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        if instance.object.original == water and instance.object.type == "MESH":
            mesh, matrix, found = instance.object.data, np.array(instance.matrix_world), []
            for name in ("position", *marks):
                values = np.empty(len(mesh.vertices) * 3, np.float32)
                mesh.attributes[name].data.foreach_get("vector", values)
                found.append(values.reshape(-1, 3))
            found[0] = found[0] @ matrix[:3, :3].T + matrix[:3, 3]
            return found if marks else found[0]
    raise AssertionError(f"{water.name} has no mesh")


def add_ground(height, size=24.0, unit_m=1.0):
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=48, y_subdivisions=48, size=size)
    for vertex in bpy.context.object.data.vertices:
        vertex.co.z = height(*vertex.co.xy)
        vertex.co /= unit_m


def add(kind, at=(0, 0, 0), **options):
    bpy.context.scene.cursor.location = at
    getattr(OPS, f"add_{kind}")(at_cursor=True, **options)
    return bpy.context.object


def select_curve(points):
    bpy.ops.object.select_all(action="DESELECT")
    curve = bpy.data.objects.new("Path", smooth_curve("Path", np.array(points, float)))
    bpy.context.collection.objects.link(curve)
    curve.select_set(True)
    return curve


@pytest.mark.parametrize("unit_m", [1.0, 0.01])
def test_a_pond_fills_its_hollow_and_knows_the_depth_at_any_scale(scene, unit_m):
    scene.unit_settings.scale_length = unit_m
    add_ground(lambda x, y: 0.1 * np.hypot(x, y), unit_m=unit_m)
    places, field = shape_of(add("pond", depth_m=0.5), SHORE)
    radius_m = np.hypot(*places.T[:2]) * unit_m
    assert places[:, 2] * unit_m == pytest.approx(0.5, abs=1e-4)
    assert 5 < radius_m.max() < 7
    assert field[:, 0] == pytest.approx(0.5 - 0.1 * radius_m, abs=0.03)
    assert field[:, 2] == pytest.approx(0.5 - 0.1 * radius_m, abs=0.03)


def test_refresh_finds_a_new_post_and_leaves_no_old_copies(scene):
    add_card(at=(0, 0, -2))
    pond = add_card(size=6)
    pond.rotation_euler.z, pond.scale.x = 0.5, 1.5
    OPS.add_pond()
    bpy.ops.mesh.primitive_cube_add(size=0.4, location=(1, 1, 0))
    assert abs(shape_of(pond, SHORE)[1][:, 0]).min() > 1.9
    objects = len(bpy.data.objects)
    OPS.refresh()
    places, field = shape_of(pond, SHORE)
    touching = places[abs(field[:, 0]) < 0.03]
    assert len(touching) > 20
    assert abs(touching[:, :2] - 1).max() < 0.25
    assert len(bpy.data.objects) == objects
    assert len(pond.data.vertices) == 4


def test_a_copied_pond_gets_its_own_shore(scene):
    add_card(at=(0, 0, -1))
    add_card(at=(50, 0, -0.25))
    first = add_card(size=4)
    OPS.add_pond()
    second = first.copy()
    scene.collection.objects.link(second)
    second.location.x = 50
    OPS.refresh()
    assert shape_of(first, SHORE)[1][:, 2] == pytest.approx(1, abs=1e-3)
    assert shape_of(second, SHORE)[1][:, 2] == pytest.approx(0.25, abs=1e-3)


def test_a_stream_lies_on_the_ground_runs_downhill_and_whitens_on_the_steep(scene):
    def ground(x, _y):
        return np.clip(x * 0.4, 0, 1)

    add_ground(ground)
    stream = select_curve([(-8, 0, 3), (0, 0, 3), (8, 0, 3)])
    OPS.add_stream()
    places, flow = shape_of(stream, FLOW)
    x, y, z = places.T
    assert np.median((z - ground(x, y))[abs(y) < 0.3]) == pytest.approx(0.08, abs=0.03)
    assert np.corrcoef(x, flow[:, 0])[0, 1] < -0.95
    assert flow[(x > 0.5) & (x < 2), 2].mean() > 0.4 > 10 * flow[x > 5, 2].mean()
    set_inputs(body_of(stream).modifier, {"Follow Ground": 0.0, "Width M": 1.0})
    places = shape_of(stream)
    assert places[:, 2].min() > 2.5
    assert np.ptp(places[:, 1]) == pytest.approx(1, abs=0.02)


def test_a_new_stream_finds_the_way_down(scene):
    add_ground(lambda x, y: 0.2 * y + 0.2 * abs(x))
    places = shape_of(add("stream", length_m=10))
    assert places[:, 1].min() < -8
    assert abs(places[:, 0]).max() < 2.5


@pytest.mark.parametrize("way", [1, -1])
def test_a_waterfall_takes_the_low_side_and_lands_on_the_pond(scene, way):
    add_ground(lambda x, y: np.clip(3 * x + 5, 0, 5))
    add_card(size=12, at=(-4, 0, 1))
    OPS.add_pond()
    fall = select_curve([(0, -way, 5.1), (0, way, 5.1)])
    OPS.add_waterfall()
    x, _, z = shape_of(fall).T
    assert 0.6 < z.min() < 1.05
    falling = (z > 1.7) & (z < 4.5)
    assert np.mean(z[falling] > 3 * x[falling] + 5) > 0.98, "inside the rock"


def test_wind_bends_a_waterfall_and_any_frame_stands_alone(rigged):
    add_card(size=40)
    fall = select_curve([(0, -1, 6), (0, 1, 6)])
    OPS.add_waterfall()

    def at(frame, **controls):
        set_controls(rigged, **controls)
        rigged.frame_set(frame)
        return shape_of(fall)

    calm, blown = at(5, wind=0), at(5, wind=0.6, wind_direction=0)
    assert blown[blown[:, 2] < 1, 1].mean() < calm[calm[:, 2] < 1, 1].mean() - 0.3
    assert not np.array_equal(at(40), blown)
    assert np.array_equal(at(5), blown)


@pytest.mark.parametrize("side", [1, -1], ids=["floor", "ceiling"])
def test_a_blob_reaches_for_a_surface_and_takes_its_normal(scene, side):
    add_card()
    blob = add("blob", at=(0, 0, side * 1.1), radius_m=1)
    assert (shape_of(blob)[:, 2] * side).min() <= 0
    blob.location.z, blob.rotation_euler.x, blob.scale.y = side * 0.4, 1.0, 0.8
    places = shape_of(blob)
    mesh = blob.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    to_world = np.array(blob.matrix_world.inverted())[:3, :3]
    normals = np.array([each.vector for each in mesh.vertex_normals]) @ to_world
    foot = abs(places[:, 2]) < 0.03
    assert np.ptp(places[foot, 0]) > 2.2
    assert (normals[foot, 2] * side / np.linalg.norm(normals[foot], axis=1)).min() > 0.95
    blob.location.z, blob.scale.y = side * 2.5, 1
    assert np.linalg.norm(shape_of(blob) - blob.location, axis=1) == pytest.approx(1, abs=1e-3)


def test_a_keyed_blob_clings_all_along_its_way(scene):
    add_card(size=2, at=(30, 0, 0))
    blob = add("blob", at=(0, 0, 0.11))
    for frame, x in ((1, 0), (20, 30)):
        blob.location.x = x
        blob.keyframe_insert("location", frame=frame)
    OPS.refresh()
    scene.frame_set(20)
    assert shape_of(blob)[:, 2].min() <= 0


@pytest.mark.parametrize(
    ("operator", "primitive", "message"),
    [
        ("add_pond", "mesh.primitive_cube_add", "not level"),
        ("add_pond", "mesh.primitive_circle_add", "no faces"),
        ("add_stream", "mesh.primitive_plane_add", "needs a curve"),
        ("add_waterfall", "object.empty_add", "needs a curve"),
        ("add_blob", "curve.primitive_bezier_curve_add", "needs a mesh"),
        ("add_glass", "object.empty_add", "needs a mesh"),
    ],
)
def test_a_bad_selection_is_named_and_changes_nothing(scene, operator, primitive, message):
    family, name = primitive.split(".")
    getattr(getattr(bpy.ops, family), name)()
    with pytest.raises(RuntimeError, match=message):
        getattr(OPS, operator)()
    assert not bpy.context.object.modifiers
    assert not bpy.data.materials
