"""A storm with a place and a track."""

import math

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.cards import NO_HIGH_CLOUD, added, duplicate, light
from tests.support.lifecycle import reopen
from tests.support.shots import sun_at
from tests.support.studio import aim, render, set_controls
from weather_cycle.rig.sound.track import mixer_of
from weather_cycle.rig.timeline.cache import timeline_of

ops = bpy.ops.weather_cycle


def state_at(scene, frame):
    scene.frame_set(frame)
    return weather_cycle.state(scene)


def test_as_it_arrives_the_wind_rises_the_light_drops_and_then_rain_wets_the_ground(rigged):
    rigged.frame_end = 100
    set_controls(rigged, weather=0.1, time_rate=200)
    ops.add_storm_cell()
    shot = [timeline_of(rigged, rigged.weather_cycle).state(frame) for frame in range(1, 101)]

    def first(has_come):
        return next(each.frame for each in shot if has_come(each))

    windy, dark = first(lambda s: s.wind_m_s > 10), first(lambda s: s.lux < 0.5 * shot[0].lux)
    assert 30 < windy < dark <= first(lambda s: s.rain > 0.1) < first(lambda s: s.wetness > 0.9)
    assert state_at(rigged, 100) == shot[-1]


def test_moved_copied_shrunk_or_deleted_it_does_the_obvious_thing(rigged, tmp_path):
    def rain():
        rigged.view_layers[0].update()
        return weather_cycle.state(rigged).rain

    cell = added(ops.add_storm_cell, with_track=False)
    assert rain() == 0
    copy = duplicate(cell)
    copy.location = (0, 0, 0)
    assert rain() > 0.8
    copy.scale = (0, 0, 0)
    assert rain() == 0
    cell.location = (0, 0, 0)
    rigged = reopen(tmp_path / "storm.blend")
    assert weather_cycle.state(rigged).rain > 0.8
    bpy.data.objects.remove(rigged.objects["Storm Cell"])
    assert rain() == 0


def test_its_lightning_strikes_within_it_and_is_heard_as_late_as_it_is_far(rigged):
    set_controls(rigged, wind=0, weather=0, sound_day_gain=0, sound_wind_gain=0, hour=12)
    added(ops.add_storm_cell, with_track=False, radius_m=1000).location = (3000, 4000, 0)
    ops.refresh()
    strikes = timeline_of(rigged, rigged.weather_cycle).strikes(0, 120)
    assert len(strikes) == pytest.approx(18, abs=1)
    assert max(math.hypot(each.east_m - 3000, each.north_m - 4000) for each in strikes) < 1101
    due_s = min(each.time_s + math.hypot(each.east_m, each.north_m) / 343 for each in strikes)
    first = round((due_s - 2) * 48_000)
    heard = abs(mixer_of(rigged, range(1, 24 * 30), {}).render(range(first, first + 5 * 48_000))[0])
    assert np.argmax(heard > 0.02 * heard.max()) / 48_000 == pytest.approx(2, abs=1.1)


def test_it_has_a_bright_tower_under_a_wider_anvil_and_a_dark_base_that_lightning_lights(rigged):
    set_controls(rigged, weather=0, lightning_rate=0, **sun_at(30), **NO_HIGH_CLOUD)
    aim(rigged, pitch=15, lens=30)
    clear = render(rigged, 64, samples=1)[..., 0]
    cell = added(ops.add_storm_cell, with_track=False)
    cell.location.y = 28_000
    widths = (render(rigged, 64, samples=1)[..., 0] > 1.4 * clear).sum(axis=1)
    top = np.argmax(widths > 0)
    assert widths[top : top + 8].max() > 1.5 * widths[top + 8 : top + 16].min() > 0

    cell.location.y = 10_000
    near = light(rigged, 32, 1)[:, 12:20].mean(axis=1)
    assert near[17:22].min() < 0.15 * near[:10].max()
    rigged.weather_cycle.sun_elevation = -30
    dark = light(rigged, 32, 1)[:16].mean()
    rigged.cursor.location = (0, 7000, 0)
    ops.add_strike()
    assert light(rigged, 32, 1)[:16].mean() > 3 * dark
