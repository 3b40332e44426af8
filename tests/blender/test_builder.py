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
    mix,
    node_group,
    repeat,
    vector,
)


class Pair(NamedTuple):
    color: Color
    total: Float


@node_group("Test Formula")
def formula(tint: Color, amount: Annotated[Float, Port("How much", 0, 2, 0.5)]) -> Pair:
    (total,) = repeat(3, [amount], lambda index, so_far: [so_far * 2 + index])
    return Pair(mix(tint, (1, 1, 1), clamp(amount - 0.25)) * exp(-amount), total)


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


def test_a_socket_cannot_be_used_as_a_condition(scene):
    with building(bpy.data.materials.new("Material").node_tree), pytest.raises(TypeError):
        bool(exp(1.0) > 2)
