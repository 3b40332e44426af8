"""Seamless loops: the step across the join is no larger than any other."""

from dataclasses import replace

import bpy
import numpy as np
import pytest

from tests.support.cards import NO_HIGH_CLOUD, light
from tests.support.shots import sun_at, timeline
from tests.support.storm import add_box, particles
from tests.support.studio import add_card, aim, set_controls
from weather_cycle.rig.sound.track import mixer_of

ops = bpy.ops.weather_cycle
LAP, INSTANT = 48, 0.002


def across_the_join(scene, observe):
    """What it shows an instant before the join, on it, and a quarter of a lap on."""
    scene.weather_cycle.loop_frames, seen = LAP, []
    for frame, subframe in ((LAP, 1 - INSTANT), (LAP + 1, 0), (1 + LAP // 4, 0)):
        scene.frame_set(frame, subframe=subframe)
        seen.append(np.array(observe()))
    return seen


def assert_closes(scene, observe):
    before, on, later = across_the_join(scene, observe)
    assert abs(before - on).mean() < 0.05 * abs(later - on).mean()


def test_a_lap_later_the_state_and_the_lightning_are_the_same():
    shot = timeline(weather=2, lightning_rate=10, loop_frames=240)
    assert replace(shot.state(250), frame=10) == shot.state(10)
    assert shot.state(240.999).gust_m_s == pytest.approx(shot.state(1).gust_m_s, abs=0.01)
    first, second = shot.strikes(0, 10), shot.strikes(10, 20)
    assert len(first) > 5
    assert [each.time_s + 10 for each in first] == pytest.approx([each.time_s for each in second])


@pytest.mark.parametrize(
    ("part", "temperature"), [("WC Rain", 12), ("WC Snow", -5), ("WC Splashes", 12)]
)
def test_particles_close(rigged, part, temperature):
    def strays(places, others):
        return np.median(np.linalg.norm(places[:200, None] - others, axis=2).min(axis=1))

    add_card(200)
    set_controls(rigged, weather=1.7, wind=0.5, temperature=temperature)
    ops.refresh()
    before, on, later = across_the_join(rigged, lambda: particles(rigged, part))
    assert strays(before, on) < 0.003 < strays(later, on)


def test_clouds_close_and_drift_on_the_way(rigged):
    set_controls(rigged, weather=0.5, wind=1, time_rate=4, **sun_at(40), **NO_HIGH_CLOUD)
    aim(rigged, pitch=60)
    assert_closes(rigged, lambda: light(rigged, 24, 2))


def test_ripples_close(rigged):
    add_card(4, Roughness=0.3, Specular_IOR_Level=0.5)
    set_controls(rigged, weather=1.6, rain_gain=0, splashes=0, cloud_freeze=True, initial_puddles=1)
    ops.add_pond(at_cursor=True)
    aim(rigged, pitch=-20, at=(0, -1, 0.7), lens=100)
    assert_closes(rigged, lambda: light(rigged, 24, 2))


def test_sway_closes(rigged):
    reed = add_box((0, 4, 1), (0.1, 0.1, 2))
    reed.name, rigged.weather_cycle.wind = "Reed", 0.8
    ops.sway_foliage()

    def corners():
        found = (
            each
            for each in rigged.view_layers[0].depsgraph.object_instances
            if "Reed" in each.object.name
        )
        return [each.matrix_world @ v.co for each in found for v in each.object.data.vertices]

    assert_closes(rigged, corners)


def test_sound_runs_through_the_join_with_no_click_and_no_dip(rigged):
    set_controls(rigged, weather=0.5, wind=0.8, sound_day_gain=0, loop_frames=LAP)
    lap = 2 * 48_000
    heard = mixer_of(rigged, range(1, 2 * LAP + 1), {}).render(range(2 * lap))[0]
    assert heard[lap:] == pytest.approx(heard[:lap])
    assert abs(heard[lap] - heard[lap - 1]) < 4 * np.diff(heard).std()
    assert heard[lap + 3000 : lap + 9000].std() == pytest.approx(
        heard[lap - 6000 : lap].std(), rel=0.4
    )
