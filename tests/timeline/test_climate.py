import numpy as np
import pytest

import weather_cycle
from tests.support.studio import set_controls
from weather_cycle.core.sky.daylight import Place
from weather_cycle.core.timeline.climate import CLIMATES, automatic_weather
from weather_cycle.core.timeline.weather import as_detailed

YEARS = 4
HOURS = np.arange(YEARS * 8766.0)  # from 1 January 1970
JULY = abs(HOURS / 8766 % 1 - 0.54) < 0.04


def simulate(name, latitude=45.0, seed=0):
    simple = automatic_weather(CLIMATES[name], seed, HOURS * 3600, Place(latitude, 0.0, 0.0))
    return simple | as_detailed(simple)


# What such places get: London, Montreal, Rome, Phoenix, Singapore and Svalbard lie within.
@pytest.mark.parametrize(
    ("name", "least_mm", "most_mm"),
    [
        ("OCEANIC", 550, 1300),
        ("CONTINENTAL", 600, 1400),
        ("MEDITERRANEAN", 350, 900),
        ("DESERT", 20, 250),
        ("TROPICAL", 1500, 3500),
        ("POLAR", 100, 450),
    ],
)
def test_a_climate_has_its_yearly_rain(name, least_mm, most_mm):
    assert least_mm < simulate(name)["precipitation_mm_h"].sum() / YEARS < most_mm


def test_seasons_follow_the_hemisphere_and_tropical_storms_the_afternoon():
    assert simulate("CONTINENTAL")["temperature"][JULY].mean() > 17
    assert simulate("CONTINENTAL", latitude=-45)["temperature"][JULY].mean() < -4
    by_hour = simulate("TROPICAL")["thunder"].reshape(-1, 24).sum(axis=0)
    assert by_hour[13:19].sum() > 5 * by_hour[1:7].sum()


@pytest.mark.parametrize("mode", ["SIMPLE", "DETAILED"])
def test_it_follows_world_time_and_the_seed_whatever_the_pace(scene, mode):
    def covers(hours_a_frame, seed=0):
        rate = hours_a_frame * 3600 * 24
        set_controls(scene, climate="OCEANIC", weather_mode=mode, lag=0, time_rate=rate, seed=seed)
        found = []
        for hours in range(0, 600, 20):
            scene.frame_set(1 + hours // hours_a_frame)
            found.append(weather_cycle.state(scene).cloud_cover)
        return found

    slow = covers(1)
    assert np.ptp(slow) > 0.8
    assert covers(4) == pytest.approx(slow, abs=1e-3)
    assert covers(4, seed=1) != pytest.approx(slow, abs=0.3)
