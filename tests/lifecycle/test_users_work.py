"""Nothing of the user's is lost or changed: their blocks, their edits and their animation."""

import bpy
import pytest

from tests.support.batch import add_box, save
from tests.support.lifecycle import census, orphans, ours, reopen, stand_in, twins
from tests.support.studio import (
    add_card,
    aim,
    brightness,
    graph_of,
    principled,
    render,
    set_controls,
)
from weather_cycle.batch.cli import run
from weather_cycle.rig.scene.objects import rig_objects
from weather_cycle.rig.sound.track import sound_strips
from weather_cycle.rig.timeline.keys import action_curves, all_curves, set_keys

ops = bpy.ops.weather_cycle


def test_a_first_set_up_leaves_no_twins_or_orphans(scene):
    ops.setup()
    assert (twins(), orphans()) == ([], [])
    set_controls(scene, style="STYLISED", camera_effects=True)
    assert (twins(), orphans()) == ([], [])


@pytest.mark.parametrize("change", ["renamed copy", "copy", "edit"])
def test_the_plain_material_is_the_user_s_once_they_work_on_it(rigged, change):
    cubes = [bpy.ops.mesh.primitive_cube_add() and bpy.context.object for _ in range(2)]
    ops.refresh()
    mine = cubes[0].active_material
    if change == "edit":
        stand_in(mine, "Base Color").default_value = (1, 0, 0, 1)
    else:
        mine = cubes[0].active_material = mine.copy()
        mine.name = "Brick" if change == "renamed copy" else mine.name
    ops.remove()
    assert cubes[0].active_material == mine
    assert len(mine.node_tree.nodes) == 2
    assert principled(mine).inputs["Base Color"].default_value[1] == pytest.approx(
        0 if change == "edit" else 0.8
    )
    assert bool(cubes[1].material_slots) == (change == "edit")
    assert not ours()


@pytest.mark.parametrize("repair", [False, True])
def test_every_world_of_the_user_s_outlives_a_swap(rigged, tmp_path, repair):
    for name in ("First", "Second"):
        rigged.world = bpy.data.worlds.new(name)
        if repair or name == "First":
            ops.setup()
    ops.remove()
    scene = reopen(tmp_path / "a.blend")
    assert (scene.world.name, bpy.data.worlds.keys()) == ("Second", ["First", "Second"])


def test_edits_to_our_world_outlive_a_change_of_quality_or_style_and_remove(rigged, tmp_path):
    world, tree = rigged.world, rigged.world.node_tree
    output = tree.get_output_node("CYCLES").inputs[0]
    glow, add = tree.nodes.new("ShaderNodeBackground"), tree.nodes.new("ShaderNodeAddShader")
    glow.inputs[0].default_value, world.cycles.sample_map_resolution = (50, 0, 0, 1), 512
    tree.links.new(output.links[0].from_socket, add.inputs[0])
    tree.links.new(glow.outputs[0], add.inputs[1])
    tree.links.new(add.outputs[0], output)
    for change in ({"quality": "DRAFT"}, {"style": "STYLISED"}):
        set_controls(rigged, **change)
        red, _, blue = render(rigged, 4, samples=1)[0].mean(axis=0)
        assert red > 50 > 10 * blue > 0.5
    rigged.world = bpy.data.worlds.new("Trial")
    ops.setup()
    assert (rigged.world, world.cycles.sample_map_resolution) == (world, 512)
    ops.remove()
    reopen(tmp_path / "a.blend")
    assert "Add Shader" in bpy.data.worlds["Sky Edits"].node_tree.nodes
    assert not ours()


def test_a_duplicate_of_our_lamp_and_a_variant_of_our_group_are_the_user_s(rigged):
    rigged.collection.objects.link(lamp := bpy.data.objects["WC Sun"].copy())
    card = add_card()
    ops.new_material()
    node = next(n for n in card.active_material.node_tree.nodes if n.type == "GROUP")
    variant = node.node_tree = node.node_tree.copy()
    variant.name = "A Variant"
    ops.refresh()
    ops.remove()
    assert (node.node_tree, lamp.name in rigged.objects) == (variant, True)


def test_a_material_that_ours_displaces_is_kept(rigged, tmp_path):
    add_card()
    ops.new_material()
    reopen(tmp_path / "a.blend")
    assert "Card" in bpy.data.materials


