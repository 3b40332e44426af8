"""What fog leaves alone, and what it hides."""

import bpy
import pytest

from tests.support.shots import sun_at
from tests.support.storm import ENGINES, add_box, add_room
from tests.support.studio import add_card, aim, brightness, render, set_controls


def shaded_by(thing, *kinds):
    """Gives the output, and a new node of each kind."""
    material = bpy.data.materials.new("Effect")
    thing.data.materials.clear()
    thing.data.materials.append(material)
    tree = material.node_tree
    tree.links.clear()
    return tree.get_output_node("ALL"), *map(tree.nodes.new, kinds)


@pytest.mark.parametrize("engine", ENGINES)
def test_fog_adds_no_light_to_a_room(rigged, engine):
    add_card(size=200, at=(0, 0, -0.2))
    add_room(north_y=7)
    set_controls(rigged, **sun_at(40), weather=0, fog=0.9)
    black = add_card(size=0.1, color=0).active_material  # EEVEE's light leaks in
    for wall in (each for each in rigged.objects if each.name.startswith("Cube")):
        wall.data.materials.clear()
        wall.data.materials.append(black)
    indoors = brightness(render(rigged, 8, samples=2, engine=engine))
    aim(rigged, at=(0, -9, 1.7), lens=50)
    assert indoors < 0.01 * brightness(render(rigged, 8, samples=2, engine=engine))


@pytest.mark.parametrize("engine", ENGINES)
def test_the_black_of_an_additive_card_stays_unseen(rigged, engine):
    add_card(size=200, color=0, at=(0, 40, 0), tilt=90)
    card = add_card(size=60, at=(0, 20, 0), tilt=90)
    kinds = ("ShaderNodeAddShader", "ShaderNodeBsdfTransparent", "ShaderNodeEmission")
    output, both, clear, glow = shaded_by(card, *kinds)
    card.active_material.surface_render_method = "BLENDED"
    glow.inputs["Color"].default_value = (0, 0, 0, 1)
    for source, socket in (
        (clear, both.inputs[0]),
        (glow, both.inputs[1]),
        (both, output.inputs[0]),
    ):
        output.id_data.links.new(source.outputs[0], socket)
    set_controls(rigged, **sun_at(40), weather=0, fog=0.9)
    with_it = brightness(render(rigged, 8, samples=4, engine=engine))
    card.hide_render = True
    assert with_it == pytest.approx(brightness(render(rigged, 8, samples=4, engine=engine)), 0.05)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_users_smoke_fades_into_fog(rigged, engine):
    smoke = add_box((0, 90, 12), (40, 20, 40))
    output, soot = shaded_by(smoke, "ShaderNodeVolumeAbsorption")
    soot.inputs["Color"].default_value, soot.inputs["Density"].default_value = (0, 0, 0, 1), 0.2
    output.id_data.links.new(soot.outputs[0], output.inputs["Volume"])
    aim(rigged, pitch=6, lens=200)
    rigged.eevee.use_volume_custom_range, rigged.eevee.volumetric_end = True, 120

    def contrast(visibility_m):
        set_controls(rigged, **sun_at(40), weather_mode="DETAILED", visibility_m=visibility_m)
        smoke.hide_render = True
        bare = brightness(render(rigged, 8, samples=8, engine=engine))
        smoke.hide_render = False
        return abs(1 - brightness(render(rigged, 8, samples=8, engine=engine)) / bare)

    assert contrast(40_000) > 0.7
    assert contrast(60) < 0.15


def test_valley_fog_stays_out_of_a_room(rigged):
    add_card(size=200, at=(0, 0, -0.2))
    add_room(north_y=7)
    set_controls(rigged, **sun_at(40), weather=0, valley_fog_m=60, valley_fog_burn_off=0)
    indoors = brightness(render(rigged, 8, samples=2))
    aim(rigged, at=(0, -9, 1.7), lens=50)
    assert indoors < 0.001 * brightness(render(rigged, 8, samples=2))
