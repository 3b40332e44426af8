from datetime import timedelta

import bpy
import pytest

import weather_cycle
from tests.support.studio import empty_file, set_controls
from weather_cycle.core.errors import InputError
from weather_cycle.core.presets.reader import (
    MAX_PRESET_BYTES,
    bundled_presets,
    load_preset,
    thumbnail_path,
)
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.presets.apply import apply_preset
from weather_cycle.rig.timeline.keys import is_animated, set_keys
from weather_cycle.ui.presets.gallery import broken_presets

HEAD = "format = 1\n"


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "mine.toml"
        path.write_bytes(text.encode(encoding))
        return path

    return write


def state_at(scene, frame):
    scene.frame_set(frame)
    return weather_cycle.state(scene)


def test_bundled_presets_are_described_and_found_by_name_or_title():
    presets = bundled_presets()
    assert {"clear-noon", "moonlit", "full-day", "passing-storm"} <= {p.name for p in presets}
    for preset in presets:
        assert preset.description
        assert load_preset(preset.name) == load_preset(preset.title) == preset


def test_a_file_from_windows_reads_the_same(write):
    text = HEAD + 'title = "Été"\n[controls]\nweather = 1\nsun_tint = [1, 0.5, 0]\n'
    preset = load_preset(write(text.replace("\n", "\r\n"), "utf-8-sig"))
    assert preset == load_preset(write(text))
    assert (preset.title, preset.controls["sun_tint"]) == ("Été", (1.0, 0.5, 0.0))


def test_a_control_brings_the_mode_that_it_needs(write):
    preset = load_preset(write(HEAD + "[controls]\nwetness = 1\n[keys]\ncycle = [[0, 0.1]]"))
    assert preset.controls == {"wetness": 1.0, "wetness_mode": "MANUAL", "time_mode": "CYCLE"}


def test_wind_turns_the_short_way(write):
    preset = load_preset(write(HEAD + "[keys]\nwind_direction = [[0, 350], [1, 10]]"))
    assert preset.keys["wind_direction"] == ((0, 350), (1, 370))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "format = 1"),
        ("format = true\n[controls]\nfog = 1", "format = 1"),
        ("format = 2\nnovelty = 1", "Update the add-on"),
        (HEAD, "sets nothing"),
        (HEAD + "[control]\nfog = 1", "Did you mean 'controls'"),
        (HEAD + "fog = 1", "under the line [controls]"),
        (HEAD + "controls = 3", "controls is a table"),
        (HEAD + "title = 3\n[controls]\nfog = 1", "title is text"),
        (HEAD + "[controls]\nwether = 1", "Did you mean 'weather'"),
        (HEAD + "[controls]\nweather = '1 + 1'", "weather takes a number"),
        (HEAD + "[controls]\nweather = nan", "weather takes a number"),
        (HEAD + "[controls]\nweather = 3", "nearest valid value is 2"),
        (HEAD + "[controls]\nweather = 0,5", "line 3"),
        (HEAD + "[controls]\nquality = 'hihg'", "Did you mean 'HIGH'"),
        (HEAD + "[controls]\nmonth = 2\nday = 30", "no day 30 in month 2"),
        (HEAD + "[controls]\ntime_zone = 'Europe/Olso'", "Europe/Oslo"),
        (HEAD + "[controls]\nhour = 3\ncycle = 0.5", "set time_mode"),
        (HEAD + "[controls]\nfog = 1\n[keys]\nfog = [[0, 1]]", "fog is in both"),
        (HEAD + "[keys]\nseed = [[0, 1]]", "seed takes no keys"),
        (HEAD + "[keys]\nfog = []", "keys of fog are a list"),
        (HEAD + "[keys]\nfog = [0, 1]", "[position, value]"),
        (HEAD + "[keys]\nfog = [[48, 1]]", "from 0 to 1, not 48"),
        (HEAD + "[keys]\nfog = [[0.5, 1], [0.2, 0]]", "0.2 follows 0.5"),
        (HEAD + "[keys]\nfog = [[0, 7]]", "nearest valid value is 1"),
        pytest.param("#" * (MAX_PRESET_BYTES + 1), "at most", id="too large"),
    ],
)
def test_a_bad_preset_names_the_file_and_the_cause(write, text, cause):
    with pytest.raises(InputError, match=r"mine\.toml") as refusal:
        load_preset(write(text))
    assert cause in str(refusal.value)


def test_what_cannot_be_read_is_refused(write, tmp_path):
    with pytest.raises(InputError, match="UTF-8"):
        load_preset(write(HEAD, "utf-16"))
    with pytest.raises(InputError, match=r"gone\.toml.*cannot be read"):
        load_preset(tmp_path / "gone.toml")
    with pytest.raises(InputError, match="Did you mean 'downpour'"):
        load_preset("downpoor")