def test_update_sound_keeps_the_edits_to_its_strips(rigged):
    rigged.frame_end = 24
    ops.add_sound()
    (first,) = sound_strips(rigged)
    second = first.split(12, "SOFT")
    second.volume, second.name, second.channel = 0.25, "Tail", 4
    second.keyframe_insert("pan", frame=15)
    before = bytes(first.sound.packed_file.data)
    rigged.frame_end, rigged.weather_cycle.weather = 48, 1.8
    ops.add_sound()
    ends = [(s.left_handle, s.right_handle, s.channel) for s in (first, second)]
    assert ends == [(1, 12, 1), (12, 49, 4)]
    assert (second.name, second.volume, len(action_curves(rigged.animation_data))) == (
        "Tail",
        0.25,
        1,
    )
    assert (len(bpy.data.sounds), first.sound.name) == (1, "Weather Sound")
    assert bytes(first.sound.packed_file.data)[44:1000] != before[44:1000]


@pytest.mark.parametrize("cleaned_by", ["itself", "remove"])
def test_a_deleted_linked_copy_gives_the_original_back(scene, tmp_path, cleaned_by):
    graph = graph_of(add_card().active_material.node_tree)
    bpy.ops.object.light_add(type="SUN")
    aim(scene, pitch=-90)
    lit = brightness(render(scene, 4))
    before, copy = census(), scene.copy()
    with bpy.context.temp_override(scene=copy):
        copy.weather_cycle.quality = "DRAFT"
        ops.setup()
    assert brightness(render(scene, 4)) == pytest.approx(lit, rel=0.02)
    copy.view_layers[0].update()
    assert scene.objects["Sun"].evaluated_get(copy.view_layers[0].depsgraph).hide_render
    bpy.data.scenes.remove(copy)
    if cleaned_by == "remove":
        ops.remove()
    else:
        scene.view_layers[0].update()
    sun = scene.objects["Sun"]
    assert (sun.hide_render, sun.hide_viewport, sun.animation_data) == (False, False, None)
    assert (graph_of(bpy.data.materials["Card"].node_tree), census()) == (graph, before)


def test_a_linked_copy_s_style_stays_in_that_copy(rigged):
    rigged.view_layers[0].layer_collection.children[0].children["WC Rain"].holdout = True
    before, copy = rig_objects(rigged), rigged.copy()
    copy.weather_cycle.style = "STYLISED"
    assert rig_objects(rigged) == before
    assert "WC Mesh Clouds" in rig_objects(copy)
    assert copy.view_layers[0].layer_collection.children[0].children["WC Rain.001"].holdout


def test_what_a_script_sets_on_the_shader_shows_and_outlives_remove(rigged):
    material = add_card().active_material
    aim(rigged, pitch=-90)
    ops.refresh()
    inputs = principled(material).inputs
    inputs["Base Color"].default_value = (0.8, 0, 0, 1)
    rigged.view_layers[0].update()
    assert stand_in(material, "Base Color").default_value[1] == 0
    red, green, _ = render(rigged, 4).mean(axis=(0, 1))
    assert red > 20 * green
    stand_in(material, "Metallic").default_value = 0.5
    inputs["Roughness"].default_value = 0.25
    ops.remove()
    assert [inputs[name].default_value for name in ("Metallic", "Roughness")] == [0.5, 0.25]
    assert inputs["Base Color"].default_value[1] == 0


def test_the_user_s_wiring_round_our_nodes_outlives_a_new_splice(rigged):
    material = add_card().active_material
    ops.refresh()
    tree, color = material.node_tree, principled(material).inputs["Base Color"]
    wet = color.links[0].from_node
    tap, tint = tree.nodes.new("ShaderNodeOutputAOV"), tree.nodes.new("ShaderNodeInvert")
    tree.links.new(wet.outputs["Roughness"], tap.inputs["Value"])
    tree.links.new(wet.outputs["Base Color"], tint.inputs["Color"])
    tree.links.new(tint.outputs[0], color)
    wet.label = "Mine"
    ops.refresh()
    assert (tap.inputs["Value"].links[0].from_node, wet.label) == (wet, "Mine")
    assert stand_in(material, "Base Color").links[0].from_node == tint
    ops.remove()
    assert (color.links[0].from_node, tap.inputs["Value"].default_value) == (tint, 1)
    assert tint.inputs["Color"].default_value[0] == pytest.approx(0.18)


def key_roughness(material):
    socket = principled(material).inputs["Roughness"]
    for frame, value in ((1, 0.25), (10, 0.75)):
        socket.default_value = value
        socket.keyframe_insert("default_value", frame=frame)
    return socket


def test_a_driver_that_reads_a_treated_input_goes_on_moving(rigged):
    card = add_card()
    path = "node_tree." + key_roughness(card.active_material).path_from_id("default_value")
    driver = card.driver_add("location", 2).driver
    driver.type, target = "AVERAGE", driver.variables.new().targets[0]
    target.id_type, target.id, target.data_path = "MATERIAL", card.active_material, path
    for step in (ops.refresh, ops.remove):
        step()
        assert [rigged.frame_set(frame) or card.location.z for frame in (1, 10)] == pytest.approx(
            [0.25, 0.75]
        )
    assert target.data_path == path


