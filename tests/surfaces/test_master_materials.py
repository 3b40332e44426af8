"""The ready-wired master materials: in the weather, under the operators, and when painted."""

import bpy
import numpy as np
import pytest

from tests.support.studio import add_card, aim, brightness, graph_of, render, set_controls
from tests.surfaces.test_master_passes import Table
from tests.wind.test_sway import TRUNK, points_of, sway, tree, windy  # noqa: F401
from weather_cycle.nodes.builder import Geometry, Node, building
from weather_cycle.nodes.library import add_offered, offered
from weather_cycle.nodes.surfaces.master.masks import wind_mask
from weather_cycle.nodes.surfaces.master.materials import KINDS
from weather_cycle.rig.surfaces.master import switch_of

ops = bpy.ops.weather_cycle
SURFACES = ("STANDARD", "LANDSCAPE", "FOLIAGE", "SKIN")


def assign_master(owner, kind):
    bpy.context.view_layer.objects.active = owner
    ops.new_material(kind=kind)
    return owner.active_material


def paint(owner, value):
    colors = owner.data.color_attributes.active_color.data
    colors.foreach_set("color", (value, value, value, 1) * len(colors))
    owner.data.update()


def white_sky(scene):
    """Quicker to render than the rig's own, and the same in any weather."""
    scene.world = bpy.data.worlds.new("White")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (1, 1, 1, 1)
    for each in scene.objects:
        each.hide_render |= each.name.startswith("WC ")


def test_materials_get_wet_snowy_and_hazy_once_and_outlive_the_rig(rigged):
    cards = [add_card(size=1, at=(x, 0, 0), tilt=15) for x in (-1.5, -0.5, 0.5, 1.5)]
    materials = [assign_master(card, kind) for card, kind in zip(cards, SURFACES, strict=True)]
    graphs = [graph_of(each.node_tree) for each in materials]
    ops.wet_materials()
    assert [graph_of(each.node_tree) for each in materials] == graphs
    white_sky(rigged)
    camera = aim(rigged, pitch=-90, at=(0, 0, 5))
    camera.data.type, camera.data.ortho_scale = "ORTHO", 4

    def shades(**controls):
        set_controls(rigged, **controls)
        pixels = render(rigged, 16, 4, samples=16)[1:3]
        return np.array([brightness(part[:, 1:3]) for part in np.split(pixels, 4, axis=1)])

    dry = shades(weather=0, wetness_mode="MANUAL", wetness=0)
    wet = shades(wetness=0.7)
    assert (wet[:3] < 0.9 * dry[:3]).all()
    # Skin soaks up little, and the film's reflection of a white sky makes up for that: hide it.
    rigged.world.cycles_visibility.glossy = False
    assert shades(wetness=0.7)[3] < 0.97 * shades(wetness=0)[3]
    rigged.world.cycles_visibility.glossy = True
    assert (shades(wetness=0, temperature=-5, initial_snow=1) > 0.6).all()
    camera.location.z = 3000
    assert np.ptp(shades(initial_snow=0, fog=1)) < 0.01 < np.ptp(dry)
    camera.location.z = 5
    set_controls(rigged, fog=0, temperature=15, wetness=0.7)
    ops.restore_materials()
    ops.remove()
    white_sky(rigged)
    assert [graph_of(each.node_tree) for each in materials] == graphs
    assert shades() == pytest.approx(dry, rel=0.05)


@pytest.mark.parametrize("meter", [1, 100])
def test_smoke_fades_at_the_ground_and_gives_no_shelter(rigged, meter):
    rigged.unit_settings.scale_length = 1 / meter
    ground = add_card(size=10 * meter, at=(0, 0, 2 * meter))
    smoke = add_card(size=2 * meter, at=(0, 0, 2.1 * meter))
    nodes = assign_master(smoke, "PARTICLE").node_tree.nodes
    nodes.remove(next(node for node in nodes if node.type == "TEX_IMAGE"))
    shader = next(node for node in nodes if "Density" in node.inputs)
    shader.inputs["Color"].default_value = (0, 0, 0, 1)
    white_sky(rigged)
    set_controls(rigged, weather=0)
    ground.visible_camera = False
    aim(rigged, pitch=-90, lens=200, at=(0, 0, 7 * meter))
    for above_m, clear in ((0.0, 1), (0.3, 0.5), (0.8, 0)):
        smoke.location.z = (2 + above_m) * meter
        assert render(rigged, 4, samples=64).mean() == pytest.approx(clear, abs=0.05)


def test_smoke_is_a_soft_puff_without_the_rig(scene):
    table = Table(scene)
    assign_master(table.card, "PARTICLE")
    table.sun(0)
    pixels = render(scene, 12, samples=32)[..., 0]
    assert pixels[4:8, 4:8].mean() > 0.15
    assert pixels[[0, 0, -1, -1], [0, -1, 0, -1]].max() < 0.005


@pytest.mark.parametrize("meter", [1, 100])
def test_a_landscape_has_soil_below_grass_above_and_rock_on_its_cliff(scene, meter):
    table = Table(scene)
    scene.unit_settings.scale_length = 1 / meter
    profile = [(-200, 0), (-101, 0), (-100, 150), (0, 150), (100, 400), (200, 400)]
    points = np.array([(x, y, z) for x, z in profile for y in (-200, 200)]) * meter
    table.card.data.clear_geometry()
    table.card.data.from_pydata(points, [], [(n, n + 2, n + 3, n + 1) for n in range(0, 10, 2)])
    table.card.data.shade_flat()
    camera = aim(scene, pitch=-90, at=(0, 0, 401 * meter)).data
    camera.ortho_scale, camera.clip_end = 400 * meter, 1000 * meter
    assign_master(table.card, "LANDSCAPE")
    scene.cycles.filter_width, scene.cycles.diffuse_bounces = 0.5, 0
    soil, grass, rock, heath = render(scene, 4, samples=64).mean(axis=0)
    assert soil[0] > soil[1] > 1.2 * soil[2]
    assert grass[1] > 1.3 * grass[0]
    assert rock[2] > 0.7 * rock[0]
    assert heath[0] > heath[1] > 1.5 * heath[2]


