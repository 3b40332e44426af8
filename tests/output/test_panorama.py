"""360° frames, exported skies and sky domes."""

import json
import shutil

import bpy
import numpy as np
import pytest

from tests.support.batch import (
    add_box,
    pixels,
    save,
    small_shot,
    spawn,
    spawn_bare_blender,
    video_shape,
)
from tests.support.studio import (
    LUMINANCE,
    add_card,
    aim,
    brightness,
    render,
    set_controls,
    stops_between,
)
from weather_cycle.batch.cli import run
from weather_cycle.core.output.domes import dome_weights, telling_moments
from weather_cycle.core.output.panorama import POLES, directions, level_views, stitched
from weather_cycle.rig.timeline.keys import set_keys


@pytest.mark.parametrize("stereo", [False, True])
def test_stitched_views_of_a_sphere_give_it_back(stereo):
    pictures = []
    for view in (*POLES, *level_views(stereo)):
        width, height = view.size_px(256)
        x, y = np.meshgrid(*((np.arange(n) + 0.5 - n / 2) / (height / 2) for n in (width, height)))
        rays = np.dstack([x * view.half_height, y * view.half_height, np.ones_like(x)]) @ view.axes
        rays /= np.linalg.norm(rays, axis=-1, keepdims=True)
        pictures.append((view, np.dstack([rays, np.ones_like(x)])))
    assert abs(stitched(pictures, 256, 128)[..., :3] - directions(256, 128)).max() < 0.003


def panorama(shot, out, line):
    command = ["render", str(shot), "--out", str(out), "--panorama", "360", "--format", "exr"]
    assert run([*command, *line.split()]) == 0
    return pixels(out / "frames/0001.exr")


def add_red_post(scene, at):
    post = add_box(scene, size=(0.08, 0.08, 3), at=at)
    tree = post.data.materials[0].node_tree
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Emission Color"].default_value = (1, 0, 0, 1)
    shader.inputs["Emission Strength"].default_value = 5


