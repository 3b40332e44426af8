"""The halo, the aurora, and where a rainbow stands."""

import math

import numpy as np
import pytest

from tests.support.cards import NO_HIGH_CLOUD, add_black_wall, light
from tests.support.shots import moon_at, still, sun_at
from tests.support.studio import aim, render, set_controls


def test_the_halo_begins_at_22_degrees_with_red_inside_and_a_dog_at_its_side(rigged):
    set_controls(rigged, weather=0, halo=1, adaptation=0, **sun_at(10, 0), **NO_HIGH_CLOUD)
    aim(rigged, 0, 10.09 + 22, lens=36 / math.radians(8))
    ring = render(rigged, 32, samples=2)[::-1].mean(axis=1)
    red, _, blue = 22 + (np.diff(ring, axis=0).argmax(axis=0) - 15) / 4
    assert red == pytest.approx(21.6, abs=0.4)
    assert red < blue
    aim(rigged, 23, 10.09, lens=36 / math.radians(8))
    assert render(rigged, 16, samples=2).max() > 1.3 * ring.max()


def test_sun_dogs_stand_farther_out_under_a_higher_sun():
    """In azimuth, by Bravais's law: 28.7° under a sun 30° up."""
    assert 21.84 + still(**sun_at(30)).sky.dog_shift_deg == pytest.approx(28.7, abs=0.3)


def test_the_aurora_is_green_and_poleward_and_only_by_night(rigged):
    def green(azimuth):
        aim(rigged, azimuth, 30, lens=24)
        red, green, _ = render(rigged, 16, samples=2).mean(axis=(0, 1))
        return green - red

    set_controls(rigged, weather=0, aurora=1, **sun_at(-30), **moon_at(-30))
    assert green(0) > 4 * green(180)
    rigged.weather_cycle.latitude = -60
    assert green(180) > 4 * green(0)
    assert not still(aurora=1, **sun_at(0)).aurora.light.any()


def test_a_rainbow_stands_in_front_of_a_far_hill_but_not_of_a_near_wall(rigged):
    def bow():
        rigged.weather_cycle.rainbow_gain = 1
        lit = light(rigged, 16, 1)
        rigged.weather_cycle.rainbow_gain = 0
        return (lit - light(rigged, 16, 1)).max()

    set_controls(
        rigged,
        weather_mode="DETAILED",
        cloud_cover=0,
        precipitation_mm_h=3,
        rain_gain=0,
        **sun_at(25),
    )
    aim(rigged, 0, 16.5, lens=200)
    in_the_sky, wall = bow(), add_black_wall(3000)
    assert bow() == pytest.approx(in_the_sky, rel=0.1)
    wall.location.y = 30
    assert bow() < 0.02 * in_the_sky
