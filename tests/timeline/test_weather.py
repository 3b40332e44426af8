import dataclasses
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.shots import keys, sun_at, timeline
from weather_cycle.core.arrays import scan
from weather_cycle.core.timeline import weather

quick = settings(max_examples=20, deadline=None, derandomize=True)
levels = st.lists(st.floats(0, 2), min_size=2, max_size=8)
SHOWER = keys((1, 1.7), (2, 0), stepped=True)


def spread(values, gap):
    return keys(*((1 + gap * number, value) for number, value in enumerate(values)))


def hours_to_dry(**controls):
    shot = timeline(weather=SHOWER, lag=0, time_rate=24 * 300, **controls)
    return next(f for f in range(2, 2000) if shot.state(f).wetness == 0) / 12


@quick
@given(st.integers(0, 1000))
def test_scan_equals_the_plain_loop(seed):
    gain, offset, floor = np.random.default_rng(seed).uniform([0, -1, -1], 1, (37, 3)).T
    level, expected = 0.3, []
    for step in zip(gain, offset, floor, strict=True):
        level = max(step[0] * level + step[1], step[2])
        expected.append(level)
    assert scan(0.3, gain, offset, floor) == pytest.approx(expected)


@quick
@given(levels, st.floats(0, 5))
def test_rain_falls_only_under_closed_cover(values, lag):
    shot = timeline(weather=spread(values, 20), lag=lag, time_rate=5000)
    for state in map(shot.state, range(1, 160, 3)):
        assert state.rain == 0 or state.cloud_cover == 1
        assert 0 <= state.wetness <= 1
        assert 0 <= state.puddles <= 1


@quick
@given(levels)
def test_any_order_of_frames_gives_the_same_states(values):
    played, scrubbed = (timeline(weather=spread(values, 90), time_rate=600) for _ in range(2))
    frames = list(range(-20, 700, 37))
    expected = {frame: played.state(frame) for frame in frames}
    random.Random(1).shuffle(frames)
    assert {frame: scrubbed.state(frame) for frame in frames} == expected


@pytest.mark.parametrize(("fps", "tolerance"), [(60, 1e-6), (25, 0.01)])
def test_frame_rate_does_not_change_the_weather(fps, tolerance):
    def state(rate, second):
        story = keys((1, 0.2), (1 + 4 * rate, 1.6), (1 + 8 * rate, 0.1))
        shot = timeline(rate, weather=story, hour=keys((1, 8), (1 + 14 * rate, 18)))
        return dataclasses.asdict(shot.state(1 + second * rate))

    for second in (2, 4, 7, 13):
        film, other = state(24, second), state(fps, second)
        for name in film.keys() - {"frame", "utc", "flash", "strike"}:
            assert other[name] == pytest.approx(film[name], rel=tolerance, abs=tolerance), name


def test_cloud_then_rain_then_wetness_then_puddles():
    story = keys((1, 0), (10, 1.5), (200, 0), stepped=True)
    states = list(
        map(timeline(weather=story, lag=3, time_rate=600, **sun_at(40)).state, range(1, 1400))
    )
    tests = {"cloud_cover": 0.5, "rain": 0.01, "wetness": 0.2, "puddles": 0.1}
    spans = [[s.frame for s in states if getattr(s, name) > level] for name, level in tests.items()]
    assert [span[0] for span in spans] == sorted({span[0] for span in spans})
    cloud, rain, wet, puddles = (span[-1] for span in spans)
    assert rain < cloud < wet < puddles < 1399


def test_drying_follows_sun_wind_and_temperature():
    night = sun_at(-20)
    usual = hours_to_dry(**night)
    assert 0.5 < hours_to_dry(**sun_at(25)) < 2  # a road in mild, breezy weather
    assert hours_to_dry(**sun_at(50)) < usual
    assert hours_to_dry(wind=0.7, **night) < usual < hours_to_dry(wind=0, **night)
    assert hours_to_dry(temperature=28, **night) < usual


def test_a_slider_with_no_keys_is_settled():
    state = timeline(weather=1.5).state(1)
    assert (state.cloud_cover, state.rain) == (1, 0.5)
    assert state.wetness > 0.99
    assert state.puddles > 0.8
    assert timeline(weather=0.9).state(50).wetness == 0


