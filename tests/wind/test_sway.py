"""Swaying plants, judged by their evaluated geometry."""

import bpy
import numpy as np
import pytest

from tests.support.studio import aim, set_controls
from weather_cycle.batch.demo.mesh import ring_faces
from weather_cycle.nodes.builder import Node, building
from weather_cycle.rig.blender.modifiers import read_inputs

ops = bpy.ops.weather_cycle
HEIGHT, RINGS, LEAVES = 10.0, 11, 60
TRUNK = RINGS * 4
FOOT, MIDDLE, TOP = slice(0, 4), slice(20, 24), slice(TRUNK - 4, TRUNK)


@pytest.fixture
def windy(scene):
    """A steady gale that blows along +X."""
    aim(scene, at=(0, -12, 2))
    set_controls(scene, quality="DRAFT", weather_mode="DETAILED", wind_m_s=15, wind_direction=270)
    set_controls(scene, gustiness=0, blown_leaves=0)
    set_controls(scene, format_version=1, start_frame=1, seed=0)  # the wind without the slow sky
    return scene


def mesh_of(points, faces):
    mesh = bpy.data.meshes.new("Plant")
    mesh.from_pydata(np.asarray(points).tolist(), [], np.asarray(faces).tolist())
    return mesh


def tree_shape():
    square = np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)]) * 0.1
    trunk = np.concatenate([square + (0, 0, z) for z in np.linspace(0, HEIGHT, RINGS)])
    turn, z = 2.4 * np.arange(LEAVES), np.linspace(4, 9, LEAVES)
    stalks = np.stack([2 * np.cos(turn), 2 * np.sin(turn), z], axis=1)
    leaves = (stalks[:, None] + square).reshape(-1, 3)
    cards = TRUNK + np.arange(4 * LEAVES).reshape(-1, 4)
    return np.concatenate([trunk, leaves]), np.concatenate([ring_faces(RINGS, 4), cards])


def place(data, at=(0, 0, 0), into=None, **settings):
    made = bpy.data.objects.new("Plant", data)
    (into or bpy.context.scene.collection).objects.link(made)
    made.location = at
    for name, value in settings.items():
        setattr(made, name, value)
    return made


def tree(**settings):
    return place(mesh_of(*tree_shape()), **settings)


def select(*objects):
    bpy.context.view_layer.update()
    for each in bpy.context.view_layer.objects:
        each.select_set(each in objects)


def sway(*objects, **options):
    select(*objects)
    ops.sway_foliage(**options)


def shown(owner):
    """The mesh, world points and random number of everything that an object draws."""
    found = []
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        drawn, matrix = each.object, np.array(each.matrix_world)
        is_mine = (each.parent or drawn).original == owner and drawn.type == "MESH"
        if is_mine and len(drawn.data.vertices):
            points = np.empty((len(drawn.data.vertices), 3))
            drawn.data.vertices.foreach_get("co", points.ravel())
            world = points @ matrix[:3, :3].T + matrix[:3, 3]
            found.append((drawn.data.as_pointer(), world, each.random_id))
    return sorted(found, key=lambda each: each[1][FOOT].mean(axis=0).round(1).tolist())


def points_of(owner):
    return np.concatenate([points for _, points, _ in shown(owner)])


def scatter(source, feet):
    """An object whose Geometry Nodes put an object or a collection, turned, on each foot."""
    ground = place(mesh_of(feet, []))
    nodes = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        nodes.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    with building(nodes):
        is_object = isinstance(source, bpy.types.Object)
        info = Node("GeometryNodeObjectInfo" if is_object else "GeometryNodeCollectionInfo", source)
        inputs = {
            "Points": Node("NodeGroupInput").geometry(),
            "Instance": info.geometry("Geometry" if is_object else "Instances"),
        }
        plants = Node("GeometryNodeInstanceOnPoints", named=inputs)
        plants.node.inputs["Rotation"].default_value = (0, 0, 2)
        Node("NodeGroupOutput", plants.geometry())
    ground.modifiers.new("Scatter", "NODES").node_group = nodes
    return ground


def collection_of(*meshes_at):
    collection = bpy.data.collections.new("Plants")
    for mesh, at in meshes_at:
        place(mesh, at, into=collection)
    return collection


