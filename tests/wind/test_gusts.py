"""The Wind group in users' own trees, and the force field."""

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.studio import add_card, aim, render, set_controls
from weather_cycle.core.errors import InputError
from weather_cycle.core.wind.gusts import gust
from weather_cycle.nodes.builder import Node, Vector, building
from weather_cycle.nodes.library import add_offered, offered
from weather_cycle.rig.timeline.keys import set_keys
from weather_cycle.rig.wind.force_field import force_field

ops = bpy.ops.weather_cycle
SITE = (30.0, -20.0, 0.0)
DOWNWIND = np.array([-1.0, 0.0, 0.0])  # from 60°, with north turned by 30°


@pytest.fixture
def gusty(scene):
    set_controls(scene, quality="DRAFT", weather_mode="DETAILED", wind_m_s=9, gustiness=0.8)
    set_controls(scene, wind_direction=60, north=30, site=SITE, blown_leaves=0)
    set_controls(scene, format_version=1, start_frame=1, seed=0)  # the wind without the slow sky
    return scene


def evaluated_points(thing):
    mesh = thing.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    return np.array([vertex.co[:] for vertex in mesh.vertices])


def test_geometry_nodes_read_the_state_s_gust_which_sweeps_downwind(gusty):
    gusty.weather_cycle.meters_per_unit = 0.5
    set_keys(gusty, "wind_m_s", [(1, 3), (200, 20)])
    probe = bpy.data.objects.new("Probe", bpy.data.meshes.new("Probe"))
    probe.data.from_pydata([SITE, SITE + 20 * DOWNWIND], [], [])
    gusty.collection.objects.link(probe)
    tree = bpy.data.node_groups.new("Mine", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    wind = add_offered(tree, "Wind")
    with building(tree):
        tree.links.new(Node("GeometryNodeInputPosition").node.outputs[0], wind.inputs[0])
        inputs = {
            "Geometry": Node("NodeGroupInput").geometry(),
            "Position": Vector(wind.outputs[0]),
        }
        Node("NodeGroupOutput", Node("GeometryNodeSetPosition", named=inputs).geometry())
    probe.modifiers.new("Mine", "NODES").node_group = tree
    for frame in (150, 1, 77, 3000):
        gusty.frame_set(frame)
        state = weather_cycle.state(gusty)
        later = state.wind_m_s * (1 + 0.8 * gust(state.wind_run_m - 10))
        expected = np.outer([state.gust_m_s, later], DOWNWIND)
        assert evaluated_points(probe) == pytest.approx(expected, abs=0.02)


def test_shaders_read_the_state_s_gust(gusty):
    tree = add_card(at=SITE).active_material.node_tree
    tree.nodes.clear()
    wind = add_offered(tree, "Wind")
    with building(tree):
        tree.links.new(Node("ShaderNodeNewGeometry").node.outputs["Position"], wind.inputs[0])
        glow = Node("ShaderNodeEmission", Vector(wind.outputs["Speed"]))
        Node("ShaderNodeOutputMaterial", glow.shader())
    aim(gusty, pitch=-90, lens=2000, at=(*SITE[:2], 1))
    for frame in (40, 95):
        gusty.frame_set(frame)
        expected = weather_cycle.state(gusty).gust_m_s
        assert abs(expected - 9) > 0.3
        assert render(gusty, 4, samples=1).mean() == pytest.approx(expected, rel=0.005)


def test_a_group_goes_only_where_it_can_work(gusty):
    assert not offered("CompositorNodeTree")
    own = offered("ShaderNodeTree")["Wind"].tree()
    count = len(own.nodes)
    for name, cause in (("Wnd", "Did you mean 'Wind'"), ("Wind", "inside itself")):
        with pytest.raises(InputError, match=cause):
            add_offered(own, name)
    assert len(own.nodes) == count
    with pytest.raises(RuntimeError, match="node editor"):
        ops.add_node(name="Wind")


def hem_after_hanging(scene, frames=36):
    """The mean place of the lower edge of a square metre of cloth, from its pinned upper edge."""
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=5, y_subdivisions=5, size=1)
    cloth = bpy.context.object
    for vertex in cloth.data.vertices:
        vertex.co = (0, vertex.co.x, vertex.co.y - 0.5)
    cloth.vertex_groups.new(name="Pin").add(range(30, 36), 1, "REPLACE")
    settings = cloth.modifiers.new("Cloth", "CLOTH").settings
    settings.vertex_group_mass, settings.mass = "Pin", 3.0  # as heavy as a finer default cloth
    hems = []
    for frame in range(1, frames):
        scene.frame_set(frame)
        hems.append(evaluated_points(cloth)[:6].mean(axis=0))
    bpy.data.objects.remove(cloth)
    return np.mean(hems[frames // 3 :], axis=0)


def test_the_force_field_blows_cloth_downwind(gusty):
    assert hem_after_hanging(gusty)[0] == pytest.approx(0, abs=0.001)
    ops.wind_force()
    ops.wind_force()
    assert sum(bool(each.field and each.field.type == "WIND") for each in gusty.objects) == 1
    strong = hem_after_hanging(gusty)
    assert strong @ DOWNWIND > 0.6
    assert abs(strong[1]) < 0.1
    set_controls(gusty, wind_m_s=2, wind_direction=240)
    assert 0.02 < hem_after_hanging(gusty) @ -DOWNWIND < 0.5


def test_the_force_field_follows_gusts_and_can_be_removed(gusty):
    ops.wind_force()
    ratios = []
    for frame in (20, 60, 90):
        gusty.frame_set(frame)
        field = force_field(gusty).evaluated_get(bpy.context.evaluated_depsgraph_get()).field
        ratios.append(field.strength / weather_cycle.state(gusty).gust_m_s ** 2)
    assert min(ratios) == pytest.approx(max(ratios), rel=1e-4)
    ops.wind_force(enable=False)
    assert "WC Wind Force" not in bpy.data.objects
    ops.wind_force()
    ops.remove()
    assert not bpy.data.objects
