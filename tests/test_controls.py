"""Every control changes a State, a picture or a sound."""

import tempfile
import wave
from pathlib import Path

import bpy
import numpy as np
import pytest

import weather_cycle
from tests.support.batch import save
from tests.support.camera import write_cube
from tests.support.shots import moon_at, sun_at
from tests.support.storm import add_box, add_room, corners
from tests.support.studio import add_card, aim, empty_file, render, set_controls
from weather_cycle.batch.cli import run
from weather_cycle.core.controls import CONTROLS
from weather_cycle.core.sound.controls import LAYERS
from weather_cycle.core.stylised.controls import PARTS
from weather_cycle.rig.sound.track import load_recordings, mixer_of
from weather_cycle.rig.timeline.cache import timeline_of
from weather_cycle.rig.timeline.keys import set_keys

ops = bpy.ops.weather_cycle

RED = (1.0, 0.1, 0.1)
CUBE, WAV = "look.cube", "tone.wav"
NIGHT = sun_at(-30) | moon_at(12, 0) | {"weather": 0}
STORM = {"weather": 2, "lightning_rate": 10}
PAINTED = {"style": "STYLISED", "weather": 0.8}
HIGH_LAYERS = {"weather": 0, "high_cloud_manual": True, "cirrus": 0.8, "altocumulus": 0.5}
GRADED = {"camera_effects": True, "weather": 0}


def state(scene):
    now = vars(weather_cycle.state(scene)) | {"utc": 0, "strike": 0, "lap": 0}
    return list(now.values())


def strikes(scene):
    """Those that the States of the first minute hold."""
    struck = timeline_of(scene, scene.weather_cycle).strikes(0, 60)
    return [(each.east_m, each.north_m) for each in struck]


def picture(scene):
    return render(scene, 24, samples=1)


def viewport_rain(scene):
    return corners(scene, "WC Rain")


def reed(scene):
    layer = scene.view_layers[0]
    layer.update()
    instances = (each for each in layer.depsgraph.object_instances if "Reed" in each.object.name)
    return [each.matrix_world @ v.co for each in instances for v in each.object.data.vertices]


def force(scene):
    layer = scene.view_layers[0]
    layer.update()
    field = next(each for each in scene.objects if each.field and each.field.type != "NONE")
    return [field.evaluated_get(layer.depsgraph).field.strength]


def sound(scene):
    return mixer_of(scene, range(1, 97), load_recordings(scene)).render(range(4 * 48_000))


def video_sound(_scene):
    with tempfile.TemporaryDirectory() as scratch:
        shot, out = Path(scratch, "shot.blend"), Path(scratch, "out")
        bpy.ops.wm.save_as_mainfile(filepath=str(shot))
        options = ("--frames=2", "--resolution=16x16", "--samples=1", f"--out={out}")
        assert run(["render", str(shot), *options]) == 0
        bpy.ops.wm.open_mainfile(filepath=str(shot))
        return [b"mp4a" in (out / "timelapse.mp4").read_bytes()]


def ramp_the_weather(scene):
    set_keys(scene, "weather", [(1, 0.0), (10, 2.0)])


def strike_now(scene):
    scene.cursor.location = (0, 300, 0)
    ops.add_strike()


def strike_early(scene):
    scene.frame_set(1)
    strike_now(scene)


def light_a_lamp_at_dusk(_scene):
    bpy.ops.object.light_add(type="POINT", location=(0, 8, 1))
    bpy.context.object.data.energy = 1000
    ops.switch_at_dusk()


def light_a_home(scene):
    light_a_lamp_at_dusk(scene)
    ops.switch_at_dusk(until_bedtime=True)


def plant_a_reed(_scene):
    add_box((0, 4, 1), (0.1, 0.1, 2)).name = "Reed"
    ops.sway_foliage()


def plant_instanced_reeds(scene):
    plant = add_box((0, 0, 1), (0.1, 0.1, 2))
    bpy.ops.object.transform_apply()
    plant.name, bed = "Reed", bpy.data.collections.new("Bed")
    bed.objects.link(plant)
    scene.collection.objects.unlink(plant)
    bpy.ops.object.collection_instance_add(collection="Bed", location=(0, 3, 0))
    ops.sway_foliage()


def grow_a_lawn(_scene):
    lawn = add_card(size=40, at=(0, 0, 0.1), Base_Color=(0.05, 0.2, 0.03, 1))
    lawn.active_material.weather_cycle.foliage = True


def go_indoors(_scene):
    add_room(glazed=True)


def look_down(scene):
    aim(scene, pitch=-30, at=(0, 0, 0.3))


def see_the_moon(scene):
    aim(scene, pitch=12, lens=1000)


def painted(time, **controls):
    return picture, PAINTED | controls, {f"{time}_{part}_color": RED for part in PARTS}


def heard(layer, controls, *preparations):
    alone = {f"sound_{other}_gain": float(other == layer) for other in LAYERS}
    changes = {f"sound_{layer}_gain": 0.5, f"sound_{layer}_file": WAV}
    return sound, alone | controls, changes, *preparations


