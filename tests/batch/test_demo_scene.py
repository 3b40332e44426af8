"""The demo scene offers what the weather needs: sky, distance, shelter and hollows."""

from collections import Counter

import bpy
import numpy as np
import pytest
from mathutils import Vector

from tests.support.studio import empty_file
from weather_cycle.batch.demo import build_demo_scene, site

UP = Vector((0, 0, 1))


def fresh_demo():
    empty_file()
    build_demo_scene(bpy.context.scene)
    bpy.context.view_layer.update()
    return bpy.context.scene


@pytest.fixture
def scene():
    return fresh_demo()


def cast(scene, origin, direction):
    """The name of the first object hit and its distance, or None and infinity."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    hit, point, _, _, target, _ = scene.ray_cast(depsgraph, origin, direction)
    return (target.name, (point - origin).length) if hit else (None, np.inf)


def seen_by(scene, camera):
    corners = camera.data.view_frame(scene=scene)
    origin, turn = camera.matrix_world.translation, camera.matrix_world.to_3x3()
    return [
        cast(scene, origin, turn @ Vector((u * corners[0].x, v * corners[0].y, corners[0].z)))
        for u in np.linspace(-1, 1, 24)
        for v in np.linspace(-1, 1, 30)
    ]


def ground_z(scene, right, ahead):
    hit, point, *_ = scene.objects["Ground"].ray_cast((*site.from_view(right, ahead), 50), -UP)
    assert hit
    return point.z


def test_main_camera_frames_sky_far_hills_cabin_and_pond(scene):
    hits = seen_by(scene, scene.camera)
    names = Counter(name for name, _ in hits)
    assert 0.35 < names[None] / len(hits) < 0.6
    assert {"Cabin", "Pond"} <= names.keys()
    assert 2000 < max(distance for name, distance in hits if name) < scene.camera.data.clip_end
    east, north, _ = scene.camera.matrix_world.to_3x3() @ -UP
    assert 235 < np.degrees(np.arctan2(east, north)) % 360 < 260


def test_porch_roof_covers_the_porch_camera_and_the_lamp(scene):
    camera = scene.objects["Porch Camera"]
    for sheltered in (camera, scene.objects["Porch Lamp"]):
        name, distance = cast(scene, sheltered.matrix_world.translation, UP)
        assert name == "Cabin"
        assert distance < 1.5
    hits = seen_by(scene, camera)
    assert sum(distance > 5 for _, distance in hits) > 0.4 * len(hits)


def test_road_has_ruts_with_hollows_and_a_camera_low_over_them(scene):
    def profile(offset_m):
        rows = np.arange(2, 20, 0.25)
        return np.array([ground_z(scene, site.road_centre_m(a) + offset_m, a) for a in rows])

    for side in (-1, 1):
        rut = profile(side * site.RUT_OFFSET_M)
        assert np.all(profile(0) - rut > 0.02)
        rim = np.minimum(np.maximum.accumulate(rut), np.maximum.accumulate(rut[::-1])[::-1])
        assert np.max(rim - rut) > 0.04, "water would run off"
    assert cast(scene, scene.objects["Road Camera"].location, -UP)[1] < 0.7


def test_pond_lies_in_a_hollow_that_hides_its_edge(scene):
    assert ground_z(scene, *site.POND_VIEW) < site.WATER_Z - 0.3
    for vertex in scene.objects["Pond"].data.vertices:
        assert ground_z(scene, *site.to_view(*vertex.co.xy)) > vertex.co.z


def test_trees_are_instances_within_the_triangle_budget(scene):
    for species in ("Birch", "Spruce"):
        trees = [tree for tree in scene.objects if tree.name.startswith(species)]
        assert 3 <= len({tree.data for tree in trees}) < len(trees) / 10
    meshes = [item.data for item in scene.objects if item.type == "MESH"]
    assert len(meshes) < 2000
    assert sum(len(mesh.loop_triangles) for mesh in meshes) < 1_500_000
    assert not any(mesh.validate() for mesh in set(meshes))


def test_materials_and_lights_are_ready_for_set_up(scene):
    assert scene.world is None
    assert [(lamp.type, lamp["demo_dusk_light"]) for lamp in bpy.data.lights] == [
        ("POINT", True)
    ] * 2
    assert len(bpy.data.materials) <= 8
    for material in bpy.data.materials:
        nodes = material.node_tree.nodes
        (output,) = (node for node in nodes if node.type == "OUTPUT_MATERIAL")
        shader = output.inputs[0].links[0].from_node
        assert shader.type == "BSDF_PRINCIPLED"
        assert sum(node.type == "ATTRIBUTE" for node in nodes) <= 2
        glows = shader.inputs["Emission Strength"].default_value > 0
        assert glows == bool(material.get("demo_dusk_light"))


def test_every_build_is_the_same():
    def fingerprint(scene):
        placements = {item.name: item.matrix_world.copy() for item in scene.objects}
        shapes = {mesh.name: mesh.vertices[-1].co[:] for mesh in bpy.data.meshes}
        return placements, shapes

    assert fingerprint(fresh_demo()) == fingerprint(fresh_demo())