def test_materials_that_share_an_action_all_go_on_moving(rigged):
    treated, outside = add_card().active_material, bpy.data.materials.new("Elsewhere")
    key_roughness(treated)
    own, shared = treated.node_tree.animation_data, outside.node_tree.animation_data_create()
    shared.action, shared.action_slot = own.action, own.action_slot
    paths = [curve.data_path for curve in all_curves(treated.node_tree)]
    ops.refresh()
    assert [curve.data_path for curve in action_curves(shared)] == paths
    for frame, value in ((1, 0.25), (10, 0.75)):
        rigged.frame_set(frame)
        assert stand_in(treated, "Roughness").default_value == value
    ops.remove()
    assert [curve.data_path for curve in all_curves(treated.node_tree)] == paths


def test_a_preset_leaves_the_keys_of_a_scene_that_shares_the_action(rigged):
    set_keys(rigged, "weather", [(1, 0), (9, 2)])
    copy = rigged.copy()
    copy.animation_data.action = rigged.animation_data.action
    ops.apply_preset(name="overcast")
    assert len(action_curves(copy.animation_data)[0].keyframe_points) == 2


def test_the_user_s_handlers_hear_only_of_their_scene(rigged, tmp_path):
    heard = []

    @bpy.app.handlers.persistent
    def listen(scene, *_):
        heard.append(scene.name)

    add_card()
    rigged.frame_end, rigged.render.engine = 2, "CYCLES"
    rigged.camera.keyframe_insert("location")
    rigged.weather_cycle.hour = 0  # a sky with no sun in it is quick to export
    events = [
        getattr(bpy.app.handlers, name)
        for name in ("frame_change_pre", "frame_change_post", "depsgraph_update_post", "render_pre")
    ]
    for handlers in events:
        handlers.append(listen)
    try:
        ops.export_sky(filepath=str(tmp_path / "sky.exr"), width=16)
        line = ["--out", str(tmp_path), "--resolution", "16x16", "--samples", "1"]
        shot = str(save(tmp_path / "shot.blend"))
        ops.bake()
        assert run(["render", shot, *line]) == 0
    finally:
        for handlers in events:
            handlers.remove(listen)
    assert set(heard) == {"Scene"}


def test_saving_and_refreshing_keep_a_pose_that_is_not_keyed_yet(rigged, tmp_path):
    box = add_box(rigged)
    box["grip"] = 0.0
    for thing, path in ((box, "location"), (box, '["grip"]'), (rigged.camera, "location")):
        thing.keyframe_insert(path)
    rigged.frame_end = 5
    rigged.driver_add("weather_cycle.wind").driver.expression = "frame % 2 * len('a')"
    rigged.frame_set(3)
    box.location.x, box["grip"], rigged.camera.location.x = 7, 1.0, 2
    ops.refresh()
    save(tmp_path / "a.blend")
    rigged.view_layers[0].update()
    assert (box.location.x, box["grip"], rigged.camera.location.x, rigged.frame_current) == (
        7,
        1,
        2,
        3,
    )


def drop_a_cube(scene):
    bpy.ops.mesh.primitive_cube_add(location=(0, 8, 3))
    bpy.ops.rigidbody.object_add()
    return bpy.context.object


def heights(scene, thing):
    return [scene.frame_set(frame) or thing.matrix_world.translation.z for frame in range(1, 13)]


def test_live_weather_leaves_a_rigid_body_s_fall_and_its_cache_alone(rigged, tmp_path):
    set_keys(rigged, "hour", [(1, 9), (12, 15)])
    cube, rigged.frame_end = drop_a_cube(rigged), 12
    render(rigged, 4, samples=1)
    live = heights(rigged, cube)
    assert 3 - live[-1] == pytest.approx(1.033, abs=0.001)
    save(tmp_path / "a.blend")
    bpy.ops.render.render()
    rigged.frame_set(6)
    assert not rigged.rigidbody_world.point_cache.is_outdated
    assert cube.matrix_world.translation.z == live[5]


def test_the_wind_pushes_alike_live_and_baked(rigged):
    set_controls(rigged, lag=0, wind_force=0.05)
    set_keys(rigged, "wind", [(1, 0), (12, 1)])
    cube, rigged.frame_end = drop_a_cube(rigged), 12
    ops.wind_force()

    def drift():
        heights(rigged, cube)
        return cube.matrix_world.translation.x

    live = drift()
    assert not rigged.rigidbody_world.point_cache.is_outdated
    rigged.weather_cycle.wind_force *= 2  # which the field follows with no Refresh
    rigged.view_layers[0].update()
    assert drift() == pytest.approx(2 * live, rel=0.05)
    rigged.weather_cycle.wind_force /= 2
    ops.bake()
    assert abs(live) > 0.01
    assert drift() == pytest.approx(live, rel=1e-3)