def test_beads_stay_on_skin_that_deforms(scene):
    table = Table(scene)
    table.sun(50)
    nodes = assign_master(table.card, "SKIN").node_tree.nodes
    next(node for node in nodes if "Sweat" in node.inputs).inputs["Sweat"].default_value = 1
    scene.camera.data.ortho_scale = 0.03
    at_rest = render(scene, 24, samples=8)[..., 2].ravel()
    push = table.card.modifiers.new("Push", "DISPLACE")
    push.direction, push.mid_level, push.strength = "X", 0, 0.4
    scene.camera.location.x = 0.4
    assert np.corrcoef(at_rest, render(scene, 24, samples=8)[..., 2].ravel())[0, 1] > 0.9
    scene.camera.location.x = 0.0
    assert np.corrcoef(at_rest, render(scene, 24, samples=8)[..., 2].ravel())[0, 1] < 0.7


def test_painting_a_mask_switches_on_its_pass(scene):
    card = Table(scene).card
    assign_master(card, "STANDARD")
    plain = brightness(render(scene, 4))
    for mask in ("BLEND", "WETNESS", "OCCLUSION"):
        ops.paint_mask(mask=mask)
        assert brightness(render(scene, 4)) == pytest.approx(plain, rel=0.01)
        paint(card, 1)
        ops.paint_mask(mask=mask)  # keeps the paint
        assert brightness(render(scene, 4)) < 0.75 * plain
        paint(card, 0)


def test_an_unused_pass_reaches_neither_engine(scene):
    material = assign_master(add_card(), "STANDARD")
    tree = material.node_tree

    def compiled():
        flat = material.inline_shader_nodes()
        return sorted((k.from_node.type, k.to_socket.identifier) for k in flat.node_tree.links)

    with_passes = compiled()
    for node in [node for node in tree.nodes if switch_of(node) and node.inputs[0].is_linked]:
        tree.links.new(node.inputs[0].links[0].from_socket, node.outputs[0].links[0].to_socket)
        tree.nodes.remove(node)
    assert compiled() == with_passes
    slow = {"Transmission Weight", "Subsurface Weight", "Coat Weight", "Sheen Weight"}
    assert not [k for k in with_passes if k[0] == "BSDF_TRANSPARENT" or k[1] in slow]


def test_the_painted_wind_mask_steers_the_sway(windy):  # noqa: F811
    plant = tree()
    rest = points_of(plant)
    sway(plant)
    unpainted = points_of(plant)
    bpy.context.view_layer.objects.active = plant
    ops.paint_mask(mask="WIND")
    assert points_of(plant) == pytest.approx(unpainted, abs=0.01)
    paint(plant, 1)
    assert points_of(plant) == pytest.approx(rest, abs=1e-4)
    paint(plant, 0)
    assert (points_of(plant) - rest)[:TRUNK, 0].min() > 0.5


def test_the_wind_mask_node_steers_the_sway(windy):  # noqa: F811
    plant, group = tree(), bpy.data.node_groups.new("Mask", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    with building(group):
        high = Node("GeometryNodeInputPosition").vector().z > 5.5
        Node("NodeGroupOutput", wind_mask(Geometry(Node("NodeGroupInput").node.outputs[0]), high))
    plant.modifiers.new("Mask", "NODES").node_group = group
    rest = points_of(plant)
    sway(plant)
    moved = points_of(plant) - rest
    assert abs(moved[:24]).max() < 1e-4
    assert moved[24:TRUNK, 0].min() > 0.5


def test_every_kind_is_laid_out_and_every_group_can_be_added(scene):
    card = add_card()
    for kind in KINDS:
        links = assign_master(card, kind).node_tree.links
        assert all(k.from_node.location.x + k.from_node.width < k.to_node.location.x for k in links)
    for name in offered("ShaderNodeTree"):
        assert add_offered(card.active_material.node_tree, name).node_tree.description


def test_bad_targets_are_refused_and_nothing_is_added(scene):
    def refused(operator, cause, **options):
        with pytest.raises(RuntimeError, match=cause):
            operator(**options)

    refused(ops.new_material, "takes materials")
    bpy.ops.object.empty_add()
    refused(ops.new_material, "takes materials")
    refused(ops.paint_mask, "mesh")
    assert not bpy.data.materials
    add_card().vertex_groups.new(name="stiffness")
    refused(ops.paint_mask, "already a vertex group", mask="WIND")
    bpy.ops.object.mode_set(mode="EDIT")
    refused(ops.paint_mask, "Edit Mode")
    assert not bpy.context.object.data.color_attributes


def test_a_new_material_is_one_undo_step(scene):
    add_card()
    bpy.ops.ed.undo_push()
    ops.new_material("EXEC_DEFAULT", True, kind="PARTICLE")
    bpy.ops.ed.undo()
    assert [each.name for each in bpy.data.materials] == ["Card"]
    assert bpy.context.scene.weather_cycle.not_shelters is None
