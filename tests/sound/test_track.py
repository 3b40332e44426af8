import io
import wave

import aud
import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.batch import add_box, build_yard, pixels, save, wait_for
from tests.support.studio import empty_file
from weather_cycle.core.errors import InputError
from weather_cycle.rig.sound.track import add_sound, load_recordings, mixer_of, sound_strips
from weather_cycle.rig.timeline.keys import set_keys

ops = bpy.ops.weather_cycle


def add_camera(scene, location):
    """Level, and facing +Y."""
    camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    camera.location, camera.rotation_euler = location, (np.pi / 2, 0, 0)
    scene.collection.objects.link(camera)
    return camera


@pytest.fixture(scope="module")
def rainy_file(tmp_path_factory):
    empty_file()
    weather_cycle.register()
    scene = bpy.context.scene
    build_yard(scene)
    add_box(scene, size=(8, 8, 0.2), at=(15, 0, 3))  # a roof
    scene.camera = add_camera(scene, (0, -12, 1.7))
    scene.frame_end = 12
    scene.weather_cycle.weather, scene.weather_cycle.drop_count = 1.6, 100
    ops.setup()
    return save(tmp_path_factory.mktemp("sound") / "rainy.blend")


@pytest.fixture
def rainy(rainy_file):
    bpy.ops.wm.open_mainfile(filepath=str(rainy_file))
    return bpy.context.scene


def hear(scene, first, last):
    mixer = mixer_of(scene, range(first, last + 1), load_recordings(scene))
    return mixer.render(range((first - 1) * 2000, last * 2000))


def treble(samples):
    return np.diff(samples, 2).std()


def write_tone(path, rate_hz=22_050):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate_hz, 0, "NONE", ""))
        tone = np.sin(np.arange(rate_hz) * (2 * np.pi * 700 / rate_hz))
        file.writeframes((tone * 9000).astype(np.int16).tobytes())
    return str(path)


def test_a_cut_to_a_camera_under_a_roof_muffles_the_sound_on_its_frame(rainy):
    rainy.timeline_markers.new("Out", frame=1).camera = rainy.camera
    rainy.timeline_markers.new("In", frame=10).camera = add_camera(rainy, (15, 0, 1.7))
    ops.refresh()
    rainy.frame_set(3)
    samples = hear(rainy, 1, 24)
    assert treble(samples[:, 19_000:22_000]) < 0.2 * treble(samples[:, 12_000:15_000])
    np.testing.assert_allclose(hear(rainy, 9, 14), samples[:, 16_000:28_000], atol=2e-5)
    assert rainy.frame_current == 3


@pytest.mark.parametrize("north", [0, 130])
def test_thunder_follows_the_scenes_scale_and_axes(rainy, north):
    controls = rainy.weather_cycle
    controls.north, controls.meters_per_unit = north, 2
    controls.sound_rain_gain = controls.sound_wind_gain = controls.sound_day_gain = 0
    strike = controls.strikes.add()
    strike.frame, strike.location = 1, (-171.5, -12, 0)
    left, right = hear(rainy, 1, 36)
    assert np.argmax(abs(left) > 0.01) / 48_000 == pytest.approx(0.96, abs=0.02)
    assert left.std() > 2 * right.std()


def test_a_camera_carried_in_under_a_roof_is_followed_and_left_where_it_was(rainy):
    cart = bpy.data.objects.new("Cart", None)
    rainy.collection.objects.link(cart)
    rainy.camera.parent = cart
    for frame, location in ((7, (0, 0, 0)), (13, (15, 12, 0))):
        cart.location = location
        cart.keyframe_insert("location", frame=frame)
    ops.refresh()
    rainy.frame_set(9)
    before = (cart.location.copy(), rainy.camera.matrix_world.copy(), list(bpy.data.scenes))
    samples = hear(rainy, 1, 24)
    assert treble(samples[:, 30_000:]) < 0.2 * treble(samples[:, :10_000])
    assert (cart.location, rainy.camera.matrix_world, list(bpy.data.scenes)) == before


@pytest.mark.parametrize("driven", [False, True])
def test_gains_scale_and_follow_their_animation(rainy, driven):
    full = hear(rainy, 1, 24)
    if driven:
        driver = rainy.driver_add("weather_cycle.sound_gain").driver
        driver.expression = "0.5 if frame < 10 else 0"
    else:
        set_keys(rainy, "sound_gain", [(7, 0.5), (13, 0.0)])
    fading = hear(rainy, 1, 24)
    np.testing.assert_allclose(fading[:, :8000], full[:, :8000] / 2, atol=1e-5)
    assert not fading[:, 30_000:].any()