def forest(kind, feet):
    """Turned trees at these feet, instanced in one of the ways that Blender offers."""
    mesh, turned = mesh_of(*tree_shape()), {"rotation_euler": (0, 0, 2)}
    if kind == "shared mesh":
        return [place(mesh, foot, **turned) for foot in feet]
    if kind == "scattered object":
        return [scatter(bpy.data.objects.new("Source", mesh), feet)]
    if kind == "scattered collection":
        return [scatter(collection_of((mesh, (0, 0, 0))), feet)]
    if kind == "grove":
        plants, feet = collection_of(*((mesh, (-x, -y, z)) for x, y, z in feet)), [(0, 0, 0)]
        turned = {"rotation_euler": (0, 0, np.pi)}
    else:
        plants = collection_of((mesh, (5, 0, 0)))
        plants.instance_offset = (5, 0, 0)
    settings = {"instance_type": "COLLECTION", "instance_collection": plants}
    return [place(None, foot, **settings, **turned) for foot in feet]


FORESTS = ["shared mesh", "collection", "scattered object", "scattered collection", "grove"]


def test_trunk_branches_and_leaves_move_and_any_frame_stands_alone(windy):
    plant = tree()
    rest = points_of(plant)
    sway(plant)
    frames = {}
    for frame in (1, 2, 30, 700):
        windy.frame_set(frame)
        frames[frame] = points_of(plant)
    moved = frames[30] - rest
    assert abs(moved[FOOT]).max() < 1e-5
    assert 0.5 < moved[TOP, 0].mean() < 2.5
    assert moved[MIDDLE, 0].mean() == pytest.approx(moved[TOP, 0].mean() / 4, rel=0.1)
    step = frames[2] - frames[1]
    assert 0.001 < abs(step).max() < 0.25
    leaves = step[TRUNK:].reshape(-1, 4, 3)
    assert np.median(np.ptp(leaves, axis=1).max(axis=1)) > 0.02, "leaves turn"
    edges = np.linalg.norm(np.diff(frames[30][TRUNK:].reshape(-1, 4, 3), axis=1), axis=2)
    assert np.median(edges) == pytest.approx(0.1414, rel=0.1), "and keep their size"
    windy.frame_set(30)
    assert np.array_equal(points_of(plant), frames[30])

    set_controls(windy, sway_detail=0)
    branches = (frames[30] - points_of(plant))[TRUNK:].reshape(-1, 4, 3).mean(axis=1)
    assert branches.std(axis=0).min() > 0.04, "branches do not move as one"
    for calm in ({"sway": 0}, {"sway": 1, "wind_m_s": 0}):
        set_controls(windy, **calm)
        assert np.array_equal(points_of(plant), rest)


def test_motion_is_the_same_in_any_object_space_and_unit_scale(windy):
    points, faces = tree_shape()
    plant = tree()
    odd = place(mesh_of(points, faces), rotation_euler=(1.5, 0.3, 2), scale=(0.02, -3, 0.5))
    bpy.context.view_layer.update()
    odd.data.transform(odd.matrix_world.inverted())
    sway(plant)
    sway(odd)
    windy.frame_set(20)
    expected = points_of(plant)
    assert points_of(odd)[:TRUNK] == pytest.approx(expected[:TRUNK], abs=0.002)

    windy.unit_settings.scale_length = 0.01
    windy.camera.location *= 100
    plant.scale = (100, 100, 100)
    windy.frame_set(20)
    assert np.percentile(abs(points_of(plant) / 100 - expected), 95) < 0.002


@pytest.mark.parametrize("kind", FORESTS)
def test_a_forest_stays_instanced_leans_downwind_and_is_restored(windy, kind):
    objects = forest(kind, [(0, 0, 0), *((7.0 * n, 200, n) for n in range(12))])

    def drawn():
        return [each for owner in objects for each in shown(owner)]

    def everything():
        kinds = ("objects", "collections", "meshes", "node_groups")
        own = [(o.instance_collection, len(o.modifiers)) for o in objects]
        return own, [sorted(getattr(bpy.data, kind).keys()) for kind in kinds]

    rest, before = drawn(), everything()
    sway(*objects)
    once, counts = drawn(), list(map(len, everything()[1]))
    assert len({mesh for mesh, *_ in once}) == 2, "one bent tree, and one mesh for all others"
    bows = []
    for (_, still, _), (_, swaying, _) in zip(rest, once, strict=True):
        moved = swaying - still
        assert abs(moved[FOOT]).max() < 0.001
        assert 0.5 < moved[TOP, 0].mean() > 2 * abs(moved[TOP, 1].mean())
        bows.append(moved[MIDDLE, 0].mean() / moved[TOP, 0].mean())
    assert sorted(bows) == pytest.approx([0.25] + [0.5] * 12, abs=0.03)

    sway(*objects)
    assert list(map(len, everything()[1])) == counts
    assert all(np.allclose(a[1], b[1], atol=1e-4) for a, b in zip(drawn(), once, strict=True))
    set_controls(windy, wind_m_s=0)
    assert all(np.allclose(a[1], b[1], atol=1e-4) for a, b in zip(drawn(), rest, strict=True))
    ops.still_foliage()
    assert everything() == before


