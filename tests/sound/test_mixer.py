import tracemalloc
import wave

import numpy as np
import pytest

from tests.support.shots import keys, sun_at, timeline
from weather_cycle.core.errors import InputError
from weather_cycle.core.lightning.strikes import PlacedStrike
from weather_cycle.core.sound.controls import LAYERS
from weather_cycle.core.sound.grid import RATE_HZ, TICK
from weather_cycle.core.sound.limiter import CEILING, limited
from weather_cycle.core.sound.listener import Listener
from weather_cycle.core.sound.mixer import Mixer
from weather_cycle.core.sound.recordings import checked
from weather_cycle.core.sound.reel import Reel
from weather_cycle.core.timeline.tracks import Steady

CALM = {"weather_mode": "DETAILED", "wind_m_s": 0.0, "precipitation_mm_h": 0.0, "lag": 0.0}
DAWN, NIGHT = sun_at(5), sun_at(-20)
STORM = {"precipitation_mm_h": 40.0, "wind_m_s": 14.0, "thunder": 40.0}


def mixer(
    frames, only=LAYERS, gain=1.0, shelter=0.0, right=(1, 0, 0), own=None, strikes=(), **controls
):
    history = timeline(**CALM | controls)
    history._strikes += [history._placed(PlacedStrike(*strike, 0)) for strike in strikes]
    listener = Listener(np.ones(1), np.zeros((1, 3)), np.array([right]), np.array([shelter]))
    gains = {layer: Steady(gain * (layer in only)) for layer in LAYERS}
    return Mixer(history, Reel(frames, 24, 1), listener, gains, own or {}, controls.get("seed", 0))


def hear(seconds, only=LAYERS, frames=None, **settings):
    frames = frames or range(1, 1 + round(24 * seconds))
    return mixer(frames, only, **settings).render(Reel(frames, 24, 1).samples)


def level_db(samples, low_hz=0, high_hz=RATE_HZ):
    count = samples.shape[-1]
    at_hz = np.fft.rfftfreq(count, 1 / RATE_HZ)
    band = np.fft.rfft(samples * np.hanning(count))[..., (low_hz <= at_hz) & (at_hz < high_hz)]
    return 10 * np.log10(np.sum(abs(band) ** 2) / count**2 * 8 / 3 + 1e-20)


def brightness_db(samples):
    return level_db(samples, 2000) - level_db(samples, 0, 500)


