import bpy
import numpy as np
import pytest
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector

from tests.support.batch import add_box
from weather_cycle.batch.camera import ensure_camera
from weather_cycle.batch.scenes import open_scene


def in_frame(scene, objects):
    """The objects' vertices as x and y from 0 to 1 across the frame, and depth."""
    bpy.context.view_layer.update()
    points = [o.matrix_world @ vertex.co for o in objects for vertex in o.data.vertices]
    return np.array([world_to_camera_view(scene, scene.camera, point) for point in points])


def assert_framed(scene, objects, share_seen=1.0):
    x, y, depth = in_frame(scene, objects).T
    lens = scene.camera.data
    seen = (abs(x - 0.5) < 0.5) & (abs(y - 0.5) < 0.5)
    seen &= (lens.clip_start < depth) & (depth < lens.clip_end)
    assert seen.mean() >= share_seen
    assert max(np.ptp(x[seen]), np.ptp(y[seen])) > 0.45


@pytest.mark.parametrize("scale", [0.01, 1, 1000])
@pytest.mark.parametrize("size_px", [(1920, 1080), (1080, 1920)])
def test_the_subject_fills_the_frame_at_any_scale_and_the_ground_is_ignored(scene, scale, size_px):
    scene.render.resolution_x, scene.render.resolution_y = size_px
    add_box(scene, size=(2000 * scale, 2000 * scale, 0))
    house = add_box(scene, size=(8 * scale, 6 * scale, 7 * scale), at=(300 * scale, 0, 0))
    assert ensure_camera(scene)
    assert_framed(scene, [house])


def test_strays_and_hidden_objects_do_not_pull_the_camera_away(scene):
    house = add_box(scene, size=(8, 6, 7))
    add_box(scene, size=(0.2, 0.2, 0.2), at=(5000, 0, 0))
    add_box(scene, size=(500, 500, 500)).hide_render = True
    ensure_camera(scene)
    assert_framed(scene, [house])


def test_an_empty_scene_gets_half_a_frame_of_sky(scene):
    ensure_camera(scene)
    bpy.context.view_layer.update()
    ahead = scene.camera.matrix_world.to_quaternion() @ Vector((0, 0, -1))
    assert ahead.z == pytest.approx(0, abs=1e-6)
    assert scene.camera.location.z == pytest.approx(1.7)


def test_the_scenes_own_camera_is_used(scene):
    camera = bpy.data.objects.new("Mine", bpy.data.cameras.new("Mine"))
    scene.collection.objects.link(camera)
    assert "Mine" in ensure_camera(scene)[0]
    assert ensure_camera(scene) == []
    assert scene.camera == camera
    assert len(bpy.data.cameras) == 1


@pytest.mark.parametrize(
    ("name", "subject"),
    [
        ("truck_town/town_model.gltf", "House"),
        ("japanese-bridge-garden.glb", ""),
        ("tree/scene.gltf", ""),
    ],
)
def test_other_peoples_scenes_are_framed(scene, shared_data, name, subject):
    scene = open_scene(shared_data / "scenes" / name)
    ensure_camera(scene)
    meshes = [o for o in scene.objects if o.type == "MESH" and o.name.startswith(subject)]
    assert_framed(scene, meshes, share_seen=0.98)
