"""What settled snow covers."""

import bpy

from tests.support.shots import sun_at
from tests.support.storm import add_box, refresh
from tests.support.studio import add_card, aim, brightness, render, set_controls
from tests.support.wet import from_above, probe, seen


def snow_on(scene):
    set_controls(scene, weather=0.2, temperature=-8, initial_snow=1, **sun_at(30))


def test_snow_buries_the_foot_of_a_wall_and_leaves_the_rest_bare(rigged):
    floor, wall = add_card(size=20, color=0.05), add_box((0, 4, 1), (6, 1, 2))
    wall.data.materials.append(floor.active_material)
    aim(rigged, at=(0, 0, 1)).data.type = "ORTHO"
    rigged.camera.data.ortho_scale = 2
    snow_on(rigged)
    probe(wall, "Base Color")
    rows = seen(rigged, 50).mean(axis=1)
    assert rows[-1] > 0.6
    assert rows[8:40].max() < 0.1


def test_snow_loads_leaves_under_others_but_not_a_ceiling(rigged):
    add_card(size=20)
    roof = add_card(size=4, color=0.05, at=(0, 0, 5), tilt=30)
    leaf = add_card(size=0.5, at=(0, 0, 3), tilt=30)
    leaf.data.materials[0] = roof.active_material
    aim(rigged, pitch=90, lens=36, at=(0, 0, 2))
    snow_on(rigged)
    probe(roof, "Base Color")
    from_below = seen(rigged, 16)
    assert from_below[6:10, 6:10].mean() > 0.6
    assert from_below[6:10, 1:3].mean() < 0.1


def test_a_pond_freezes_white_under_snow(rigged):
    add_card(size=30, color=0.05, at=(0, 0, -0.3))
    add_card(size=20)
    bpy.ops.weather_cycle.add_pond()
    from_above(rigged, 6)
    snow_on(rigged)
    refresh()
    frozen = brightness(render(rigged, 8))
    rigged.weather_cycle.initial_snow = 0
    bare_ice = brightness(render(rigged, 8))
    rigged.weather_cycle.temperature = 5
    assert frozen > 2 * bare_ice > 8 * brightness(render(rigged, 8))
