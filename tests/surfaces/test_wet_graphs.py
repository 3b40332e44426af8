"""Treating other people's materials, and giving them back."""

import bpy
import numpy as np
import pytest

from tests.support.shots import sun_at
from tests.support.storm import refresh
from tests.support.studio import add_card, brightness, graph_of, render, set_controls
from tests.support.wet import from_above
from weather_cycle.batch.camera import ensure_camera
from weather_cycle.batch.scenes import open_scene
from weather_cycle.rig.surfaces.materials import treat_materials
from weather_cycle.rig.timeline.keys import all_curves

ops = bpy.ops.weather_cycle


def node(tree, kind, *inputs, **values):
    made = tree.nodes.new(kind if kind.startswith("Node") else f"ShaderNode{kind}")
    for socket, source in zip(made.inputs, inputs, strict=False):
        if source is not None:
            tree.links.new(source, socket)
    for name, value in values.items():
        made.inputs[name].default_value = value
    return made.outputs[0] if made.outputs else made


def grouped(tree, build):
    group = bpy.data.node_groups.new("Mine", "ShaderNodeTree")
    group.interface.new_socket("Shader", in_out="OUTPUT", socket_type="NodeSocketShader")
    panel = group.interface.new_panel("Knobs")
    group.interface.new_socket("Knob", socket_type="NodeSocketFloat", parent=panel)
    node(group, "NodeGroupOutput", build(group))
    instance = tree.nodes.new("ShaderNodeGroup")
    instance.node_tree = group
    return instance.outputs[0]


def chalk(tree):
    return node(tree, "BsdfDiffuse")


def rough(tree, **values):
    return node(tree, "BsdfPrincipled", Roughness=1, **values)


def gloss(tree):
    return node(tree, "BsdfAnisotropic", Color=(0.05, 0.05, 0.05, 1), Roughness=0.7)


def bumped(tree):
    shader, bump = rough(tree), node(tree, "Bump")
    tree.links.new(node(tree, "TexNoise"), bump.node.inputs["Height"])
    tree.links.new(bump, shader.node.inputs["Normal"])
    return shader


# Each kind of material, and whether it darkens.
KINDS = {
    "diffuse": (chalk, True),
    "mix": (lambda t: node(t, "MixShader", None, chalk(t), gloss(t)), True),
    "add": (lambda t: node(t, "AddShader", chalk(t), gloss(t)), True),
    "nested": (lambda t: grouped(t, lambda inner: grouped(inner, rough)), True),
    "bump": (bumped, True),
    "leaf": (lambda t: rough(t, Alpha=0.9), True),
    "old leaf": (lambda t: node(t, "MixShader", None, node(t, "BsdfTransparent"), chalk(t)), True),
    "metal": (lambda t: node(t, "BsdfAnisotropic", Roughness=0.4), False),
    "glass": (lambda t: node(t, "BsdfGlass", Roughness=0.1), False),
    "lamp": (lambda t: node(t, "Emission"), False),
}


def card_of(build, x=0.0):
    card = add_card(size=1, at=(x, 0, 0))
    tree = card.active_material.node_tree
    tree.nodes.clear()
    node(tree, "OutputMaterial", build(tree))
    return card


def users_graphs():
    trees = [m.node_tree for m in bpy.data.materials if m.node_tree and not m.name.startswith("WC")]
    trees += [group for group in bpy.data.node_groups if not group.name.startswith("WC")]
    return [(graph_of(tree), len(tree.interface.items_tree)) for tree in trees]


@pytest.fixture
def yard(rigged):
    set_controls(rigged, weather=1, wetness_mode="MANUAL", **sun_at(50))
    rigged.cycles.seed = 1
    return rigged


def row(scene, count, wetness):
    """The brightness of each card in a row."""
    from_above(scene, count, at=((count - 1) / 2, 0))
    scene.weather_cycle.wetness = wetness
    pixels = render(scene, 8 * count, 4, samples=16)
    return np.array([brightness(each[:, 2:-2]) for each in np.hsplit(pixels, count)])


def test_every_kind_is_unchanged_when_dry_gets_wet_and_comes_back_whole(yard, tmp_path):
    ops.restore_materials()  # or the first render would treat them
    for x, (build, _) in enumerate(KINDS.values()):
        card_of(build, x)
    # Or the glass would show the World's ground, which darkens too.
    backdrop = card_of(lambda tree: node(tree, "Emission", Strength=0))
    backdrop.location.z, backdrop.scale = -1, (100, 100, 1)
    graphs, before = users_graphs(), row(yard, len(KINDS), 0)
    ops.wet_materials()
    treated = users_graphs()
    assert row(yard, len(KINDS), 0) == pytest.approx(before, rel=0.02)
    darkened = row(yard, len(KINDS), 0.55) / before < 0.85
    assert dict(zip(KINDS, darkened, strict=True)) == {k: v[1] for k, v in KINDS.items()}
    ops.wet_materials()
    assert users_graphs() == treated
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "wet.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "wet.blend"))
    ops.restore_materials()
    assert users_graphs() == graphs


def test_an_old_style_material_gains_puddles_and_snow(yard):
    card = card_of(lambda tree: node(tree, "BsdfDiffuse", Color=(0, 0, 0, 1)))
    card.weather_cycle.puddles = 4
    refresh()
    dry, mirror = row(yard, 1, 0), row(yard, 1, 1)
    set_controls(yard, wetness_mode="AUTO", temperature=-9, initial_snow=1)
    assert 10 * dry < mirror < row(yard, 1, 0) / 10


