import math
import random

import numpy as np
import pytest

from tests.support.shots import keys, moon_at, still, sun_at, timeline
from weather_cycle.core.channels import SLOTS, channel_numbers
from weather_cycle.core.controls import CONTROLS, defaults
from weather_cycle.core.scene.stage import Stage
from weather_cycle.core.sky.ephemeris import direction
from weather_cycle.core.sky.light import light
from weather_cycle.core.sky.table import LUMINANCE
from weather_cycle.core.styles import uniforms

# US Naval Observatory Circular 171.
LEVEL_LUX = {90: 124_000, 45: 80_000, 20: 31_000, 10: 11_000, 5: 4300, 2: 1950, 0: 980}
LEVEL_LUX |= {-2: 170, -4: 24, -6: 3.0, -9: 0.12, -12: 0.0049}


def day_of_states(**controls):
    shot = timeline(hour=keys((1, 0), (1441, 24)), **controls)
    return [shot.state(frame) for frame in range(1, 1442)]


@pytest.mark.parametrize(("elevation", "lux"), LEVEL_LUX.items())
def test_daylight_matches_the_naval_observatory(elevation, lux):
    assert 0.6 < still(weather=0, **sun_at(elevation), **moon_at(-40)).state.lux / lux < 1.75


@pytest.mark.parametrize(("phase", "lux"), [(0.5, 0.27), (0.25, 0.026)])
def test_moonlight_matches_it_too(phase, lux):
    state = still(weather=0, **sun_at(-50), **moon_at(90, phase=phase)).state
    assert state.lux == pytest.approx(lux, rel=0.25)


@pytest.mark.parametrize("day", [3, 11, 18, 26])
def test_no_pop_in_24_hours_and_night_is_its_stops_down(day):
    levels = np.array(
        [light(state, defaults()).level for state in day_of_states(day=day, weather=0)]
    )
    stops = np.log2(levels @ LUMINANCE / math.pi)
    assert abs(np.diff(stops)).max() < 0.06
    assert abs(np.diff(np.log2(levels), axis=0)).max() < 0.15
    assert stops.min() == pytest.approx(-defaults()["night_stops"], abs=0.15)
    assert stops.max() > -0.2
    red, _, blue = levels[0]
    assert blue > 1.3 * red


def test_lamps_redden_then_go_out_at_the_horizon():
    high, low, down = (still(**sun_at(elevation)).lamps.sun for elevation in (60, 3, -0.1))
    assert high.color[2] > 0.75 > 0.25 > low.color[2]
    assert down.strength == 0


def test_lamps_fade_as_the_cover_closes():
    strengths = [
        still(weather=cover, adaptation=0).lamps.sun.strength for cover in (0, 0.75, 0.875, 1)
    ]
    assert np.array(strengths) / strengths[0] == pytest.approx([1, 1, 0.5, 0])


@pytest.mark.parametrize("mode", ["FADE", "HOLD", "CIRCLE"])
def test_one_lamp_hands_over_without_a_jump(mode):
    look = defaults() | {"light_mode": mode}
    day = [uniforms(state, look, Stage()).lamps for state in day_of_states(weather=0)]
    assert all(each.moon.strength == 0 for each in day)
    assert day[0].sun.strength > 0.1  # the full moon, at midnight
    shine = np.array([each.sun.direction * each.sun.strength for each in day])
    assert np.linalg.norm(np.diff(shine, axis=0), axis=1).max() < 0.1 * abs(shine).max()
    lowest = min(each.sun.direction[2] for each in day)
    assert (lowest >= math.sin(math.radians(15)) - 1e-9) == (mode != "FADE")
    assert (min(each.sun.strength for each in day) > 0.05) == (mode == "CIRCLE")


def test_north_turns_the_lamps():
    lamp = still(north=90, **sun_at(45, azimuth=0)).lamps.sun
    assert lamp.direction == pytest.approx(direction(90, 45), abs=0.001)


def any_value(control, rng):
    """As often at a limit, or at its default, as anywhere between."""
    if control.choices:
        return rng.choice(control.choices)[0]
    if isinstance(control.default, bool):
        return rng.random() < 0.5
    if isinstance(control.default, int | float):
        between = (
            rng.uniform(*span) for span in (control.limits, control.slider or control.limits)
        )
        return type(control.default)(rng.choice([*control.limits, control.default, *between]))
    return control.default


def test_every_channel_is_finite_for_any_controls():
    rng = random.Random(0)
    for _ in range(400):
        controls = {n: any_value(c, rng) for n, c in CONTROLS.items() if n != "start_frame"}
        controls["loop_frames"] %= 500  # the whole lap is stepped through
        assert np.isfinite(np.array(channel_numbers(still(**controls)), np.float32)).all(), controls


def test_slots_fit_their_channels():
    assert all(slot.start + slot.width <= 4 for slot in SLOTS.values())


def test_fog_takes_the_shadows_from_a_camera_inside_it():
    def sun_strength(fog, eye_m):
        state = timeline(fog=fog, weather=0, **sun_at(30)).state(1)
        return uniforms(state, defaults(), Stage(eye=np.array([0, 0, eye_m]))).lamps.sun.strength

    clear = sun_strength(0, 2)
    assert sun_strength(1, 2) < 0.02 * clear
    assert 0.3 * clear < sun_strength(0.7, 2) < 0.7 * clear
    assert sun_strength(1, 600) == pytest.approx(clear, rel=0.01)