def test_a_mono_recording_beside_the_file_plays_at_its_own_pitch(rainy, tmp_path):
    write_tone(tmp_path / "pluie d'été #1.wav")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    rainy.weather_cycle.sound_rain_file = "//pluie d'été #1.wav"
    assert abs(np.fft.rfft(hear(rainy, 1, 24))).argmax(axis=1) == pytest.approx([700, 700], abs=4)


def test_bad_input_is_named_and_leaves_the_earlier_strip(rainy, tmp_path):
    ops.add_sound()
    earlier = sound_strips(rainy)[0].sound
    (tmp_path / "text.wav").write_text("not sound")
    for name, cause in (("gone.wav", r"no recording .*gone"), ("text.wav", r"cannot read .*text")):
        rainy.weather_cycle.sound_night_file = str(tmp_path / name)
        with pytest.raises(InputError, match=cause):
            add_sound(rainy)
    rainy.weather_cycle.sound_night_file, rainy.frame_end = "", 90_000
    with pytest.raises(RuntimeError, match="at most 60 minutes"):
        ops.add_sound()
    assert [strip.sound for strip in sound_strips(rainy)] == [earlier]


def test_a_scene_that_is_not_set_up_is_refused(scene):
    with pytest.raises(RuntimeError, match="Set Up"):
        ops.add_sound()


def test_the_strip_replaces_its_forerunner_and_survives_reloading(rainy, tmp_path):
    ops.add_sound()
    sound_strips(rainy)[0].name = "Renamed"
    rainy.frame_start, rainy.frame_end = 5, 28
    ops.add_sound()
    expected = hear(rainy, 5, 28)
    bpy.ops.wm.open_mainfile(filepath=str(save(tmp_path / "a.blend")))
    (strip,), (sound,) = bpy.context.scene.sequence_editor.strips, bpy.data.sounds
    assert strip.sound == sound
    with wave.open(io.BytesIO(sound.packed_file.data)) as file:
        assert file.getnframes() == 48_000
    bpy.ops.sound.mixdown(
        filepath=str(tmp_path / "mix.wav"), container="WAV", codec="PCM", format="S16"
    )
    # A real Blender mixes in a thread of its own.
    wait_for(lambda: any(each.stat().st_size > 192_000 for each in tmp_path.glob("mix.wav")))
    mixed = aud.Sound(str(tmp_path / "mix.wav")).data().T
    np.testing.assert_allclose(mixed[:, 2000:46_000], expected[:, 2000:46_000], atol=1e-3)


def test_remove_leaves_no_sequencer_that_was_not_there(rainy):
    rainy.sequence_editor_clear()
    ops.add_sound()
    ops.add_sound()
    ops.remove()
    assert rainy.sequence_editor is None
    assert not bpy.data.sounds
    assert not [key for key in rainy.keys() if "sequencer" in key]  # noqa: SIM118


def test_the_users_strips_stay_and_ours_is_found_in_a_meta_strip(rainy, tmp_path):
    rainy.sequence_editor_clear()
    ops.add_sound()
    strips = rainy.sequence_editor.strips
    sound_strips(rainy)[0].move_to_meta(strips.new_meta("Group", 2, 1))
    strips.new_sound("Music", write_tone(tmp_path / "music.wav"), 1, 1)
    ops.add_sound()
    assert [strip.parent_meta().name for strip in sound_strips(rainy)] == ["Group"]
    ops.remove_sound()
    assert sorted(strip.name for strip in rainy.sequence_editor.strips_all) == ["Group", "Music"]
    assert [sound.name for sound in bpy.data.sounds] == ["music.wav"]


def test_the_strip_does_not_change_what_renders(rainy, tmp_path):
    rainy.render.resolution_x, rainy.render.resolution_y = 32, 18
    rainy.cycles.samples, rainy.frame_end = 1, 2
    set_keys(rainy, "hour", [(1, 12), (2, 23)])

    def frames(name):
        rainy.render.filepath = str(tmp_path / f"{name}#")
        bpy.ops.render.render(animation=True)
        return [pixels(tmp_path / f"{name}{frame}.png") for frame in (1, 2)]

    before = frames("before")
    ops.add_sound()
    np.testing.assert_array_equal(frames("after"), before)
    assert not np.array_equal(*before)