def test_scope_and_exclusion_hold_for_materials_that_share_a_group(yard):
    ops.restore_materials()  # or a render would treat every new material
    first, second = card_of(lambda tree: grouped(tree, rough)), add_card(size=1, at=(1, 0, 0))
    second.data.materials[0] = first.active_material.copy()
    graphs, dry = users_graphs(), row(yard, 2, 0)

    def wet_ones():
        return (row(yard, 2, 0.55) < 0.7 * dry).tolist()

    ops.wet_materials(scope="SELECTION")
    assert wet_ones() == [False, True]
    bpy.context.view_layer.active_layer_collection = bpy.context.view_layer.layer_collection
    ops.wet_materials(scope="COLLECTION")
    assert wet_ones() == [True, True]
    first.active_material.weather_cycle.exclude = True
    assert wet_ones() == [False, True]
    first.active_material.weather_cycle.exclude = False
    ops.restore_materials(scope="SELECTION")
    refresh()
    assert wet_ones() == [True, False]
    ops.restore_materials()
    assert users_graphs() == graphs
    second.select_set(False)
    with pytest.raises(RuntimeError, match="Nothing is selected"):
        ops.wet_materials(scope="SELECTION")


def test_keys_and_drivers_follow_their_sockets_there_and_back(yard):
    ops.restore_materials()
    tree = card_of(
        lambda t: node(t, "MixShader", None, grouped(t, rough), rough(t))
    ).active_material.node_tree
    shader, group = (
        next(n for n in tree.nodes if n.type == kind) for kind in ("BSDF_PRINCIPLED", "GROUP")
    )
    for frame, grey in ((1, 0.0), (2, 1.0)):
        shader.inputs["Base Color"].default_value = (grey, grey, grey, 1)
        shader.inputs["Base Color"].keyframe_insert("default_value", frame=frame)
    shader.inputs["Roughness"].driver_add("default_value").driver.expression = "0.9"
    group.inputs["Knob"].keyframe_insert("default_value", frame=1)
    paths = [curve.data_path for curve in all_curves(tree)]

    def frames():
        return [yard.frame_set(frame) or row(yard, 1, 0)[0] for frame in (1, 2)]

    before = frames()
    ops.wet_materials()
    assert frames() == pytest.approx(before, rel=0.02)
    keyed = {tree.path_resolve(c.data_path.rpartition(".")[0]).name for c in all_curves(tree)}
    assert keyed == {"Base Color", "Roughness", "Knob"}
    ops.restore_materials()
    assert [curve.data_path for curve in all_curves(tree)] == paths


def test_outputs_per_engine_bare_meshes_and_geometry_nodes_get_wet(yard):
    tree = card_of(rough).active_material.node_tree
    tree.get_output_node("ALL").target = "EEVEE"
    node(tree, "OutputMaterial", chalk(tree)).target = "CYCLES"
    bpy.ops.mesh.primitive_plane_add(size=1, location=(1, 0, 0))
    card = add_card(size=1, at=(2, 0, 0))
    bpy.ops.node.new_geometry_nodes_modifier()
    nodes = card.modifiers[0].node_group
    entry, end = (
        next(n for n in nodes.nodes if n.type == t) for t in ("GROUP_INPUT", "GROUP_OUTPUT")
    )
    paint = nodes.nodes.new("GeometryNodeSetMaterial")
    paint.inputs["Material"].default_value = card.data.materials.pop()
    nodes.links.new(entry.outputs[0], paint.inputs[0])
    nodes.links.new(paint.outputs[0], end.inputs[0])
    refresh()
    assert (row(yard, 3, 0.55) < 0.9 * row(yard, 3, 0)).all()


def test_what_cannot_be_treated_is_left_whole_and_named(yard):
    def scripted(tree):
        script = tree.nodes.new("ShaderNodeScript")
        return script.outputs.new("NodeSocketShader", "Shader")

    card_of(scripted, 1).active_material.name = "Scripted"
    graphs = users_graphs()
    assert treat_materials(yard) == [
        "Materials with scripted or unknown shaders get no wetness or haze: Scripted.",
    ]
    assert users_graphs() == graphs


@pytest.mark.parametrize(
    "name",
    [
        "BMW27.blend",
        "gltf2_node_groups.blend",
        "japanese-bridge-garden.glb",
        "tree/scene.gltf",
        "truck_town/town_model.gltf",
    ],
)
def test_other_people_s_scenes_go_dry_soaked_and_restored(scene, shared_data, name):
    scene = open_scene(shared_data / "scenes" / name)
    graphs = users_graphs()
    ensure_camera(scene)
    set_controls(scene, quality="DRAFT", weather=0, wetness_mode="MANUAL")
    scene.render.resolution_percentage, scene.render.use_compositing = 100, False
    ops.setup()
    dry = render(scene, 48, samples=4)
    scene.weather_cycle.wetness = 1
    assert (abs(render(scene, 48, samples=4) - dry) > 0.1 * dry).mean() > 0.01
    scene.weather_cycle.wetness = 0
    ops.restore_materials()
    assert users_graphs() == graphs
    assert brightness(render(scene, 48, samples=4)) == pytest.approx(brightness(dry), rel=0.1)