def envelope(samples, window_s):
    size = round(window_s * RATE_HZ)
    return np.sqrt(
        (samples[:, : samples.shape[1] // size * size] ** 2).reshape(2, -1, size).mean((0, 2))
    )


def onset_s(samples):
    return np.argmax(abs(samples).max(axis=0) > 0.02 * abs(samples).max()) / RATE_HZ


def likeness_to_its_past(signal, least_lag):
    signal = signal - signal.mean()
    echoes = np.fft.irfft(abs(np.fft.rfft(signal, 2 * len(signal))) ** 2)[: len(signal)]
    return echoes[least_lag:].max() / echoes[0]


def tone(hz, seconds):
    return np.tile(np.sin(np.arange(round(seconds * RATE_HZ)) * (2 * np.pi * hz / RATE_HZ)), (2, 1))


def test_rain_is_louder_and_fuller_as_it_grows_and_snow_is_silent():
    drizzle, shower, burst = (hear(1, ["rain"], precipitation_mm_h=n) for n in (0.3, 5.0, 50.0))
    assert level_db(drizzle) + 6 < level_db(shower) < level_db(burst) - 6
    assert brightness_db(drizzle) > brightness_db(burst) + 4
    assert not hear(1, ["rain"]).any()
    assert level_db(hear(1, precipitation_mm_h=20.0, temperature=-5.0)) < -50


def test_wind_swells_with_the_gusts_of_the_picture():
    controls = {"wind_m_s": 10.0, "gustiness": 0.8}
    history = timeline(**CALM | controls)
    gusts = [history.state(4 + 6 * step).gust_m_s for step in range(32)]
    assert np.corrcoef(envelope(hear(8, ["wind"], **controls), 0.25), gusts)[0, 1] > 0.85


@pytest.mark.parametrize(
    ("layer", "its_time", "other"), [("day", DAWN, NIGHT), ("night", NIGHT, DAWN)]
)
def test_animals_keep_their_hours_and_are_hushed_by_bad_weather(layer, its_time, other):
    def song_db(**controls):
        return level_db(hear(4, [layer], **controls), 2000, 6000)

    singing_db = song_db(**its_time)
    assert singing_db > -50
    assert not hear(1, [layer], **other).any()
    for hardship in ({"precipitation_mm_h": 10.0}, {"wind_m_s": 15.0}, {"temperature": -15.0}):
        assert song_db(**its_time, **hardship) < singing_db - 15


@pytest.mark.parametrize("distance_m", [100, 700, 1400])
def test_thunder_arrives_by_its_distance(distance_m):
    samples = hear(5, ["thunder"], strikes=[(13, 0, distance_m)])
    assert onset_s(samples) == pytest.approx(0.46 + distance_m / 343, abs=0.02)


def test_near_thunder_cracks_and_far_thunder_rumbles():
    near = hear(2, ["thunder"], strikes=[(1, 0, 300)])
    far = hear(0, ["thunder"], frames=range(270, 340), strikes=[(1, 0, 4000)])
    assert brightness_db(near) > brightness_db(far) + 30
    assert level_db(near) > level_db(far) + 4 > -35
    assert onset_s(far) > 4000 / 343 - 270 / 24


def test_thunder_comes_from_the_side_of_its_strike_as_the_camera_faces():
    def rightness_db(right):
        samples = hear(2, ["thunder"], strikes=[(1, 200, 0)], right=right)
        return level_db(samples[1]) - level_db(samples[0])

    assert rightness_db((1, 0, 0)) > 6
    assert rightness_db((-1, 0, 0)) < -6
    assert abs(rightness_db((0, 1, 0))) < 2


def test_thunder_is_heard_from_before_the_first_frame_and_with_flashes_off():
    samples = hear(2, ["thunder"], strikes=[(-47, 0, 1029)], flashes=False)
    assert onset_s(samples) == pytest.approx(0.96, abs=0.03)


def test_thunder_keeps_to_its_frame_when_frames_are_skipped():
    strike = {"strikes": [(49, 0, 343)]}  # heard at frame 72
    stepped = hear(0, ["thunder"], frames=range(1, 100, 2), **strike)
    assert onset_s(stepped) == pytest.approx(35.5 / 24, abs=0.02)
    assert not hear(0, ["thunder"], frames=[*range(1, 20), *range(900, 920)], **strike).any()


def test_a_skipped_shower_is_not_heard():
    shower = keys((1, 0), (30, 50), (70, 0), stepped=True)
    frames = [*range(1, 20), *range(80, 99)]
    assert not hear(0, ["rain"], frames=frames, precipitation_mm_h=shower).any()


def test_shelter_muffles_and_rings():
    rain = {"precipitation_mm_h": 20.0}
    outside, inside = (hear(1, ["rain"], shelter=each, **rain) for each in (0.0, 1.0))
    assert level_db(inside, 4000) < level_db(outside, 4000) - 10
    assert level_db(inside, 150, 600) > level_db(outside, 150, 600)  # the roof drums
    bang = {"own": {"thunder": tone(500, 0.05)}, "strikes": [(1, 0, 50)]}
    outside, inside = (hear(1, ["thunder"], shelter=each, **bang) for each in (0.0, 1.0))
    after = slice(RATE_HZ // 4, RATE_HZ // 2)
    assert level_db(outside[:, after]) < -90
    assert level_db(inside[:, after]) > -55


@pytest.mark.parametrize(
    "settings",
    [
        STORM | {"shelter": 0.6, "gain": 4.0, "strikes": [(20, 90, 0)]},
        sun_at(-2.5),  # both birds and crickets
        STORM | {"own": dict.fromkeys(LAYERS, tone(300, 0.8)), "strikes": [(20, 90, 0)]},
    ],
)
def test_any_stretch_alone_equals_the_whole(settings):
    whole = hear(0, frames=range(-11, 97), **settings)
    for first in (-3, 26, 59, 80):
        part = hear(0, frames=range(first, first + 9), **settings)
        np.testing.assert_allclose(part, whole[:, (first + 11) * 2000 :][:, :18_000], atol=2e-5)


def test_the_seed_changes_the_sound():
    one, other = (hear(1, precipitation_mm_h=9.0, seed=seed) for seed in (0, 1))
    assert abs(np.corrcoef(one[0], other[0])[0, 1]) < 0.05


def test_the_worst_storm_at_full_gain_does_not_clip():
    worst = {"precipitation_mm_h": 300.0, "wind_m_s": 60.0, "thunder": 120.0, "gustiness": 1.0}
    samples = hear(3, gain=100.0, strikes=[(9, 0, 0)], **worst)
    assert 0.5 < abs(samples).max() < CEILING + 1e-6
    assert np.mean(abs(samples) > 0.99 * CEILING) < 1e-3  # no flat tops


def test_the_limiter_does_not_distort():
    loud = tone(1000, 2)[:, : 40 * TICK] * np.repeat([0.1, 5, 5, 0.1], 10 * TICK)
    held = limited(loud)[:, 11 * TICK : 29 * TICK]
    assert level_db(held, 1500) < level_db(held) - 70


@pytest.mark.parametrize(
    "settings",
    [
        {"only": ["wind"], "wind_m_s": keys((1, 2), (200, 25))},
        {"only": ["day"], **DAWN},
        {"only": ["night"], **NIGHT},
        {"only": ["thunder"], "strikes": [(1, 0, 2800)]},
        {"only": ["rain"], "precipitation_mm_h": 9.0, "own": {"rain": tone(441.3, 0.7)}},
    ],
)
def test_the_written_file_has_no_clicks(tmp_path, settings):
    """A click is a burst in the top octave, far above the moments beside it."""
    mixer(range(1, 265), **settings).write_wav(tmp_path / "a.wav")  # more than one chunk
    with wave.open(str(tmp_path / "a.wav")) as file:
        assert file.getparams()[:4] == (2, 2, RATE_HZ, 11 * RATE_HZ)
        samples = np.frombuffer(file.readframes(11 * RATE_HZ), np.int16).reshape(-1, 2).T
    assert abs(samples).max() > 500
    assert not samples[:, [0, -1]].any()
    top = abs(np.diff(samples / 2**12, 12)).max(axis=0)
    peaks = top[: len(top) // 4800 * 4800].reshape(-1, 4800).max(axis=1)
    assert (peaks[1:-1] < 3 * np.maximum(peaks[:-2], peaks[2:]) + 1).all()


@pytest.mark.parametrize("settings", [{"precipitation_mm_h": 8.0, "wind_m_s": 6.0}, DAWN, NIGHT])
def test_nothing_loops(settings):
    assert likeness_to_its_past(hear(16, **settings)[0], RATE_HZ // 4) < 0.25


def test_a_recording_replaces_its_layer_and_follows_the_weather_without_a_period():
    own = {"rain": tone(700, 1)}
    light, heavy = (hear(2, ["rain"], own=own, precipitation_mm_h=n) for n in (2.0, 40.0))
    assert level_db(heavy, 650, 750) > level_db(heavy) - 0.1
    assert level_db(heavy) > level_db(light) + 8
    hiss = {"rain": np.random.default_rng(0).normal(size=(2, 2 * RATE_HZ))}
    endless = hear(16, ["rain"], own=hiss, precipitation_mm_h=9.0)
    assert likeness_to_its_past(endless[0], RATE_HZ // 4) < 0.25
    assert envelope(endless, 0.05).min() > 0.7 * endless.std()  # no dip at a join


def test_a_recording_of_thunder_is_timed_and_dulled_by_distance():
    clap = np.random.default_rng(0).normal(size=(2, RATE_HZ))
    clap[:, : RATE_HZ // 2] = 0
    near, far = (
        hear(7, ["thunder"], own={"thunder": clap}, strikes=[(1, 0, m)]) for m in (343, 2058)
    )
    assert (onset_s(near), onset_s(far)) == pytest.approx((0.96, 5.96), abs=0.02)
    assert brightness_db(far) < brightness_db(near) - 15


@pytest.mark.parametrize(
    ("samples", "cause"),
    [(tone(99, 0.1), "shorter"), (tone(0, 1) + 0.3, "silent"), (tone(9, 1) * np.nan, "damaged")],
)
def test_a_useless_recording_is_refused(samples, cause):
    with pytest.raises(InputError, match=f"mine.wav is {cause}"):
        checked(samples, "mine.wav")


def test_memory_does_not_grow_with_length(tmp_path):
    def peak_bytes(seconds):
        track = mixer(range(1, 1 + 24 * seconds), temperature=-20.0)
        tracemalloc.start()
        track.write_wav(tmp_path / "a.wav")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak_bytes(50) < 1.1 * peak_bytes(20)


def test_a_track_past_the_limit_is_refused():
    assert len(Reel(range(86_400), 24, 1).samples) == 3600 * RATE_HZ
    with pytest.raises(InputError, match="at most 60 minutes"):
        Reel(range(86_401), 24, 1)