def test_starting_wetness_dries_and_time_running_back_never_undoes_it():
    shot = timeline(initial_wetness=0.9, hour=keys((1, 12), (50, 12.2), (100, 12)))
    wetness = [shot.state(frame).wetness for frame in range(1, 101)]
    assert wetness[0] == 0.9
    assert (np.diff(wetness) < 0).all()


def test_a_cut_settles_afresh():
    story = {"weather": keys((1, 1.8), (30, 0.2), stepped=True), "lag": 5}
    cut = timeline(hour=keys((1, 9), (30, 15), stepped=True), **story)
    assert cut.state(29).wetness > 0.99
    assert (cut.state(30).wetness, cut.state(30).cloud_cover) == (0, 0.2)
    assert timeline(**story).state(30).wetness > 0.99


def test_a_shower_can_fall_from_broken_cloud():
    state = timeline(
        weather_mode="DETAILED", cloud_cover=0.4, precipitation_mm_h=6, visibility_m=9000
    ).state(9)
    assert (state.cloud_cover, state.precipitation_mm_h) == (0.4, 6)
    assert state.visibility_m == pytest.approx(9000)


def test_snow_builds_and_melts_into_wetness():
    shot = timeline(
        weather=keys((1, 0), (2, 1.4), (100, 0), stepped=True),
        temperature=keys((1, -5), (150, 8), stepped=True),
        time_rate=3600,
        lag=0,
    )
    assert 0 < shot.state(5).snow_cover < shot.state(99).snow_cover
    assert shot.state(99).wetness == 0
    assert shot.state(170).wetness > 0.9
    assert shot.state(400).snow_cover == 0


def test_changing_the_wind_never_makes_the_clouds_jump():
    shot = timeline(wind=keys((1, 0.2), (5000, 1), stepped=True), wind_direction=270, lag=0)
    steps = np.diff([shot.state(frame).cloud_east_m for frame in range(4995, 5005)])
    assert 0 < steps[0] < steps[-1] < 3


def test_clouds_obey_the_speed_limit_and_the_freeze():
    fast = timeline(
        time_rate=100_000, cloud_speed_limit_m_s=500, cloud_type_manual=True, cloud_type=3
    ).state(25)
    assert np.hypot(fast.cloud_east_m, fast.cloud_north_m) == pytest.approx(500, rel=0.25)
    frozen = timeline(time_rate=1000, cloud_freeze=keys((1, 0), (10, 1), stepped=True))
    assert frozen.state(10).cloud_east_m == frozen.state(90).cloud_east_m != 0
    assert frozen.state(10).cloud_age_s == frozen.state(90).cloud_age_s


def test_mist_lies_on_a_wet_calm_dawn_only():
    wet = {"initial_wetness": 1, "hour": 6, "wind": 0.05}
    assert timeline(**wet).state(1).visibility_m < 1000
    for change in ({"wind": 0.5}, {"hour": 13}, {"initial_wetness": 0}):
        assert timeline(**wet | change).state(1).visibility_m > 20_000


def test_lightning_comes_at_its_rate_and_has_a_switch():
    def flashes(**controls):
        shot = timeline(**controls)
        lit = np.array([shot.state(frame).flash for frame in range(1, 24 * 60)]) > 0
        return int((np.diff(np.flatnonzero(lit), prepend=-99) > 12).sum())

    assert 10 <= flashes(weather=2) <= 12
    assert flashes(weather=1.7) == flashes(weather=2, flashes=False) == 0


@pytest.mark.parametrize(
    ("rate", "drop", "speed", "visibility"), [(2.5, 1.09, 4.3, 6800), (25, 1.76, 6.1, 1500)]
)
def test_rain_matches_marshall_palmer(rate, drop, speed, visibility):
    assert weather.median_drop_mm(rate) == pytest.approx(drop, abs=0.01)
    assert weather.fall_speed_m_s(drop) == pytest.approx(speed, abs=0.1)
    assert weather.visibility_m(0, rate, 0, 0) == pytest.approx(visibility, rel=0.12)
