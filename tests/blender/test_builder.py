import math
from typing import Annotated, NamedTuple

import bpy
import pytest

from tests.support.studio import aim, render
from weather_cycle.nodes.builder import (
    Color,
    Float,
    Node,
    Port,
    building,
    clamp,
    exp,
    gated,
    linearstep,
    mix,
    node_group,
    repeat,
    saturate,
    vector,
)


class Pair(NamedTuple):
    color: Color
    total: Float


@node_group("Test Formula")
def formula(tint: Color, amount: Annotated[Float, Port("How much", 0, 2, 0.5)]) -> Pair:
    (total,) = repeat(3, [amount], lambda index, so_far: [so_far * 2 + index])
    return Pair(mix(tint, (1, 1, 1), saturate(amount - 0.25)) * exp(-amount), total)


def test_a_group_computes_its_formula(scene):
    scene.world = bpy.data.worlds.new("World")
    scene.world.node_tree.nodes.clear()
    with building(scene.world.node_tree):
        color, total = formula((0.2, 0.4, 0.6))
        Node(
            "ShaderNodeOutputWorld",
            Node("ShaderNodeBackground", vector(color.x, color.z, total)).shader(),
        )
    aim(scene)
    expected = [0.4 * math.exp(-0.5), 0.7 * math.exp(-0.5), 8]
    assert render(scene, 4, samples=1)[0, 0] == pytest.approx(expected, rel=1e-3)


def test_groups_are_documented_and_laid_out_left_to_right(scene):
    amount = formula.tree().interface.items_tree["Amount"]
    assert (amount.description, amount.min_value, amount.max_value) == ("How much", 0, 2)
    bpy.ops.weather_cycle.setup()
    for tree in bpy.data.node_groups:
        assert all(link.from_node.location.x < link.to_node.location.x for link in tree.links)
        assert len({tuple(node.location) for node in tree.nodes}) == len(tree.nodes)


def shown(scene, value):
    """What Cycles makes of a formula of x = 0.3 and y = 2, and the Math nodes that it takes."""
    scene.world = bpy.data.worlds.new("World")
    tree = scene.world.node_tree
    tree.nodes.clear()
    with building(tree):
        given = Node("ShaderNodeSeparateXYZ", (0.3, 2.0, 0.0))
        color = value(given.float(0), given.float(1))
        Node("ShaderNodeOutputWorld", Node("ShaderNodeBackground", color).shader())
    aim(scene)
    nodes = sum(node.type in ("MATH", "VECT_MATH") for node in tree.nodes)
    return float(render(scene, 4, samples=1)[0, 0, 0]), nodes


def test_arithmetic_is_fused_and_keeps_its_value(scene):
    cases = [
        (lambda x, y: x * y + 1, 1.6, 1),
        (lambda x, y: y + x * y, 2.6, 1),
        (lambda x, y: x * 4 + x, 1.5, 1),
        (lambda x, y: y - x * 3, 1.1, 1),
        (lambda x, y: y - x * y, 1.4, 2),
        (lambda x, y: x * y - 0.5, 0.1, 1),
        (lambda x, y: 1 - x / 2, 0.85, 1),
        (lambda x, y: 3 - x * y, 2.4, 2),
        (lambda x, y: ((x - 0.1) / 0.4 + 1) * 2, 3.0, 1),
        (lambda x, y: (1 - x) * 2 + y, 3.4, 2),
        (lambda x, y: -(x * 2) * -3, 1.8, 1),
        (lambda x, y: saturate(x * y + 1), 1.0, 1),
        (lambda x, y: saturate(y * 2) * 3 + 1, 4.0, 2),
        (lambda x, y: saturate(y), 1.0, 1),
        (lambda x, y: linearstep(0.5, 0.1, x), 0.5, 1),
        (lambda x, y: clamp(y, 0.5, 1.5) + clamp(x, 0.5, 1.5), 2.0, 5),
        (lambda x, y: gated(x, y) + 1, 1.6, 2),
        (lambda x, y: (0.5, 1.0, 1.0) * x + y, 2.15, 1),
        (lambda x, y: 2 - vector(x, y, y) * 4, 0.8, 1),
        (lambda x, y: exp(vector(x, y, y)), math.exp(0.3), 1),
    ]
    for index, (value, expected, nodes) in enumerate(cases):
        assert shown(scene, value) == (pytest.approx(expected, rel=1e-3), nodes), index


def test_a_socket_cannot_be_used_as_a_condition(scene):
    with building(bpy.data.materials.new("Material").node_tree), pytest.raises(TypeError):
        bool(exp(1.0) > 2)
