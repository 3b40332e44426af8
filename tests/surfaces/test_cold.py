"""Frost, ice, slush, icicles, window mist and the season."""

import numpy as np
import pytest

import weather_cycle
from tests.support.storm import add_room
from tests.support.studio import add_card, aim, set_controls
from tests.support.wet import from_above, probe, seen
from weather_cycle.rig.timeline.keys import set_keys

HOUR = 24  # frames


@pytest.fixture
def winter(scene):
    """A still, clear night in January, at an hour a second."""
    set_controls(scene, month=1, hour=18, time_rate=3600, weather_mode="DETAILED", wind_m_s=0)
    set_controls(scene, cloud_cover=0, temperature=-2, lag=0)
    return scene


def after(scene, hours):
    scene.frame_set(1 + round(hours * HOUR))
    return weather_cycle.state(scene)


def test_a_clear_calm_night_brings_frost_and_the_sun_takes_it(winter):
    assert after(winter, 12).frost > 0.9
    assert after(winter, 19).frost < 0.2


@pytest.mark.parametrize("change", [{"cloud_cover": 1}, {"wind_m_s": 8}, {"temperature": 6}])
def test_cloud_wind_or_warmth_keeps_frost_off(winter, change):
    set_controls(winter, **change)
    assert after(winter, 12).frost < 0.01


def test_ten_millimetres_fall_as_ten_centimetres_then_turn_to_slush_and_water(winter):
    set_controls(winter, temperature=-5)
    set_keys(
        winter, "precipitation_mm_h", [(1, 0.0), (2, 2.0), (5 * HOUR, 2.0), (5 * HOUR + 1, 0.0)]
    )
    set_keys(winter, "temperature", [(6 * HOUR, -5.0), (6 * HOUR + 6, 6.0)])
    assert after(winter, 5.8).snow_depth_cm == pytest.approx(10, rel=0.15)
    thaw = [after(winter, hours) for hours in np.arange(6.5, 30, 1.0)]
    assert np.all(np.diff([each.snow_depth_cm for each in thaw]) <= 0)
    assert thaw[0].slush > 0.5
    assert next(each for each in thaw if each.snow_cover < 0.05).wetness > 0.2


def test_puddles_freeze_and_icicles_grow_only_after_a_thaw(winter):
    set_controls(winter, initial_snow=1, temperature=-5)
    assert after(winter, 8).icicles < 0.01
    set_keys(winter, "temperature", [(HOUR, 2.0), (HOUR + 6, -5.0)])
    assert after(winter, 0.5).ice < 0.05
    assert after(winter, 8).ice > 0.9
    assert after(winter, 8).icicles > 0.2


def test_frost_whitens_open_ground_alone(rigged):
    ground = add_card(size=40, color=0.05)
    add_card(size=10, at=(5, 0, 3))
    set_controls(rigged, weather=0, wind=0, frost=1)
    from_above(rigged, 8)
    probe(ground, "Base Color")
    columns = seen(rigged, 16).mean(axis=0)
    assert columns[:6].mean() > 0.2
    assert columns[11:] == pytest.approx(0.05, abs=0.005)


def test_leaves_turn_by_the_date_and_hemisphere_and_bark_does_not(rigged):
    leaves = add_card(size=20, at=(-10, 0, 0), Base_Color=(0.05, 0.15, 0.03, 1))
    bark = add_card(size=20, at=(10, 0, 0), Base_Color=(0.15, 0.1, 0.05, 1))
    from_above(rigged, 8)
    for thing in (leaves, bark):
        thing.active_material.weather_cycle.foliage = True
    for thing in (leaves, bark):
        probe(thing, "Base Color")

    def reds(**controls):
        set_controls(rigged, weather=0, day=28, **controls)
        columns = seen(rigged, 8, channel=0).mean(axis=0)
        assert columns[5:] == pytest.approx(0.15, abs=0.005)
        return columns[:3].mean()

    assert reds(month=7, latitude=45) == pytest.approx(0.05, abs=0.005)
    assert reds(month=10, latitude=45) > 0.2
    assert reds(month=4, latitude=-45) > 0.2
    assert reds(month=10, latitude=5) == pytest.approx(0.05, abs=0.005)
    assert reds(month=7, season_manual=True, season=0.84) > 0.2


def test_a_window_mists_when_it_is_cold_outside(rigged):
    add_card(size=100, at=(0, 0, -0.2))
    pane = add_room(glazed=True)
    aim(rigged, lens=18)
    probe(pane, "Roughness")
    set_controls(rigged, weather=0, temperature=18)
    assert seen(rigged).max() < 0.001
    rigged.weather_cycle.temperature = -5
    assert seen(rigged).mean() > 0.05
