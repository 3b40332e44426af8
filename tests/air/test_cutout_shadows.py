"""Shadow rays skip a cut-out's water and haze, and its shadow stays the same."""

import pytest

from tests.support.shots import sun_at
from tests.support.studio import add_card, aim, brightness, principled, render, set_controls
from weather_cycle.rig.lifecycle.events import updates_suspended
from weather_cycle.rig.lifecycle.reconcile import reconcile


def mixed_with_holes(material, alpha):
    tree, solid = material.node_tree, principled(material)
    blend, clear = (tree.nodes.new(f"ShaderNode{k}") for k in ("MixShader", "BsdfTransparent"))
    blend.inputs[0].default_value = alpha
    tree.links.new(clear.outputs[0], blend.inputs[1])
    tree.links.new(solid.outputs[0], blend.inputs[2])
    tree.links.new(blend.outputs[0], tree.get_output_node("ALL").inputs[0])


def with_alpha(material, alpha):
    principled(material).inputs["Alpha"].default_value = alpha


@pytest.mark.parametrize("cut_out", [mixed_with_holes, with_alpha])
@pytest.mark.parametrize("is_thin_glass", [False, True])
def test_a_canopy_lets_by_as_much_sun_as_before_it_was_treated(rigged, cut_out, is_thin_glass):
    aim(rigged, pitch=-90)
    set_controls(rigged, weather=0, **sun_at(70))
    add_card(size=20)
    canopy = add_card(size=40, color=0.0, at=(0, 0, 3)).data.materials[0]
    inputs = principled(canopy).inputs
    if is_thin_glass:
        if "Thin Wall" not in inputs:
            pytest.skip("this Blender has no thin walls")
        inputs["Thin Wall"].default_value, inputs["Transmission Weight"].default_value = True, 1
        inputs["Base Color"].default_value, inputs["Roughness"].default_value = (1, 1, 1, 1), 0
    cut_out(canopy, 0.7)
    with updates_suspended:
        untreated = brightness(render(rigged, samples=64))
    reconcile(rigged)
    assert brightness(render(rigged, samples=64)) == pytest.approx(untreated, rel=0.03)