def red_column(picture):
    row = picture[len(picture) // 2]
    red = np.maximum(row[:, 0] - row[:, 1] - 0.3, 0)
    return float(red @ (np.arange(len(red)) + 0.5) / red.sum())


def test_both_engines_see_the_same_world_with_depth_and_no_seams(rigged, tmp_path):
    aim(rigged, azimuth=30, pitch=-20)
    add_red_post(rigged, (0.433, -0.25, 0))  # half a metre to the camera's right
    rigged.frame_end, rigged.cycles.use_denoising = 1, False
    set_controls(rigged, hour=12, weather=1.3)
    shot, skies = save(tmp_path / "shot.blend"), []
    for engine in ("cycles", "eevee"):
        line = f"--engine {engine} --samples 4 --resolution 128x128 --stereo"
        right, left = np.vsplit(panorama(shot, tmp_path / engine, line), 2)
        assert (red_column(left) + red_column(right)) / 2 == pytest.approx(96, abs=0.5)
        # 6.4 cm at 0.5 m is 7.3°, and the left eye sees near things farther right.
        assert red_column(left) - red_column(right) == pytest.approx(2.6, abs=0.7)
        skies.append((left @ LUMINANCE)[36:, :85].mean(axis=0))
    assert abs(np.log2(skies[1] / skies[0])).max() < 0.2
    mono = panorama(shot, tmp_path / "mono", "--engine cycles --samples 4 --resolution 128x64")
    assert red_column(mono) == pytest.approx(96, abs=0.5)


@pytest.mark.skipif(not shutil.which("ffprobe"), reason="needs ffprobe, as the outside reader")
@pytest.mark.parametrize(("line", "name"), [("", "mp4"), ("--stereo --codec prores", "mov")])
def test_players_are_told_that_the_video_is_spherical(rigged, tmp_path, line, name):
    small_shot(rigged, frames=2)
    panorama(save(tmp_path / "shot.blend"), tmp_path, line)
    video = tmp_path / f"timelapse.{name}"
    report = spawn("ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", video)
    picture, sound = json.loads(report.stdout)["streams"]
    marks = {key: value for each in picture["side_data_list"] for key, value in each.items()}
    assert marks["projection"] == "equirectangular"
    assert marks.get("type") == ("top and bottom" if line else None)
    assert (picture["nb_read_frames"], sound["channels"], report.stderr) == ("2", 2, "")
    assert video_shape(video) == (48, 48 if line else 24, 2)


@pytest.mark.parametrize(("hour", "suffix"), [(10, "exr"), (16.3, "hdr")])
def test_an_exported_sky_lights_a_scene_as_the_rig_does(rigged, tmp_path, hour, suffix):
    set_controls(rigged, hour=hour, weather=0, north=40)
    bpy.ops.weather_cycle.export_sky(filepath=str(tmp_path / f"sky.{suffix}"), width=128)
    bpy.ops.mesh.primitive_uv_sphere_add(location=(0, 0, 1))
    aim(rigged, pitch=-90, at=(0, 0, 3))
    live = render(rigged, 8, samples=128)
    bpy.ops.weather_cycle.remove()
    rigged.world = bpy.data.worlds.new("Picture")
    tree = rigged.world.node_tree
    texture = tree.nodes.new("ShaderNodeTexEnvironment")
    texture.image = bpy.data.images.load(str(tmp_path / f"sky.{suffix}"))
    background = next(node for node in tree.nodes if node.type == "BACKGROUND")
    tree.links.new(texture.outputs[0], background.inputs[0])
    lit = render(rigged, 8, samples=128)
    for half in (np.s_[:4], np.s_[4:], np.s_[:, :4], np.s_[:, 4:]):
        assert stops_between(brightness(lit[half]), brightness(live[half])) < 0.3


def test_domes_are_taken_where_the_sky_turns():
    stops = np.interp(np.arange(101), [0, 20, 70, 100], [-6, 0, 0, -6])
    colors = 2.0 ** stops[:, None] * np.ones(3)
    moments = telling_moments(colors, 4)
    assert moments == [0, 20, 70, 100]
    assert dome_weights(colors, moments) @ colors[moments] == pytest.approx(colors)
    assert telling_moments(np.ones((3, 3)), 4) == [0, 1, 2]


def test_blended_domes_follow_the_day_without_the_add_on(rigged, tmp_path):
    add_card(size=200)
    aim(rigged)
    set_controls(rigged, weather=0)
    set_keys(rigged, "hour", [(1, 7), (15, 21)])
    rigged.frame_end, live = 15, []
    for frame in (1, 4, 9, 14):
        rigged.frame_set(frame)
        live.append(render(rigged, 16))
    shot, out = save(tmp_path / "shot.blend"), tmp_path / "domes"
    assert run(["domes", str(shot), "--out", str(out), "--width", "64"]) == 0
    described = json.loads((out / "domes.json").read_text())
    assert len(described["domes"]) == 4
    assert pixels(out / described["domes"][0]["reflection"]).shape == (8, 16, 3)
    morning, night = (described["frames"][n] for n in (2, -1))
    assert morning["sun"]["toward"][0] > 0.3  # in the east
    assert night["sun"]["strength"] == 0 < night["moon"]["strength"]
    spawn_bare_blender(
        "import bpy\n"
        f"bpy.ops.wm.open_mainfile(filepath={str(out / 'domes.blend')!r}, use_scripts=False)\n"
        f"bpy.context.scene.render.filepath = {str(tmp_path / '#')!r}\n"
        "bpy.ops.render.render(animation=True)"
    )
    for frame, expected in zip((1, 4, 9, 14), live, strict=True):
        blended = pixels(tmp_path / f"{frame}.exr")[::-1]
        for rows in (np.s_[:7], np.s_[9:]):
            assert stops_between(brightness(blended[rows]), brightness(expected[rows])) < 0.6
