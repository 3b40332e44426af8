"""Each pass and variant of the master shader, on a card that fills a tiny frame."""

import math

import bpy
import numpy as np
import pytest

from tests.support.studio import LUMINANCE, aim, brightness, render
from weather_cycle.nodes.builder import Node, building
from weather_cycle.nodes.surfaces.master import particles, passes
from weather_cycle.nodes.surfaces.master.coordinates import atlas_cell, uv_transform
from weather_cycle.nodes.surfaces.master.masks import height_mask, slope_mask
from weather_cycle.nodes.surfaces.master.shaders import foliage_shader, master_shader, skin_shader

RED, BLUE, GREY, BLACK = (0.6, 0, 0), (0, 0, 0.6), (0.4, 0.4, 0.4), (0, 0, 0)


class Table:
    """A card 2 units wide, seen from 3 above, under an even white sky."""

    def __init__(self, scene):
        self.scene = scene
        scene.world = bpy.data.worlds.new("White")
        self.sky = scene.world.node_tree.nodes["Background"].inputs[0]
        self.sky.default_value = (1, 1, 1, 1)
        scene.world.cycles.sampling_method = "NONE"
        camera = aim(scene, pitch=-90, at=(0, 0, 3)).data
        camera.type, camera.ortho_scale = "ORTHO", 2
        scene.cycles.filter_width = 0.01
        bpy.ops.mesh.primitive_plane_add(size=2)
        self.card = bpy.context.object
        self.card.active_material = bpy.data.materials.new("Card")

    def show(self, shader, width=4, samples=16):
        tree = self.card.active_material.node_tree
        tree.nodes.clear()
        with building(tree):
            Node("ShaderNodeOutputMaterial", shader())
        return render(self.scene, width, samples=samples)

    def value(self, formula):
        return self.show(lambda: Node("ShaderNodeEmission", formula()).shader(), samples=1)

    def layer(self, layer, **options):
        return self.show(lambda: master_shader(layer(), weather=False), **options)

    def sun(self, tilt_degrees):
        self.sky.default_value = (0, 0, 0, 1)
        bpy.ops.object.light_add(type="SUN", rotation=(math.radians(tilt_degrees), 0, 0))
        bpy.context.object.data.energy = math.pi
        return bpy.context.object


@pytest.fixture
def table(scene):
    return Table(scene)


def matt(color, **inputs):
    return passes.reflection_amount(passes.texture_and_tint(color, **inputs), True, 0.0)


def across():
    """An eighth, then three, five and seven, from left to right."""
    return Node("ShaderNodeTexCoord").vector("UV").x


def near(expected, within=0.02):
    return pytest.approx(np.array(expected), abs=within)


def test_uvs_are_tiled_slid_turned_and_scrolled(table):
    def bottom_left(**inputs):
        return table.value(lambda: uv_transform(**inputs))[-1, 0, :2]

    assert bottom_left(use=False, scale=(4, 2, 1)) == near((0.125, 0.125))
    assert bottom_left(scale=(4, 2, 1), offset=(-1, 0, 0)) == near((1.5, 0.25))
    assert bottom_left(rotation=math.pi / 2) == near((0.125, 0.875))
    table.scene["wc_weathering"] = [0.0, 0.0, 3.0, 0.0]  # three seconds in
    assert bottom_left(scroll=(0, -0.5, 0)) == near((0.125, 1.625))


def test_a_layer_renders_as_the_same_principled_shader(table):
    table.sun(30)
    inputs = {"Base Color": (0.3, 0.1, 0.4), "Roughness": 0.4, "Metallic": 0.3}
    plain = table.show(lambda: Node("ShaderNodeBsdfPrincipled", named=inputs).shader())
    ours = table.layer(lambda: passes.texture_and_tint((0.6, 0.4, 0.4), (0.5, 0.25, 1), 0.4, 0.3))
    assert ours == near(plain, 1e-4)


def test_layers_blend_softly_or_sharply_and_hollows_fill_first(table):
    def blue(**inputs):
        pixels = table.layer(
            lambda: passes.blend_layers(matt(RED), True, matt(BLUE), across(), **inputs)
        )
        return pixels[0, :, 2] / 0.6

    assert blue() == near((0.125, 0.375, 0.625, 0.875))
    assert blue(softness=0) == near((0, 0, 1, 1))
    assert blue(softness=0, relief=0.3) == near((0, 1, 1, 1))


