"""When lightning strikes, and what it does to the picture."""

import math

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.shots import moon_at, sun_at, timeline
from tests.support.storm import add_box, corners, refresh
from tests.support.studio import LUMINANCE, add_card, aim, brightness, render, set_controls


def strike_at(scene, frame, place):
    scene.frame_set(frame)
    scene.cursor.location = place
    bpy.ops.weather_cycle.add_strike()


@pytest.fixture
def night(rigged):
    set_controls(rigged, weather=1, **sun_at(-30), **moon_at(-30))
    return rigged


def test_rate_and_bearing_steer_the_strikes():
    strikes = timeline(weather=2, lightning_rate=5, lightning_azimuth=90, lightning_spread=40)
    found = strikes.strikes(0, 180)
    assert len(found) == pytest.approx(180, abs=1)
    assert all(70 <= math.degrees(math.atan2(s.east_m, s.north_m)) <= 110 for s in found)
    assert np.mean([len(strike.strokes) for strike in found]) == pytest.approx(3.3, abs=0.5)
    assert 0 < sum(strike.grounded for strike in found) < len(found)
    assert not timeline(weather=1.74).strikes(0, 180)


def test_a_placed_strike_lands_on_its_frame_and_spot_and_can_be_switched_off(night):
    night.weather_cycle.north = 70
    strike_at(night, 20, (300, 800, 12))
    bolt = corners(night, "WC Bolt")
    assert np.linalg.norm(bolt.mean(axis=1) - (300, 800, 12), axis=1).min() < 10
    assert bolt[..., 2].max() > 1000
    assert weather_cycle.state(night).flash > 0.6
    night.weather_cycle.flashes = False
    assert weather_cycle.state(night).flash == len(corners(night, "WC Bolt")) == 0
    night.weather_cycle.flashes = True
    night.frame_set(19)
    assert weather_cycle.state(night).flash == len(corners(night, "WC Bolt")) == 0
    night.frame_set(20)
    bpy.ops.weather_cycle.remove_strike(index=0)
    assert len(corners(night, "WC Bolt")) == 0


@pytest.mark.parametrize("engine", ["CYCLES", "BLENDER_EEVEE"])
def test_the_bolt_shows_past_the_clip_distance_and_throws_shadows_away(night, engine):
    add_card(size=40)
    add_box((0, 0, 1), (1, 3, 2))
    refresh()
    strike_at(night, 20, (1500, 0, 0))
    aim(night, 90, 15, at=(2, 0, 1.7)).data.clip_end = 100
    sky = render(night, 48, samples=2, engine=engine) @ LUMINANCE
    assert (sky[14:28].argmax(axis=1) - 23.5).tolist() == pytest.approx([0] * 14, abs=7)
    assert (sky[14:28].max(axis=1) > 5 * np.median(sky[14:28], axis=1)).all()

    aim(night, pitch=-90, at=(0, 0, 8))
    night.eevee.use_shadows = True
    lit = render(night, 24, samples=8, engine=engine)
    assert brightness(lit[10:14, 16:20]) > 1.5 * brightness(lit[10:14, 4:8])
    night.frame_set(19)
    assert brightness(lit) > 2.5 * brightness(render(night, 24, samples=8, engine=engine))


def test_a_flash_glows_in_the_clouds_above_it(night):
    strike_at(night, 20, (0, 2000, 0))
    seen = []
    for night.weather_cycle.cloud_offset_x_km in range(0, 50, 10):  # thin deck and thick
        seen.append([brightness(render(night, 8, samples=2)) for _ in _looking(night, 15, 195)])
    toward, away = np.mean(seen, axis=0)
    assert toward > 4 * away


def _looking(scene, *azimuths):
    for azimuth in azimuths:
        yield aim(scene, azimuth, 35, lens=150)
