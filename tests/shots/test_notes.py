"""Each usual note from a client is one control, which changes only that."""

import math

import bpy
import numpy as np
import pytest
from mathutils import Vector

import weather_cycle
from tests.support.shots import moon_at, still, sun_at
from tests.support.studio import (
    LUMINANCE,
    add_card,
    aim,
    brightness,
    render,
    set_controls,
    sun_lamp,
)
from weather_cycle.core.sky.warmth import warmth

ops = bpy.ops.weather_cycle


def redness(color):
    return color[0] / color[2]


def test_warmth_has_the_colour_of_a_black_body():
    # Linear sRGB of black bodies at 3000 K and 5800 K, from the CIE 1931 observer.
    wanted = np.array([1, 0.477, 0.154]) / [1, 0.877, 0.822]
    assert warmth(3000) / warmth(3000)[0] == pytest.approx(wanted, abs=0.04)


def test_warmth_reaches_sun_clouds_and_haze_but_not_the_blue_sky():
    plain, warm = (still(sun_temperature_k=kelvin, **sun_at(35)) for kelvin in (5800, 4200))
    for part in (lambda u: u.lamps.sun.color, lambda u: u.sky.key_light, lambda u: u.haze.color):
        assert redness(part(warm)) > 1.5 * redness(part(plain))
    assert warm.sky.sun_sky == pytest.approx(plain.sky.sun_sky, rel=0.01)
    level = [each.lamps.sun.irradiance @ LUMINANCE for each in (plain, warm)]
    assert level[1] == pytest.approx(level[0], rel=0.05)


def test_less_murk_keeps_the_rain():
    usual, clean = still(weather=1.8), still(weather=1.8, rain_murk=0.2)
    assert clean.state.visibility_m > 3.5 * usual.state.visibility_m
    assert (clean.rain.drops, clean.state.wetness) == (usual.rain.drops, usual.state.wetness)


@pytest.mark.parametrize("moon_deg", [3, 6, 12, 25])
def test_a_low_moon_lights_a_lawn_less_than_twilight_did_and_bluer(moon_deg):
    def on_blades(sun_deg):
        now = still(weather=0, **sun_at(sun_deg), **moon_at(moon_deg, 0))
        upright = math.cos(math.radians(moon_deg))
        return now.sky.ambient * (math.pi / 2) + now.lamps.moon.irradiance * (upright / 2)

    twilight, night = on_blades(-3), on_blades(-25)
    assert night @ LUMINANCE < twilight @ LUMINANCE
    assert night[2] > 1.2 * night[1] > 1.2 * night[0]


def test_clean_air_is_bluer_and_the_backdrop_lights_nothing(rigged):
    add_card(size=20, at=(0, 10, 0), color=0.5)
    aim(rigged, pitch=5, lens=18)
    set_controls(rigged, weather=0, **sun_at(40))
    ops.refresh()

    def sky_and_ground(**controls):
        set_controls(rigged, **controls)
        picture = render(rigged, 16, samples=4)
        return picture[2:6].mean(axis=(0, 1)), picture[-3:].mean(axis=(0, 1))

    city, mountain, usual = (sky_and_ground(clarity=each)[0] for each in (0, 1, 0.5))
    assert redness(city) > 1.1 * redness(usual) > 1.15 * redness(mountain)
    ground = sky_and_ground()[1]
    bright, same = sky_and_ground(backdrop_gain=2)
    assert 1.8 < brightness(bright) / brightness(usual) < 2  # the haze in front stays as it is
    assert same == pytest.approx(ground, rel=1e-3)
    grey, same = sky_and_ground(backdrop_gain=1, backdrop_saturation=0)
    assert redness(usual) < 0.2 < 0.85 < redness(grey)
    assert brightness(grey) == pytest.approx(brightness(usual), rel=0.01)
    assert same == pytest.approx(ground, rel=1e-3)


def test_a_preset_places_the_sun_against_the_camera_and_leaves_north(rigged):
    set_controls(rigged, north=25)
    for azimuth in (0, 250):
        ahead = aim(rigged, azimuth=azimuth).rotation_euler.to_matrix() @ Vector((0, 0, -1))
        ops.apply_preset(name="after-the-rain")
        assert sun_lamp(rigged).matrix_world.col[2].xyz.dot(ahead) < -0.8
    ops.apply_preset(name="clear-noon")
    assert weather_cycle.state(rigged).sun_azimuth == pytest.approx(180, abs=0.5)
    assert rigged.weather_cycle.north == 25


def test_an_elevation_has_a_sky_with_its_horizon_on_the_ground_line(rigged):
    optics = aim(rigged, at=(0, 0, 5)).data
    optics.type, optics.ortho_scale = "ORTHO", 20
    set_controls(rigged, weather=0, **sun_at(40))
    rows = render(rigged, 16, samples=2).mean(axis=1)
    assert redness(rows[0]) < 0.7 * redness(rows[10])
    assert brightness(rows[13]) < 0.6 * brightness(rows[10])
    assert np.diff(rows @ LUMINANCE).argmin() in (11, 12)