# What is observed; the controls that set the scene; a new value for each control that is tried;
# and anything else that the scene needs.
CASES = {
    "clock": (state, {}, {
        "time_mode": "CYCLE", "year": 2027, "month": 3, "day": 1, "hour": 9, "time_rate": 600,
        "latitude": 0, "longitude": -65, "time_zone": "Europe/Oslo", "sun_manual": True,
        "moon_manual": True, "moon_phase_manual": True, "loop_frames": 10,
    }),
    "cycle": (state, {"time_mode": "CYCLE"}, {"cycle": 0.6}),
    "by hand": (state, sun_at(30) | moon_at(30) | {"cloud_type_manual": True}, {
        "sun_azimuth": 90, "sun_elevation": 10, "moon_azimuth": 90, "moon_elevation": 10,
        "moon_phase": 0.25, "cloud_type": 2,
    }),
    "weather": (state, {"weather": 0.9}, {
        "weather_mode": "DETAILED", "climate": "DESERT", "weather": 1.5, "wind": 0.8, "fog": 0.5,
        "wind_direction": 90, "temperature": -5, "gustiness": 1, "cloud_type_manual": True,
        "cloud_freeze": True, "cloud_speed_limit_m_s": 1, "start_frame": 10,
        "initial_wetness": 1, "initial_puddles": 1, "initial_snow": 1, "snow_depth_cm": 0.5,
        "frost": 1, "icicles": 0.01, "sun_turn": 40,
    }),
    "detailed weather": (state, {"weather_mode": "DETAILED"}, {
        "cloud_cover": 0.8, "precipitation_mm_h": 5, "wind_m_s": 10, "visibility_m": 500,
        "thunder": 5,
    }),
    "lag": (state, {}, {"lag": 5}, ramp_the_weather),
    "wetness": (state, {"wetness_mode": "MANUAL", "wetness": 0.5}, {
        "wetness": 1, "wetness_mode": "AUTO",
    }),
    "strikes": (strikes, STORM | {"lightning_spread": 90}, {
        "lightning_rate": 1, "lightning_azimuth": 90, "lightning_spread": 10,
    }),
    "day": (picture, sun_at(30, 120) | {"weather": 0.7, "seed": 2}, {
        "north": 90, "seed": 1, "adaptation": 0, "sun_gain": 2, "sun_tint": RED, "sky_gain": 2,
        "sky_tint": RED, "shadow_softness": 1, "cloud_altitude_m": 3000, "cloud_scale": 2,
        "cloud_shadows": 0, "keep_sun_clear": 1, "cloud_offset_x_km": 3, "cloud_offset_y_km": 3,
        "high_cloud_manual": True, "camera_effects": True, "quality": "STANDARD",
        "style": "STYLISED", "surface_style": "TOON", "keep_world": True, "clarity": 1,
        "sun_temperature_k": 4000, "backdrop_gain": 2, "backdrop_saturation": 0,
        "long_exposure_s": 200,
    }),
    "high cloud": (picture, {"weather": 0, "high_cloud_manual": True}, {
        "cirrus": 1, "altocumulus": 1,
    }),
    "high layers": (picture, HIGH_LAYERS | {"time_rate": 600}, {
        "cirrus_altitude_m": 6000, "cirrus_wind_gain": 4, "cirrus_wind_veer": -60,
        "altocumulus_altitude_m": 3000, "altocumulus_wind_gain": 4, "altocumulus_wind_veer": -60,
    }),
    "fog": (picture, {"fog": 0.8}, {"meters_per_unit": 10}),
    "thick air": (picture, sun_at(25, 0) | {"weather": 0}, {"dust": 0.9, "smoke": 1, "halo": 1}),
    "valley fog": (picture, sun_at(30) | {"valley_fog_m": 20}, {
        "valley_fog_m": 0, "valley_fog_burn_off": 0,
    }),
    "shafts": (picture, sun_at(30, 0) | {"weather": 0.7, "quality": "STANDARD"}, {"sun_shafts": 0}),
    "rainbow": (picture, sun_at(15) | {"weather_mode": "DETAILED", "precipitation_mm_h": 3}, {
        "rainbow_gain": 0,
    }),
    "night": (picture, NIGHT, {
        "night_stops": 6, "moon_gain": 3, "moon_tint": RED, "star_gain": 100, "light_pollution": 1,
        "aurora": 1,
    }),
    "trails": (picture, NIGHT | {"time_rate": 9000, "star_gain": 100}, {"trails_build_up": True}),
    "bedtime": (picture, NIGHT | {"hour": 21}, {"bedtime": 18}, light_a_home),
    "moon": (picture, NIGHT, {"moon_size": 2}, see_the_moon),
    "dusk": (picture, sun_at(3) | {"weather": 0, "light_mode": "HOLD"}, {
        "light_mode": "TWO_LAMPS", "minimum_elevation": 60, "dusk_elevation": 10,
    }, light_a_lamp_at_dusk),
    "rain": (picture, {"weather": 2, "lightning_rate": 0}, {
        "drop_count": 100, "rain_gain": 5, "splashes": 5, "rain_murk": 0,
    }, look_down),
    "season": (picture, {"month": 7, "season": 0.8}, {"season_manual": True}, grow_a_lawn),
    "season by hand": (picture, {"season_manual": True}, {"season": 0.8}, grow_a_lawn),
    "window": (picture, sun_at(30) | {"temperature": -3}, {"window_mist": 0}, go_indoors),
    "viewport": (viewport_rain, {"weather": 1.5}, {"viewport_density": 1}),
    "flash": (picture, NIGHT | {"weather": 1}, {"flashes": False, "flash_gain": 3}, strike_now),
    "leaves": (picture, {"wind": 1, "blown_leaves": 3}, {
        "blown_leaves": 0, "leaf_color": (0, 0, 1),
    }, look_down),
    "sway": (reed, {"wind": 0.8}, {"sway": 2}, plant_a_reed),
    "instanced sway": (reed, {"wind": 0.8}, {"sway_detail": 0}, plant_instanced_reeds),
    "force": (force, {}, {"wind_force": 2}, lambda _scene: ops.wind_force()),
    "grade": (picture, GRADED | sun_at(50, 0), {
        "grade": 0, "lut_file": CUBE, "lut_day_file": CUBE,
    }),
    "golden hour": (picture, GRADED | sun_at(3, 0), {"glare": 0, "lut_golden_file": CUBE}),
    "night grade": (picture, GRADED | NIGHT, {"lut_night_file": CUBE}),
    "LUT": (picture, GRADED | {"lut_file": CUBE}, {"lut_strength": 0.5}),
    "wet lens": (picture, GRADED | {"weather": 1.8, "wind": 0.6, "wind_direction": 0}, {
        "lens_drops": 0, "lens_drop_size": 4, "lut_storm_file": CUBE,
    }),
    "painted dawn": painted("dawn", **sun_at(2, 90)),
    "painted day": painted("day", **sun_at(50)),
    "painted sunset": painted("sunset", **sun_at(2, 270)),
    "painted night": painted("night", **sun_at(-30)),
    "painted storm": painted("storm", weather=1.2),
    "sound": (sound, {"weather": 1.5}, {"sound_gain": 0.5}),
    "sound in the video": (video_sound, {"weather": 1.5}, {"sound": False}),
    "sound of rain": heard("rain", {"weather": 1.5}),
    "sound of wind": heard("wind", {"wind": 0.8}),
    "sound of thunder": heard("thunder", {}, strike_early),
    "sound of the day": heard("day", sun_at(5, 90) | {"wind": 0}),
    "sound of the night": heard("night", NIGHT | {"temperature": 22, "wind": 0}),
}  # fmt: skip


