"""Visibility, overrides, limits and stretched time, as a production sets them."""

import bpy
import numpy as np
import pytest

from tests.support.shots import sun_at
from tests.support.storm import add_box, add_roof, refresh
from tests.support.studio import add_card, aim, brightness, principled, render, set_controls
from tests.support.wet import from_above, probe, seen
from weather_cycle.core.precipitation.shelter.atlas import LEAST_ROWS, build_map
from weather_cycle.core.sound.reel import Reel
from weather_cycle.rig.blender.visibility import _RAYS as RAYS
from weather_cycle.rig.precipitation.shelter import shelter_at
from weather_cycle.rig.sound.track import mixer_of
from weather_cycle.rig.surfaces.gpu_limits import OUR_SAMPLERS, samplers_in
from weather_cycle.rig.timeline.keys import set_keys

ops = bpy.ops.weather_cycle


def is_sheltered(scene, place=(0, 4, 0.5)):
    refresh()
    return bool(shelter_at(scene, np.array([place]))[0] > 0.5)


def in_a_collection(scene, thing):
    holder = bpy.data.collections.new("Holder")
    scene.collection.children.link(holder)
    scene.collection.objects.unlink(thing)
    holder.objects.link(thing)
    return holder


def only_in_a_second_layer(scene, roof, use=True):
    in_a_collection(scene, roof)
    scene.view_layers.new("Second").use = use
    scene.view_layers[0].layer_collection.children["Holder"].exclude = True


def by_a_render_modifier(_scene, roof):
    roof.location.x = -4
    roof.modifiers.new("Array", "ARRAY").show_viewport = False


def hidden_inside_an_instance(scene, roof):
    scene.collection.children.unlink(in_a_collection(scene, roof))
    roof.hide_render = True
    bpy.ops.object.collection_instance_add(collection="Holder")


SETTINGS = {
    "disabled in the viewport": (lambda _, roof: setattr(roof, "hide_viewport", True), True),
    "hidden by the eye": (lambda _, roof: roof.hide_set(True), True),
    "collection off in the viewport": (
        lambda s, roof: setattr(in_a_collection(s, roof), "hide_viewport", True),
        True,
    ),
    "only in a second layer": (only_in_a_second_layer, True),
    "by a modifier for renders": (by_a_render_modifier, True),
    "in a layer that is off": (lambda s, roof: only_in_a_second_layer(s, roof, False), False),
    "collection off in renders": (
        lambda s, roof: setattr(in_a_collection(s, roof), "hide_render", True),
        False,
    ),
    "seen by no ray": (
        lambda _, roof: [setattr(roof, f"visible_{ray}", False) for ray in RAYS],
        False,
    ),
    "hidden inside an instance": (hidden_inside_an_instance, False),
}


@pytest.mark.parametrize("setting", SETTINGS)
def test_what_renders_gives_shelter_and_nothing_else_does(rigged, setting):
    add_card(size=30)
    roof, (change, shelters) = add_roof(), SETTINGS[setting]
    change(rigged, roof)
    was_hidden = roof.hide_viewport
    assert is_sheltered(rigged) == shelters
    assert roof.hide_viewport == was_hidden


def test_a_render_sees_that_a_hidden_roof_has_moved(rigged):
    add_card(size=30)
    roof = add_roof()
    roof.hide_viewport = True
    assert is_sheltered(rigged)
    roof.location.x = 10
    render(rigged, 4, samples=1)
    assert not shelter_at(rigged, np.array([(0, 4, 0.5)]))[0]


def test_the_last_of_many_instances_gives_shelter(rigged):
    add_card(size=30)
    roof = add_card(size=3)
    points = bpy.data.meshes.new("Points")
    points.from_pydata([(5000, 5000, 3)] * 60_000 + [(0, 4, 3)], [], [])
    roof.parent = bpy.data.objects.new("Points", points)
    roof.parent.instance_type = "VERTS"
    rigged.collection.objects.link(roof.parent)
    assert is_sheltered(rigged)


@pytest.mark.parametrize("weather", [0.3, 1.6])
def test_a_clay_render_keeps_its_light_and_its_forms(rigged, weather):
    add_card(size=60, color=0.5)
    clay = add_card(size=2, color=0.5, at=(0, 5, 1)).active_material.copy()
    aim(rigged, pitch=-30, at=(0, 0, 4))
    set_controls(rigged, **sun_at(50), weather=weather, keep_sun_clear=1, rain_gain=0)
    set_controls(rigged, wetness_mode="MANUAL", wetness=0, lightning_rate=0)
    own = render(rigged, samples=16)
    rigged.view_layers[0].material_override = clay
    rigged.weather_cycle.rain_gain = 1
    assert brightness(render(rigged, samples=16)[8:]) == pytest.approx(
        brightness(own[8:]), rel=0.15
    )