@pytest.mark.parametrize("preset", bundled_presets(), ids=lambda preset: preset.name)
def test_every_bundled_preset_lands_on_the_controls(scene, preset):
    apply_preset(scene, preset)
    for name, value in preset.controls.items():
        assert getattr(scene.weather_cycle, name) == pytest.approx(value)
    assert all(is_animated(scene, name) for name in preset.keys)


def test_a_look_replaces_only_the_keys_that_it_names(scene):
    set_keys(scene, "weather", [(1, 0), (10, 2)])
    set_keys(scene, "hour", [(1, 6), (10, 18)])
    apply_preset(scene, load_preset("overcast"))
    scene.frame_set(10)
    assert (scene.weather_cycle.weather, scene.weather_cycle.hour) == (1, 18)


@pytest.mark.parametrize(("first", "last"), [(1, 101), (1001, 3001)])
def test_passing_storm_stretches_to_the_frame_range(scene, first, last):
    set_up(scene)
    scene.frame_end, scene.frame_start = last, first
    apply_preset(scene, load_preset("passing-storm"))
    dawn, morning, shower, sunset, night = (
        state_at(scene, round(first + position * (last - first)))
        for position in (0, 0.18, 0.46, 0.75, 1)
    )
    assert scene.weather_cycle.start_frame == first
    assert -10 < dawn.sun_elevation < 0 < morning.sun_elevation
    assert morning.rain == sunset.rain == 0
    assert shower.rain > 0.7
    assert shower.wind_m_s > morning.wind_m_s
    assert abs(sunset.sun_elevation) < 1.5
    assert sunset.cloud_cover < 0.5
    assert night.sun_elevation < -18
    assert night.utc - dawn.utc < timedelta(hours=24)


def test_a_story_on_one_frame_shows_its_opening(scene):
    scene.frame_end = scene.frame_start
    story = load_preset("passing-storm")
    apply_preset(scene, story)
    scene.frame_set(scene.frame_start)
    assert scene.weather_cycle.cycle == pytest.approx(story.keys["cycle"][0][1])


@pytest.mark.parametrize("month", [1, 6])
def test_moonlit_has_a_full_moon_up_on_any_date(scene, month):
    set_up(scene)
    scene.weather_cycle.month, scene.weather_cycle.day = month, 16
    apply_preset(scene, load_preset("moonlit"))
    state = state_at(scene, 1)
    assert state.sun_elevation < -12 < 20 < state.moon_elevation
    assert state.moon_illuminated > 0.99


def test_a_look_does_not_depend_on_the_one_before(scene):
    def after(*names):
        for name in names:
            bpy.ops.weather_cycle.apply_preset(name=name)
        return state_at(scene, 1)

    golden = after("golden-hour")
    for preset in bundled_presets():
        assert after(preset.name, "golden-hour") == golden, preset.name


def test_the_gallery_shows_thumbnails_and_the_user_s_own(scene, tmp_path, monkeypatch):
    assert all(thumbnail_path(preset.name).is_file() for preset in bundled_presets())
    monkeypatch.setattr("weather_cycle.rig.presets.files.user_folder", lambda: tmp_path)
    (tmp_path / "mine.toml").write_text(HEAD + "[controls]\nweather = 0.75")
    (tmp_path / "broken.toml").write_text(HEAD + "[controls]\nwether = 1")
    scene.weather_cycle.preset = "snowfall"
    assert (scene.weather_cycle.preset, state_at(scene, 1).snow_cover) == ("snowfall", 1)
    scene.weather_cycle.preset = str(tmp_path / "mine.toml")
    assert scene.weather_cycle.weather == 0.75
    assert "broken.toml: There is no control 'wether'" in broken_presets()[0]


@pytest.mark.parametrize("name", ["moonlit", "winter-night"])
def test_a_saved_preset_gives_another_scene_the_same_shot(scene, tmp_path, name):
    path = tmp_path / 'Été "à" #1.toml'
    bpy.ops.weather_cycle.apply_preset(name=name)
    set_controls(scene, sun_tint=(1, 0.5, 0.25), latitude=60, time_zone="America/Toronto")
    bpy.ops.weather_cycle.save_preset(filepath=str(path), with_keys=True, with_place=True)
    wanted = [state_at(scene, frame) for frame in (1, 90, 250)]
    empty_file()
    scene = bpy.context.scene
    bpy.ops.weather_cycle.open_preset(filepath=str(path))
    assert (load_preset(path).title, scene.weather_cycle.sun_tint[2]) == (path.stem, 0.25)
    for state in wanted:
        for field in ("sun_elevation", "moon_elevation", "cloud_cover", "snow_cover", "wind_m_s"):
            found = getattr(state_at(scene, int(state.frame)), field)
            assert found == pytest.approx(getattr(state, field), abs=1e-3)


def test_saving_where_there_is_no_folder_is_refused(scene, tmp_path):
    with pytest.raises(RuntimeError, match="cannot be written"):
        bpy.ops.weather_cycle.save_preset(filepath=str(tmp_path / "gone" / "look.toml"))