def test_detail_shades_roughens_and_tilts(table):
    shaded = table.layer(lambda: passes.detail_maps(matt(GREY), detail=across()))
    assert shaded[0, :, 0] == near((0.1, 0.3, 0.5, 0.7))
    table.sun(0)
    tilted = table.layer(lambda: passes.detail_maps(matt(GREY), normal=(0, 0.6, 0.8)))
    assert tilted.mean() == near(0.4 * 0.8, 0.03)
    glint = table.layer(lambda: passes.detail_maps(passes.texture_and_tint(BLACK), detail=across()))
    assert glint[0, 3, 0] > 3 * glint[0, 0, 0]


def test_fuzz_lights_the_rim_in_its_own_colour(table):
    def fuzzy():
        return table.layer(lambda: passes.fuzz(matt(BLACK), True, 1.0, RED), width=8)[3:5].mean(1)

    head_on = fuzzy().mean(0)
    table.card.rotation_euler.x, table.card.scale.y = math.radians(78), 5
    red, _, blue = fuzzy().mean(0)
    assert red > max(3 * head_on[0], 0.05)
    assert blue < 0.01


def test_painted_wetness_darkens_without_any_weather(table):
    def painted(weather):
        def shader():
            layer = passes.painted_wetness(matt(GREY, roughness=0.9), True, (across() > 0.5) * 0.6)
            return master_shader(layer, weather)

        return table.show(shader)[..., 0].mean(axis=0)

    dry, _, _, wet = painted(True)
    assert dry == near(0.4)
    assert wet < 0.6 * dry
    assert painted(False) == near([0.4] * 4)


def test_occlusion_dims_colour_and_reflection(table):
    for color in (GREY, BLACK):
        row = table.layer(
            lambda color=color: passes.painted_occlusion(
                passes.texture_and_tint(color, roughness=0), True, across() > 0.5, (0.1,) * 3
            ),
            samples=64,
        )[..., 0].mean(axis=0)
        assert row[3] / row[0] == near(0.1, 0.03)


def test_reflection_amount_scales_the_mirror_image(table):
    def mirror(amount, color=BLACK, metallic=0.0):
        def layer():
            base = passes.texture_and_tint(color, roughness=0, metallic=metallic)
            return passes.reflection_amount(base, True, amount)

        return table.layer(layer).mean()

    assert [mirror(0), mirror(1), mirror(2)] == near((0, 0.04, 0.08), 0.005)
    assert mirror(0.5, GREY, metallic=1) == near(0.2)


def test_alpha_fades_or_clips_and_survives_a_blend(table):
    def clear(softness):
        def layer():
            cut = passes.alpha_cutout(matt(BLACK), True, across(), softness)
            return passes.blend_layers(matt(BLACK), True, cut, 1.0)

        return table.layer(layer, samples=64)[..., 0].mean(axis=0)

    assert clear(1) == near((0.875, 0.625, 0.375, 0.125), 0.05)
    assert clear(0) == near((1, 1, 0, 0))


def test_masks_follow_slope_and_height(table):
    table.card.rotation_euler.y, table.card.scale.x = math.radians(-45), 2
    for degrees, expected in ((30, 1), (45, 0.5), (60, 0)):
        mask = table.value(lambda degrees=degrees: slope_mask(math.radians(degrees), 0.3))
        assert mask.mean() == near(expected)
    assert table.value(lambda: height_mask(0.25, 1.0))[0, :, 0] == near((0, 0, 0.5, 1))


def test_a_leaf_glows_when_lit_from_behind(table):
    table.sun(180)

    def leaf(translucency):
        green = (0.1, 0.2, 0.05)
        return table.show(lambda: foliage_shader(matt(green), False, translucency=translucency))

    assert leaf(0).max() < 1e-3
    assert leaf(0.5)[0, 0] == near((0.1, 0.2, 0.0175), 0.005)


def test_skin_has_a_sheen_and_sweat_beads_that_move_with_it(table):
    sun = table.sun(0)

    def skin(width=4, **inputs):
        def shader():
            return skin_shader(passes.texture_and_tint(BLACK), False, bead_spacing=0.3, **inputs)

        return table.show(shader, width, samples=8) @ LUMINANCE

    assert skin(sheen=1).mean() > 2 * skin(sheen=0).mean()
    sun.rotation_euler.x = 1.0
    beaded = skin(32, sweat=1)
    assert beaded.max() > 5 * skin(32, sweat=1, beads=False).max()
    assert beaded.max() > 5 * skin(32, sweat=0).max()
    table.card.location.x = table.scene.camera.location.x = 0.77
    assert np.corrcoef(skin(32, sweat=1).ravel(), beaded.ravel())[0, 1] > 0.95