@pytest.mark.parametrize("kind", ["shared mesh", "scattered object"])
def test_nothing_pops_as_the_camera_leaves(windy, kind):
    objects = forest(kind, [(0, 0, 0), (60, 300, 0)])
    sway(*objects)
    views = []
    for distance in np.arange(10, 22, 0.25):
        windy.camera.location.y = -distance
        views.append(shown(objects[0])[0])
    points = np.array([points for _, points, _ in views])
    assert abs(points[-1] - points[0]).max() > 0.3
    assert abs(np.diff(points, axis=0)).max() < 0.06
    assert len({random for *_, random in views}) == 1


def test_quality_sets_how_many_plants_are_bent(windy):
    feet = [(x + 0.1 * y, y, 0) for x in range(-60, 61, 6) for y in range(-60, 61, 6)]
    [plants] = forest("scattered object", feet)
    sway(plants)
    for quality, most in (("DRAFT", 4), ("STANDARD", 16)):
        set_controls(windy, quality=quality)
        assert len({mesh for mesh, *_ in shown(plants)}) == most + 1


def test_a_meadow_sways_blade_by_blade_on_still_ground(windy):
    random = np.random.default_rng(1)
    roots = random.uniform(-4, 4, (200, 1, 1)) * (1, 0, 0.3) + random.random((200, 1, 1)) * (
        0,
        3,
        0,
    )
    blades = roots + np.array([(-0.01, 0, 0), (0.01, 0, 0), (0, 0, 0.4)])
    ground = [(-9, -9, -2), (9, -9, -1), (0, 9, -2)]
    points = np.concatenate([blades.reshape(-1, 3), ground])
    meadow = place(mesh_of(points, np.arange(603).reshape(-1, 3)), rotation_euler=(0, 0, 1))
    rest = points_of(meadow)
    sway(meadow)
    moved = (points_of(meadow) - rest).reshape(-1, 3, 3)
    assert not moved[:, :2].any()
    assert not moved[-1].any()
    tips = moved[:-1, 2]
    assert tips[:, 0].min() > 0.1
    assert tips[:, 0].std() > 0.01
    assert np.linalg.norm(tips + (0, 0, 0.4), axis=1) == pytest.approx(0.4, abs=0.001)


def test_painted_stiffness_overrides_height(windy):
    plant = tree()
    plant.vertex_groups.new(name="Mine").add(range(24), 1.0, "REPLACE")
    rest = points_of(plant)
    sway(plant, stiffness="Mine")
    moved = points_of(plant) - rest
    assert abs(moved[:24]).max() < 1e-5
    assert moved[24:TRUNK, 0].min() > 0.5
    sway(plant, flexibility=0.5)
    assert read_inputs(plant.modifiers[0])["Stiffness"] == "Mine"
    assert (points_of(plant) - rest)[TOP, 0] == pytest.approx(moved[TOP, 0] / 2, rel=0.05)


def test_a_trunk_and_its_leaves_bend_as_one_plant(windy):
    points, faces = tree_shape()
    whole, parent = tree(), place(None)
    place(mesh_of(points[:TRUNK], faces[:-LEAVES]), parent=parent)
    crown = place(mesh_of(points[TRUNK:], faces[-LEAVES:] - TRUNK), parent=parent)
    sway(whole)
    sway(parent)
    for each in (whole, crown):  # each numbers its own leaves, which so flutter differently
        assert read_inputs(each.modifiers[0])["Top"][2] == pytest.approx(HEIGHT)
    assert points_of(crown) == pytest.approx(points_of(whole)[TRUNK:], abs=0.3)


def test_a_source_does_not_sway_as_well_as_its_instances(windy):
    [instance] = forest("collection", [(0, 0, 0)])
    [source] = instance.instance_collection.objects
    windy.collection.children.link(instance.instance_collection)
    sway(instance)
    alone = points_of(instance)
    sway(instance, source)
    assert points_of(instance) == pytest.approx(alone)