@pytest.fixture(scope="module")
def yard_file(tmp_path_factory):
    empty_file()
    weather_cycle.register()
    scene = bpy.context.scene
    add_card(size=4000)
    add_box((1, 6, 1), (1, 1, 2))
    aim(scene, pitch=10)
    scene.weather_cycle.quality, scene.render.compositor_device = "DRAFT", "CPU"
    scene.render.engine, scene.cycles.use_denoising = "CYCLES", False
    ops.setup()
    scene.frame_set(30)
    return save(tmp_path_factory.mktemp("controls") / "yard.blend")


@pytest.fixture
def yard(yard_file, tmp_path):
    bpy.ops.wm.open_mainfile(filepath=str(yard_file), load_ui=False)
    write_cube(tmp_path / CUBE, lambda r, g, b: (b, r, g))
    with wave.open(str(tmp_path / WAV), "wb") as file:
        file.setparams((1, 2, 48_000, 0, "NONE", ""))
        file.writeframes((np.sin(np.arange(48_000) / 10) * 9000).astype(np.int16).tobytes())
    return bpy.context.scene


def differ(a, b):
    """By more than a thousandth, somewhere."""
    return a.shape != b.shape or not np.allclose(a, b, rtol=1e-3, atol=1e-5)


def test_every_control_has_a_case():
    tried = [name for _, _, changes, *_ in CASES.values() for name in changes]
    assert sorted(tried) == sorted(CONTROLS)


@pytest.mark.parametrize("case", CASES)
def test_each_control_changes_what_is_seen_or_heard(yard, tmp_path, case):
    observe, setting, changes, *preparations = CASES[case]

    def put(controls):
        files = {name: str(tmp_path / to) for name, to in controls.items() if to in (CUBE, WAV)}
        set_controls(bpy.context.scene, **controls | files)

    def seen():
        return np.array(observe(bpy.context.scene), float)

    put(setting)
    for prepare in preparations:
        prepare(yard)
    before, idle = seen(), []
    for name, value in changes.items():
        original = getattr(bpy.context.scene.weather_cycle, name)
        original = tuple(original) if isinstance(value, tuple) else original
        put({name: value})
        if not differ(before, seen()):
            idle.append(name)
        put({name: original})
    assert not idle
    assert not differ(before, seen())  # so none of that was noise
