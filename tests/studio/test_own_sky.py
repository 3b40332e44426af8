"""Keep My World."""

import math

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.production import SKY, add_hdri
from tests.support.storm import ENGINES, drops_alone
from tests.support.studio import add_card, aim, empty_file, render, set_controls
from weather_cycle.core.sky.own import measure_sky
from weather_cycle.rig.blender.pictures import read_pixels
from weather_cycle.rig.scene.stage import stage_of

ops = bpy.ops.weather_cycle


@pytest.fixture
def kept(rigged):
    ops.remove()
    add_hdri(rigged)
    rigged.weather_cycle.keep_world = True
    return rigged


def sun_in_the_scene(scene):
    now = weather_cycle.state(scene)
    return (now.sun_azimuth + scene.weather_cycle.north) % 360, now.sun_elevation


def test_a_clear_day_looks_as_it_did_and_the_clock_finds_its_sun(kept):
    add_card(size=20)
    world, before = kept.world, render(kept, samples=32)
    ops.setup()
    assert kept.world == world
    assert render(kept, samples=32).mean(axis=1) == pytest.approx(before.mean(axis=1), rel=0.05)
    assert sun_in_the_scene(kept) == pytest.approx((60, 25), abs=1)
    assert stage_of(kept).own_sky.beam == pytest.approx([3] * 3, rel=0.1)


@pytest.mark.parametrize("engine", ENGINES)
def test_fog_and_rain_take_its_colour_and_hide_it(kept, engine):
    add_card(size=20)
    add_card(size=400, color=0, at=(200, 95, 0), tilt=90)
    ops.setup()
    aim(kept, pitch=2, lens=400)
    set_controls(kept, weather_mode="DETAILED", visibility_m=60)
    sky, wall = np.split(render(kept, 8, samples=4, engine=engine), 2, axis=1)
    assert wall.mean(axis=(0, 1)) == pytest.approx(sky.mean(axis=(0, 1)), rel=0.05)
    assert wall.mean(axis=(0, 1)) == pytest.approx(SKY + 0.1, rel=0.5)


def test_a_change_to_it_reaches_the_next_render(kept):
    add_card(size=60, color=0, at=(0, 12, 0), tilt=90)
    set_controls(kept, weather=1.8, lightning_rate=0)
    ops.setup()
    bright = drops_alone(kept, 24, samples=4).mean()
    kept.world.node_tree.nodes["Background"].inputs[1].default_value = 0.1
    assert drops_alone(kept, 24, samples=4).mean() == pytest.approx(bright / 10, rel=0.2)


def test_it_can_be_switched_after_set_up_and_a_sun_lamp_is_its_sun(rigged):
    ops.remove()
    world = add_hdri(rigged, sun=None)
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(70), 0, 0))
    lamp = bpy.context.object
    ops.setup()
    for keeps in (True, False, True):
        rigged.weather_cycle.keep_world = keeps
        assert (rigged.world == world, lamp.hide_render) == (keeps, not keeps)
    assert sun_in_the_scene(rigged) == pytest.approx((180, 20), abs=1)
    ops.remove()
    assert (rigged.world, lamp.hide_render) == (world, False)


@pytest.mark.parametrize(
    ("name", "has_sun"),
    [("rooitou_park", True), ("potsdamer_platz", False), ("dikhololo_night", None)],
)
def test_the_sun_of_a_real_panorama(shared_data, name, has_sun):
    empty_file()
    pixels = read_pixels(shared_data / f"skies/{name}_1k.hdr")
    own = measure_sky(pixels)
    assert np.isfinite(own).all()
    assert has_sun is None or own.beam.any() == has_sun
    if has_sun:
        row = np.unravel_index(pixels[..., 1].argmax(), pixels.shape[:2])[0]
        assert math.asin(own.toward_sun[2]) == pytest.approx((row / 512 - 0.5) * math.pi, abs=0.02)
