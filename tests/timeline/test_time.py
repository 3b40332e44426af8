import csv
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from pathlib import Path

import astronomy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.shots import keys, timeline
from weather_cycle.core.errors import InputError
from weather_cycle.core.sky.ephemeris import direction, heavens
from weather_cycle.core.timeline.clock import utc_offset_h
from weather_cycle.core.timeline.readout import clock_text, daylight_text, moon_text

quick = settings(max_examples=30, deadline=None, derandomize=True)
TROMSO = {"latitude": 69.65, "longitude": 18.96, "time_zone": "Europe/Oslo"}


def test_sun_and_moon_match_jpl_de421():
    with (Path(__file__).parent / "ephemeris.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 200
    for row in rows:
        time_s = datetime.fromisoformat(row["utc"]).timestamp()
        sky = heavens(time_s, float(row["latitude"]), float(row["longitude"]))._asdict()
        for body in ("sun", "moon"):
            ours, true = (
                direction(float(r[f"{body}_azimuth"]), float(r[f"{body}_elevation"]))
                for r in (sky, row)
            )
            assert np.degrees(np.linalg.norm(ours - true)) < 0.012
        assert sky["moon_illuminated"] == pytest.approx(float(row["moon_illuminated"]), abs=0.01)


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("+05:45", date(2026, 1, 1), 5.75),
        ("Asia/Kathmandu", date(2026, 1, 1), 5.75),
        ("+14:00", date(2026, 1, 1), 14),
        (" utc-3:30 ", date(2026, 1, 1), -3.5),
        ("UTC", date(2026, 1, 1), 0),
        ("america/new york", date(2026, 3, 7), -5),
        ("America/New_York", date(2026, 3, 8), -4),
        ("", date(2026, 1, 1), -5),
    ],
)
def test_zone_offsets(zone, day, hours):
    assert utc_offset_h(zone, day, -71.2) == hours


@pytest.mark.parametrize("zone", ["Europe/Olso", "+15:00", "../../etc/passwd", "America"])
def test_a_bad_zone_is_named(zone):
    with pytest.raises(InputError, match="time zone"):
        utc_offset_h(zone, date(2026, 1, 1), 0)


def test_the_sun_does_not_jump_when_the_clocks_change():
    shot = timeline(month=3, day=8, time_zone="America/Toronto", hour=keys((1, -4), (33, 28)))
    times = [shot.state(frame).utc for frame in range(1, 34)]
    assert {b - a for a, b in pairwise(times)} == {timedelta(hours=1)}
    assert times[16] == datetime(2026, 3, 8, 16, tzinfo=UTC)


def test_hour_26_is_two_next_morning():
    assert timeline(hour=26, time_zone="UTC").state(1).utc == datetime(2026, 9, 27, 2, tzinfo=UTC)


@pytest.mark.parametrize("rate", [0.001, 1, 3600, 100_000])
def test_time_rate_adds_world_seconds_even_on_day_30(rate):
    shot = timeline(hour=720, time_rate=rate)
    elapsed = shot.state(1 + 24 * 20).utc - shot.state(1).utc
    assert elapsed.total_seconds() == pytest.approx(20 * rate, abs=1e-4)


def test_keys_keep_frame_precision_on_day_30():
    shot = timeline(hour=keys((1, 720), (1 + 24 * 3600, 721)))
    assert (shot.state(101).utc - shot.state(100).utc).total_seconds() == pytest.approx(
        1 / 24, abs=1e-5
    )


@quick
@given(st.floats(-62, 62), st.floats(-180, 180), st.integers(1, 12))
def test_cycle_marks_are_the_sun_s_events(latitude, longitude, month):
    shot = timeline(
        time_mode="CYCLE",
        cycle=keys((0, 0), (4, 1)),
        start_frame=0,
        latitude=latitude,
        longitude=longitude,
        month=month,
    )
    sunrise, noon, sunset, midnight, again = map(shot.state, range(5))
    for event in (sunrise, sunset, again):
        assert event.sun_elevation == pytest.approx(-0.833, abs=0.03)
    assert sunrise.sun_azimuth < 180 < sunset.sun_azimuth
    for transit in (noon, midnight):
        assert abs(direction(transit.sun_azimuth, transit.sun_elevation)[0]) < 0.001
    assert noon.sun_elevation > 0 > midnight.sun_elevation


@quick
@given(st.floats(60, 90), st.sampled_from([-1, 1]), st.integers(1, 12))
def test_cycle_always_runs_forward_near_the_poles(latitude, side, month):
    shot = timeline(
        time_mode="CYCLE", cycle=keys((1, -1), (81, 19)), latitude=side * latitude, month=month
    )
    assert (np.diff([shot.state(frame).utc.timestamp() for frame in range(1, 82)]) > 0).all()


def test_cycle_stays_on_the_local_date_at_plus_14():
    state = timeline(
        time_mode="CYCLE", cycle=0.25, latitude=1.87, longitude=-157.4, time_zone="+14:00"
    ).state(1)
    assert clock_text(state) == "12:21, 26 Sep 2026, UTC+14"


def test_readout_agrees_with_astronomy_engine():
    state = timeline(month=10, day=23, time_zone="America/Toronto").state(1)
    start, place = astronomy.Time.Make(2026, 10, 23, 4, 0, 0), astronomy.Observer(46.8, -71.2)
    rise, end = (
        astronomy.SearchRiseSet(astronomy.Body.Sun, place, way, start, 1).Utc()
        - timedelta(hours=4, seconds=-30)
        for way in (astronomy.Direction.Rise, astronomy.Direction.Set)
    )
    assert daylight_text(state) == f"Rises {rise:%H:%M}, sets {end:%H:%M}"
    assert moon_text(state).startswith("Waxing gibbous")


def test_polar_day_and_night():
    summer, winter = (
        timeline(month=m, day=21, hour=h, **TROMSO).state(1) for m, h in ((6, 0), (12, 12))
    )
    assert summer.sun_elevation > 0 > winter.sun_elevation
    assert daylight_text(summer) == "The sun does not set"
    assert daylight_text(winter) == "The sun does not rise"