def test_light_spreads_under_skin(table):
    table.sun(45)
    bpy.ops.mesh.primitive_plane_add(size=4, location=(2, -4, 4))  # shades the right half

    def shadow(scatter):
        pixels = table.show(lambda: skin_shader(matt(GREY), False, scatter=scatter), 8, 32)
        return pixels[2:6, 4].mean(axis=0)

    red, _, blue = shadow(1.0)
    assert red > max(1.5 * blue, 0.01)
    assert shadow(0.001)[0] < 0.002


def test_the_atlas_picks_a_cell_and_a_channel(table):
    for cell, corner in ((0, (0, 0.5)), (5.9, (0.25, 0)), (11, (0.75, 0.5))):
        uv = table.value(lambda cell=cell: atlas_cell(columns=4, rows=2, cell=cell))
        assert uv[-1, 0, :2] == near(np.add(corner, (1 / 32, 1 / 16)), 0.005)
    for first, expected in ((0, (0.1, 0.2, 0.4, 0.8)), (2.5, (0.6, 0.45, 0.15, 0.3))):
        picked = table.value(
            lambda first=first: (
                particles.atlas_channel((0.1, 0.2, 0.4), 0.8, across() * 4 + (first - 0.5)).opacity
            )
        )
        assert picked[0, :, 0] == near(expected)


def test_opacity_follows_the_speed_of_a_mesh_or_an_instance(table):
    def opacity(clear_at=1.0, full_at=5.0):
        return table.value(lambda: particles.speed_fade(1.0, True, clear_at, full_at).opacity)

    assert opacity().max() == 0
    velocity = table.card.data.attributes.new("wc_velocity", "FLOAT_VECTOR", "POINT")
    velocity.data.foreach_set("vector", (0, 0, -2) * 4)
    table.card.data.update()
    assert opacity().mean() == near(0.25)
    assert opacity(5.0, 1.0).mean() == near(0.75)

    emitter = bpy.data.objects.new("Emitter", bpy.data.meshes.new("Emitter"))
    table.scene.collection.objects.link(emitter)
    tree = bpy.data.node_groups.new("Throw", "GeometryNodeTree")
    tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    with building(tree):
        card = Node("GeometryNodeObjectInfo", table.card).geometry("Geometry")
        point = Node("GeometryNodePoints", 1, (0, 0, 1)).geometry()
        inputs = {"Geometry": point, "Name": "wc_velocity", "Value": (4, 0, 0)}
        flying = Node("GeometryNodeStoreNamedAttribute", named=inputs, data_type="FLOAT_VECTOR")
        thrown = Node("GeometryNodeInstanceOnPoints", flying.geometry(), None, card)
        Node("NodeGroupOutput", thrown.geometry())
    emitter.modifiers.new("Throw", "NODES").node_group = tree
    assert opacity().mean() == near(0.75)


def test_a_card_clears_near_the_camera(table):
    def shown():
        (opacity,) = particles.camera_fade(1.0, True, 2.0, 10.0)
        return particles.particle_shader(opacity, color=BLACK)

    table.scene.camera.data.ortho_scale = 0.1
    for height, clear in ((1, 1), (6, 0.5), (12, 0)):
        table.scene.camera.location.z = height
        assert table.show(shown, samples=64).mean() == near(clear, 0.04)


def test_smoke_is_lit_from_any_side_and_can_glow(table):
    sun = table.sun(0)
    front = brightness(table.show(particles.particle_shader))
    sun.rotation_euler.x = math.pi
    assert brightness(table.show(particles.particle_shader)) == near(front)
    sun.rotation_euler.x, table.card.rotation_euler.x, table.card.scale.y = 0, math.pi / 2, 5
    aim(table.scene, at=(0, -3, 0))
    table.card.active_material.cycles.use_bump_map_correction = False
    table.card.visible_shadow = False
    assert brightness(table.show(particles.particle_shader)) > 0.5 * front > 0.1
    sun.data.energy = 0
    glowing = table.show(lambda: particles.particle_shader(color=RED, glow=2.0))
    assert glowing[0, 0] == near((1.2, 0, 0))
