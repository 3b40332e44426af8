"""Scenes, pictures and processes for the tests of the command line and the packages."""

import os
import subprocess
import sys
import time
from pathlib import Path

import bpy
import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
TINY = ("--resolution", "32x18", "--samples", "1")
IN_REAL_BLENDER = bool(bpy.app.binary_path)
_BARE_FLAGS = ("-b", "--factory-startup", "--python-exit-code", "1", "--python-expr")

needs_wheel = pytest.mark.skipif(
    IN_REAL_BLENDER, reason="needs a Python with the bpy wheel, and this is a real Blender"
)


def add_box(scene, size=(1, 1, 1), at=(0, 0, 0)):
    """A box that stands on `at`."""
    corners = [(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (0, 1)]
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    mesh = bpy.data.meshes.new("Box")
    mesh.from_pydata(corners, [], faces)
    mesh.materials.append(bpy.data.materials.new("Box"))
    box = bpy.data.objects.new("Box", mesh)
    box.scale, box.location = size, at
    scene.collection.objects.link(box)
    return box


def build_yard(scene):
    """A hut on some ground, quick to render."""
    add_box(scene, size=(60, 60, 0.1), at=(0, 0, -0.1))
    add_box(scene, size=(3, 3, 3))
    scene.render.engine = "CYCLES"
    scene.cycles.use_denoising = False
    scene.frame_end = 5


def save(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True)
    return path


def pixels(path):
    image = bpy.data.images.load(str(path))
    width, height = image.size
    values = np.array(image.pixels[:]).reshape(height, width, -1)[..., :3]
    bpy.data.images.remove(image)
    return values


def video_shape(path):
    """Width, height and frames."""
    clip = bpy.data.movieclips.load(str(path))
    shape = (*clip.size, clip.frame_duration)
    bpy.data.movieclips.remove(clip)
    return shape


def spawn(*command, cwd=None, env=None, check=True):
    result = subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if check:
        assert result.returncode == 0, result.stdout + result.stderr
    return result


def spawn_cli(*arguments, check=True):
    """`weather-cycle` in a fresh process of the Blender that runs the tests."""
    return spawn(*cli_command(*arguments), cwd=ROOT, check=check)


def cli_command(*arguments):
    if not IN_REAL_BLENDER:
        return [sys.executable, "-m", "weather_cycle.batch", *map(str, arguments)]
    code = (
        f"import sys; sys.path[:0] = {sys.path!r}\n"
        f"from weather_cycle.batch.cli import main; main({[str(a) for a in arguments]!r})"
    )
    return [bpy.app.binary_path, *_BARE_FLAGS, code]


def spawn_bare_blender(code):
    """With no add-on and scripts off. BLENDER_EXECUTABLE may name another version's."""
    if executable := os.environ.get("BLENDER_EXECUTABLE") or bpy.app.binary_path:
        return spawn(executable, *_BARE_FLAGS, code)
    return spawn(sys.executable, "-I", "-c", code)


def small_shot(scene, frames=5, size=(48, 27)):
    """The yard, with a camera, quick enough to render many times."""
    build_yard(scene)
    scene.frame_end, scene.cycles.samples = frames, 2
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.camera.location, scene.camera.rotation_euler = (0, -14, 1.7), (1.6, 0, 0)
    bpy.ops.weather_cycle.refresh()
    return scene


def wait_for(condition, process=None):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        assert process is None or process.poll() is None
        time.sleep(0.01)
