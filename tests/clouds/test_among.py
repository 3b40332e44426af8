"""Low clouds that the scene stands in, and that the camera flies through."""

import math

import numpy as np
import pytest

from tests.support.cards import NO_HIGH_CLOUD, add_black_wall, light, middle
from tests.support.shots import sun_at, timeline
from tests.support.studio import add_card, aim, render, set_controls
from weather_cycle.core.channels import channel_numbers
from weather_cycle.core.controls import defaults
from weather_cycle.core.scene.stage import Stage
from weather_cycle.core.styles import uniforms


def seen_from(height_m, **controls):
    stage = Stage(eye=np.array([0, 0, height_m]))
    return uniforms(timeline(**controls).state(1), defaults() | controls, stage)


def test_a_tower_is_clear_below_the_deck_and_fades_into_it(rigged):
    add_black_wall(1500)
    set_controls(rigged, weather=1, cloud_altitude_m=1000, **sun_at(40))
    aim(rigged, pitch=38, lens=30)
    column = light(rigged, 32)[::-1].mean(axis=1)
    assert column[:10].max() < 0.25 * column[-6:].min()
    rising = (column > 0.3 * column[-6:].mean()) & (column < 0.8 * column[-6:].mean())
    assert rising.any()


def test_a_wall_among_cumulus_hides_the_far_ones_and_not_the_near(rigged):
    wall = add_black_wall(300)
    set_controls(rigged, weather=0.3, seed=1, **sun_at(45), **NO_HIGH_CLOUD)
    aim(rigged, pitch=-50, at=(0, 0, 3500), lens=28)
    wall.rotation_euler.x, wall.location = 0, (0, 0, 0)
    over_low_ground = light(rigged, 24)
    wall.location.z = 3000
    over_a_plateau = light(rigged, 24)
    assert over_low_ground.max() > 0.5
    assert over_a_plateau.max() < 0.1 * over_low_ground.max()


@pytest.mark.standard
def test_a_climb_goes_from_grey_through_white_out_to_sun_and_a_dark_sky(rigged):
    set_controls(rigged, weather=1, **sun_at(35), **NO_HIGH_CLOUD)
    aim(rigged, at=(0, 0, 2000))
    inside = light(rigged)
    assert inside.min() > 0.4 * inside.max()
    assert inside.min() > 0.3
    aim(rigged, at=(0, 0, 3500))
    above = render(rigged, 16, samples=2)
    assert above[-4:].mean() > 2 * above[:4, :, 0].mean()
    aim(rigged, at=(0, 0, 12_000))
    assert render(rigged, 16, samples=2)[:4].mean() < 0.5 * above[:4].mean()


def test_from_12_km_the_horizon_has_dropped_by_3_and_a_half_degrees():
    assert math.degrees(seen_from(12_000).altitude.dip) == pytest.approx(3.51, abs=0.05)


@pytest.mark.parametrize("weather", [0.4, 1.0, 1.7])
def test_nothing_jumps_on_the_way_up(weather):
    shot, look = timeline(weather=weather), defaults() | {"weather": weather}
    frames = [
        uniforms(shot.state(1), look, Stage(eye=np.array([0, 0, z])))
        for z in np.arange(2.0, 4000, 10)
    ]
    levels = np.array(
        [[*f.haze.color, *f.sky.ambient, f.lamps.sun.strength, f.clouds.closed] for f in frames]
    )
    assert np.isfinite([channel_numbers(each) for each in frames]).all()
    assert (abs(np.diff(levels, axis=0)) <= 0.08 * abs(levels).max(axis=0)).all()


def test_a_summit_above_a_closed_deck_is_in_the_sun_and_the_valley_is_not(rigged):
    def lit(height_m):
        aim(rigged, pitch=-90, at=(0, 0 if height_m else 200, height_m + 2), lens=100)
        return middle(light(rigged, 4, 8))

    add_card(10, at=(0, 200, 0))
    add_card(10, at=(0, 0, 3500))
    set_controls(rigged, weather=1, sky_gain=0, **sun_at(50))
    assert lit(0) < 0.02 * lit(3500)