@pytest.mark.parametrize(
    ("name", "value"), [("texture_limit_render", "512"), ("texture_resolution_render", 0.5)]
)
def test_simplify_leaves_the_floor_under_a_roof_dry(rigged, name, value):
    floor = add_card(size=30, color=1)
    add_roof()
    rigged.render.use_simplify = True
    setattr(rigged.cycles, name, value)
    set_controls(rigged, wetness_mode="MANUAL", wetness=0.6, wind=0)
    from_above(rigged, 8, at=(0, 4))
    probe(floor, "Base Color")
    pixels = seen(rigged)
    assert pixels[:, :2].max() < 0.6 < 0.99 < pixels[7:9, 7:9].min()
    ops.remove()
    assert getattr(rigged.cycles, name) == value


def test_bare_ground_takes_little_room_and_a_map_keeps_to_its_rows():
    ground = np.array([[(-9e3, -9e3, 0), (9e3, -9e3, 0), (0, 9e3, 0)]], np.float32).T
    dolly = np.linspace((-200, 0, 2), (200, 0, 2), 40)
    assert len(build_map(ground, dolly, np.zeros(3), 1.0).pixels) < LEAST_ROWS
    ground[2, 1] = 50  # a slope, on which no two tiles are alike
    assert len(build_map(ground, dolly, np.zeros(3), 1.0, 1500).pixels) <= 1500


@pytest.mark.parametrize(("old", "new"), [(200, 100), (100, 400)])
def test_a_bake_follows_stretched_time(rigged, old, new):
    rigged.render.frame_map_old, rigged.render.frame_map_new, rigged.frame_end = old, new, 20
    set_keys(rigged, "hour", [(0, 8.0), (40, 16.0)])

    def suns():
        return np.array([(rigged.frame_set(f), rigged["wc_sun"][:3])[1] for f in (1, 9, 15, 20)])

    live = suns()
    ops.bake()
    assert suns() == pytest.approx(live, abs=1e-4)


def test_the_sound_follows_stretched_time(rigged):
    set_controls(rigged, lag=0, wind=0, weather_mode="DETAILED", wind_m_s=0, sound_day_gain=0)
    set_keys(rigged, "precipitation_mm_h", [(12, 0.0), (13, 30.0)])
    rigged.render.frame_map_new = 400
    heard = abs(mixer_of(rigged, range(1, 97), {}).render(range(4 * 48_000))).reshape(2, 8, -1)
    loudness = heard.mean(axis=(0, 2))
    assert loudness[5:].min() > 4 * loudness[:3].max()
    assert Reel(range(1, 97), 24, 1, 0.25).time_s(13) == pytest.approx(2)


def with_textures(count):
    material = add_card().active_material
    tree, total = material.node_tree, None
    for number in range(count):
        texture, adder = map(tree.nodes.new, ("ShaderNodeTexImage", "ShaderNodeMath"))
        texture.image = bpy.data.images.new(str(number), 1, 1)
        for source, inlet in zip((texture, total), adder.inputs, strict=False):
            if source:
                tree.links.new(source.outputs[0], inlet)
        total = adder
    tree.links.new(total.outputs[0], principled(material).inputs["Coat Roughness"])
    return material


def test_no_material_lands_on_metal_s_gap_or_past_the_limit(rigged):
    materials = {count: with_textures(count) for count in (1, *range(8, 13), 24, 27, 30)}
    refresh()
    totals = {n: len(set(samplers_in(each.node_tree))) for n, each in materials.items()}
    assert totals[1] == 1 + OUR_SAMPLERS
    assert not {13, 14, 15} & {*totals.values()}  # with EEVEE's own two to four, 17
    assert (totals[24], totals[27], totals[30]) == (28, 27, 30)


def test_a_material_with_eight_object_attributes_keeps_them_all(rigged):
    card = add_card()
    tree, total = card.active_material.node_tree, None
    for number in range(8):
        card[f"part{number}"] = 0.1
        reader, adder = map(tree.nodes.new, ("ShaderNodeAttribute", "ShaderNodeMath"))
        reader.attribute_type, reader.attribute_name = "OBJECT", f"part{number}"
        adder.inputs[1].default_value = 0
        for source, inlet in zip((reader.outputs["Fac"], total), adder.inputs, strict=False):
            if source:
                tree.links.new(source, inlet)
        total = adder.outputs[0]
    shader = principled(card.active_material)
    tree.links.new(total, shader.inputs["Emission Strength"])
    shader.inputs["Base Color"].default_value = (0, 0, 0, 1)
    from_above(rigged, 1)
    assert render(rigged, 4, samples=1, engine="BLENDER_EEVEE") == pytest.approx(0.8, abs=0.02)


def test_a_swaying_instance_keeps_its_lamp(rigged):
    tree, holder = add_box((0, 0, 1), (0.2, 0.2, 2)), bpy.data.collections.new("Tree")
    bpy.ops.object.transform_apply()
    bpy.ops.object.light_add(location=(0, 0, 1))
    for thing in (tree, bpy.context.object):
        rigged.collection.objects.unlink(thing)
        holder.objects.link(thing)
    bpy.ops.object.collection_instance_add(collection="Tree", location=(0, 3, 0))
    ops.sway_foliage()
    rigged.weather_cycle.wind = 0.6
    shown = bpy.context.evaluated_depsgraph_get().object_instances
    lamps = [each.matrix_world.translation[:] for each in shown if each.object.name == "Point"]
    assert lamps == [pytest.approx((0, 3, 1), abs=0.3)]
