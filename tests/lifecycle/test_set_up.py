"""Set Up, Remove, and the life of a scene."""

import bpy
import pytest

import weather_cycle
from tests.support.shots import sun_at
from tests.support.studio import (
    add_card,
    aim,
    brightness,
    graph_of,
    principled,
    render,
    set_controls,
    sun_lamp,
)
from weather_cycle.core.sky.ephemeris import direction
from weather_cycle.rig.scene.objects import rig_objects
from weather_cycle.rig.timeline.keys import action_curves, set_keys
from weather_cycle.ui.scene.status import warnings

ops = bpy.ops.weather_cycle
DATA = (
    "objects",
    "collections",
    "lights",
    "meshes",
    "worlds",
    "materials",
    "node_groups",
    "images",
)


def furnish(scene):
    scene.world = bpy.data.worlds.new("Mine")
    bpy.ops.mesh.primitive_cube_add()  # with no material
    bpy.ops.object.light_add(type="SUN")
    return bpy.context.object, add_card().active_material


def snapshot(scene):
    return {
        "data": {kind: sorted(getattr(bpy.data, kind).keys()) for kind in DATA},
        "graphs": {m.name: graph_of(m.node_tree) for m in bpy.data.materials},
        "objects": {
            o.name: (o.hide_render, len(o.material_slots), o.hide_viewport, list(o.keys()))
            for o in scene.objects
        },
        "scene": (scene.world, sorted(set(scene.keys()) - {"cycles", "weather_cycle"})),
        "settings": (
            scene.eevee.use_raytracing,
            scene.eevee.use_fast_gi,
            scene.render.use_lock_interface,
            scene.cycles.transparent_max_bounces,
        ),
    }


def test_set_up_twice_equals_once_and_remove_undoes_it(scene):
    own_sun, _ = furnish(scene)
    before = snapshot(scene)
    ops.setup()
    once = snapshot(scene)
    assert own_sun.hide_render
    assert scene.eevee.use_raytracing
    ops.setup()
    assert snapshot(scene) == once
    ops.remove()
    assert snapshot(scene) == before


def test_remove_after_save_and_reload_keeps_the_user_s_edits(scene, tmp_path):
    _, material = furnish(scene)
    principled(material).inputs["Roughness"].keyframe_insert("default_value", frame=1)
    path = action_curves(material.node_tree.animation_data)[0].data_path
    ops.setup()
    wet = principled(material).inputs["Base Color"].links[0].from_node
    wet.inputs["Base Color"].default_value = (1, 0, 0, 1)
    bpy.data.collections["Weather Cycle"].objects.link(bpy.data.objects.new("Guest", None))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    ops.remove()
    material = bpy.data.materials["Card"]
    assert bpy.context.scene.world.name == "Mine"
    assert "Guest" in bpy.context.scene.objects
    assert len(material.node_tree.nodes) == 2
    assert principled(material).inputs["Base Color"].default_value[:] == (1, 0, 0, 1)
    assert action_curves(material.node_tree.animation_data)[0].data_path == path


def test_sliders_and_keys_move_the_lamp(scene):
    ops.setup()
    set_controls(scene, north=30, shadow_softness=1, sun_tint=(1, 0, 0), **sun_at(40, 100))
    lamp = sun_lamp(scene)
    assert lamp.matrix_world.col[2][:3] == pytest.approx(direction(130, 40), abs=0.001)
    assert (*lamp.data.color, lamp.data.angle) == pytest.approx((1, 0, 0, 0.5236), abs=0.001)
    full = lamp.data.energy
    set_keys(scene, "sun_gain", [(1, 1), (11, 3)])
    scene.frame_set(6)
    assert sun_lamp(scene).data.energy == pytest.approx(2 * full)


@pytest.mark.parametrize("kind", ["FULL_COPY", "LINK_COPY"])
def test_a_copied_scene_is_independent(scene, kind):
    add_card()
    aim(scene, pitch=-90)
    set_controls(scene, weather=0, hour=12)
    ops.setup()
    noon = brightness(render(scene))
    bpy.ops.scene.new(type=kind)
    copy = next(each for each in bpy.data.scenes if each != scene)
    copy.weather_cycle.hour = 0
    assert warnings(copy) == []
    assert brightness(render(copy)) < noon / 8
    with bpy.context.temp_override(scene=copy):
        ops.remove()
    assert rig_objects(copy) == {}
    assert warnings(scene) == []
    assert brightness(render(scene)) == pytest.approx(noon)


def test_damage_gets_a_message_and_a_repair(scene):
    ops.setup()
    bpy.data.objects.remove(bpy.data.objects["WC Sun"])
    bpy.data.objects["WC Rain"].name = "Drizzle"
    scene.world = None
    [(text, operator, _)] = warnings(scene)
    assert text == "WC Sun is missing. WC Rain was renamed to Drizzle. The sky was replaced."
    assert operator == "weather_cycle.setup"
    ops.setup()
    assert warnings(scene) == []
    assert sun_lamp(scene).data.energy > 1


def test_disabling_and_enabling_the_add_on(scene):
    ops.setup()
    set_keys(scene, "hour", [(1, 12), (2, 24)])
    weather_cycle.unregister()
    assert not hasattr(scene, "weather_cycle")
    weather_cycle.register()
    for frame, lit in ((2, False), (1, True)):
        scene.frame_set(frame)
        assert (sun_lamp(scene).data.energy > 0) == lit


def test_set_up_undoes_in_one_step(scene):
    furnish(scene)
    bpy.ops.ed.undo_push()
    ops.setup("EXEC_DEFAULT", True)
    bpy.ops.ed.undo_push()
    while "WC Sun" in bpy.data.objects:
        bpy.ops.ed.undo()
    assert bpy.context.scene.world.name == "Mine"
    bpy.ops.ed.redo()
    bpy.context.scene.weather_cycle.hour = 0
    assert sun_lamp(bpy.context.scene).data.energy == 0


def test_bad_input_changes_nothing(scene):
    furnish(scene)
    before = snapshot(scene)
    scene.weather_cycle.time_zone = "Europe/Olso"
    with pytest.raises(RuntimeError, match="Did you mean 'Europe/Oslo'"):
        ops.setup()
    set_controls(scene, time_zone="", format_version=99)
    with pytest.raises(RuntimeError, match="Update the add-on"):
        ops.remove()
    assert snapshot(scene) == before