def test_instanced_leaves_ride_on_their_tree_and_flutter(windy):
    points, faces = tree_shape()
    leaf = bpy.data.objects.new("Leaf", mesh_of(points[FOOT], [range(4)]))
    plant = scatter(leaf, points[TRUNK::4])
    nodes = plant.modifiers[0].node_group
    [output] = (node for node in nodes.nodes if node.type == "GROUP_OUTPUT")
    with building(nodes):
        trunk = bpy.data.objects.new("Trunk", mesh_of(points[:TRUNK], faces[:-LEAVES]))
        both = Node("GeometryNodeJoinGeometry", Node("GeometryNodeObjectInfo", trunk).geometry(4))
        nodes.links.new(output.inputs[0].links[0].from_socket, both.node.inputs[0])
        nodes.links.new(both.node.outputs[0], output.inputs[0])
    sway(plant)
    drawn = shown(plant)
    leaves = np.array([points for _, points, _ in drawn if len(points) == 4])
    assert len({mesh for mesh, *_ in drawn}) == 2
    assert leaves[..., 0].mean() > 0.3
    assert np.median(np.ptp(leaves[..., 2], axis=1)) > 0.02


def test_hair_curves_and_bevelled_curves_bend(windy):
    hair = bpy.data.hair_curves.new("Hair")
    hair.add_curves([2] * 3)
    rest = np.array([(x, 0, x + z) for x in range(3) for z in (0, 0.5)], np.float32)
    hair.attributes["position"].data.foreach_set("vector", rest.ravel())
    stem = bpy.data.curves.new("Stem", "CURVE")
    stem.dimensions, stem.bevel_depth = "3D", 0.01
    stem.splines.new("POLY").points.add(1)
    stem.splines[0].points[1].co = (0, 0, 2, 1)
    grass, reed = place(hair), place(stem, (0, 5, 0))
    sway(grass, reed)
    bent = grass.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.attributes["position"]
    moved = np.array([point.vector[:] for point in bent.data]) - rest
    assert not moved[::2].any()
    assert moved[1::2, 0].min() > 0.1
    assert points_of(reed)[:, 0].max() > 0.3


def test_a_far_copy_keeps_its_object_s_own_material(windy):
    near, far = forest("shared mesh", [(0, 0, 0), (0, 200, 0)])
    near.data.materials.append(bpy.data.materials.new("Green"))
    far.material_slots[0].link = "OBJECT"
    far.material_slots[0].material = bpy.data.materials.new("Gold")
    sway(near, far)
    worn = {
        each.parent.original: each.object.material_slots[0].material.name
        for each in bpy.context.evaluated_depsgraph_get().object_instances
        if each.is_instance
    }
    assert worn == {near: "Green", far: "Gold"}


def test_sway_survives_saving_and_remove_takes_it_off(windy, tmp_path):
    objects = [*forest("shared mesh", [(0, 0, 0), (0, 90, 0)]), *forest("collection", [(9, 0, 0)])]
    names, before = [each.name for each in objects], {o.name for o in bpy.data.objects}
    sway(*objects)
    expected = [points_of(each) for each in objects]
    for _ in range(2):  # data that has lost its last user survives one save
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    for name, points in zip(names, expected, strict=True):
        assert points_of(bpy.data.objects[name]) == pytest.approx(points)
    ops.remove()
    assert set(bpy.data.objects.keys()) == {n for n in before if not n.startswith("WC")}
    assert bpy.data.objects[names[2]].instance_collection.name == "Plants"
    assert not bpy.data.node_groups


def test_bad_selections_are_named_and_change_nothing(windy, tmp_path, capfd):
    source = tree(name="Oak")
    bpy.data.libraries.write(str(tmp_path / "oak.blend"), {source})
    bpy.data.objects.remove(source)
    with bpy.data.libraries.load(str(tmp_path / "oak.blend"), link=True) as (_, linked):
        linked.objects = ["Oak"]
    [oak] = linked.objects
    windy.collection.objects.link(oak)
    floor = place(mesh_of([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(0, 1, 2)]), name="Floor")
    for chosen, cause in ((windy.camera, "Select trees"), (oak, "Linked.*Oak"), (floor, "flat")):
        with pytest.raises(RuntimeError, match=cause):
            sway(chosen)
        assert not chosen.modifiers
    own = tree()
    capfd.readouterr()
    sway(oak, own)
    assert "Linked objects cannot sway: Oak." in capfd.readouterr().out
    assert own.modifiers
    ops.remove()
    with pytest.raises(RuntimeError, match="Set Up"):
        sway(own)
