"""A storm seen from outside: on its way, and on its way out."""

import pytest

from tests.support.shots import keys, sun_at, timeline
from tests.support.studio import aim, brightness, render, set_controls
from weather_cycle.core.timeline.history import Cut
from weather_cycle.rig.timeline.keys import set_keys

A_MINUTE_A_FRAME = 60 * 24
SHOWER_AT_200 = keys((1, 0.4), (200, 0.4), (201, 1.8), (400, 1.8))


def test_rain_comes_into_sight_within_the_hour_before_it_falls():
    shot = timeline(weather=SHOWER_AT_200, time_rate=A_MINUTE_A_FRAME)
    due = [shot.state(frame).approaching_rain for frame in range(1, 200)]
    assert max(due[:135]) == 0
    assert due == sorted(due)
    assert due[-1] == pytest.approx(0.8, abs=0.03)


def test_rain_beyond_a_cut_is_not_seen_coming():
    cuts = (Cut(200, (0, 0, 0)),)
    shot = timeline(weather=SHOWER_AT_200, time_rate=A_MINUTE_A_FRAME, cuts=cuts)
    assert shot.state(199).approaching_rain == 0


def low_sky(scene, azimuth):
    aim(scene, azimuth, pitch=10, lens=120)
    return brightness(render(scene, 8, samples=2))


def test_the_sky_darkens_upwind_before_rain_and_behind_the_rainbow_after(rigged):
    set_controls(rigged, wind_direction=90, lag=0, time_rate=A_MINUTE_A_FRAME, **sun_at(25))
    set_controls(rigged, cloud_freeze=True, cloud_shadows=0, rainbow_gain=0)
    set_keys(rigged, "weather", [(200, 0.4), (201, 1.7), (210, 1.7), (211, 0.4)])
    seen = {}
    for frame in (1, 199, 215):
        rigged.frame_set(frame)
        seen[frame] = {azimuth: low_sky(rigged, azimuth) for azimuth in (0, 90, 180, 270)}
    fair, before, after = seen.values()
    assert before[90] < 0.6 * fair[90]
    assert before[270] == pytest.approx(fair[270], rel=0.03)
    assert after[0] < 0.6 * fair[0]
    assert after[180] > 0.6 * fair[180]
