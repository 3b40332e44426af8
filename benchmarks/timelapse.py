"""What a whole time-lapse costs: python -m benchmarks.timelapse [domes|bake|memory|flicker ...]"""

import math
import sys
import tempfile
import time
from pathlib import Path

import bpy
import numpy as np
import psutil
from bpy.types import Scene

import weather_cycle
from benchmarks.sky import add_bare_sky
from weather_cycle.batch.domes import write_domes
from weather_cycle.batch.frames import render_still
from weather_cycle.batch.scenes import demo_scene
from weather_cycle.batch.shot import Shot
from weather_cycle.core.presets.reader import load_preset
from weather_cycle.core.sky.table import LUMINANCE
from weather_cycle.rig.blender.pictures import render_pixels
from weather_cycle.rig.blender.typed import camera_data, light_data, set_engine
from weather_cycle.rig.lifecycle.events import updates_suspended
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.presets.apply import apply_preset
from weather_cycle.rig.timeline.bake import bake
from weather_cycle.rig.timeline.keys import set_keys

_TIMED_FRAMES = (2, 3)


def frame_s(scene: Scene, folder: Path) -> float:
    """After a first frame, which builds what the others reuse."""
    times_s = []
    for frame in (1, *_TIMED_FRAMES):
        start_s = time.perf_counter()
        scene.frame_set(frame)
        render_still(scene, folder / "frame.png")
        times_s.append(time.perf_counter() - start_s)
    return float(np.mean(times_s[1:]))


def the_demo(samples: int = 32) -> Scene:
    scene = demo_scene()
    scene.render.resolution_x, scene.render.resolution_y, scene.frame_end = 480, 270, 4
    scene.cycles.samples, scene.cycles.device = samples, "CPU"
    scene.render.use_persistent_data = True
    return scene


def bare_demo() -> Scene:
    scene = the_demo()
    sky = add_bare_sky(scene)
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(58), 0, math.radians(-20)))
    light_data(scene.objects["Sun"]).energy = 3
    for frame, degrees in ((1, 30), (4, 33)):  # its sun moves too
        sky.sun_elevation = math.radians(degrees)
        sky.keyframe_insert("sun_elevation", frame=frame)
    return scene


def domes(folder: Path) -> None:
    plain_s = frame_s(bare_demo(), folder)
    print(f"Sky Texture and sun lamp: {plain_s:.1f} s a frame")

    scene = the_demo()
    set_up(scene)
    set_keys(scene, "hour", [(1, 11), (4, 11.5)])
    write_domes(Shot(scene, range(1, 5), (1, 4)), folder, None, 256)
    print(f"Blended domes: {frame_s(scene, folder) / plain_s:.2f} times that")


def bare_ground(frames: int, story: str) -> Scene:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    bpy.ops.mesh.primitive_plane_add(size=400)
    bpy.ops.object.camera_add(location=(0, 0, 1.7), rotation=(math.radians(100), 0, 0))
    scene.camera, scene.frame_end = scene.objects["Camera"], frames
    set_engine(scene, "CYCLES")
    camera_data(scene.camera).lens, scene.render.use_persistent_data = 24, True
    scene.render.resolution_x, scene.render.resolution_y, scene.cycles.samples = 96, 54, 8
    set_up(scene)
    apply_preset(scene, load_preset(story))
    return scene


def baking(_: Path) -> None:
    scene = bare_ground(10_000, "passing-storm")
    start_s = time.perf_counter()
    bake(scene)
    print(f"Baking 10,000 frames: {time.perf_counter() - start_s:.1f} s")


def memory(folder: Path) -> None:
    scene, used = bare_ground(1000, "passing-storm"), {}
    scene.weather_cycle.quality = "DRAFT"
    scene.cycles.samples, scene.cycles.use_denoising = 1, False
    for frame in range(1, 1001):
        scene.frame_set(frame)
        render_still(scene, folder / "frame.png")
        used[frame] = psutil.Process().memory_info().rss
    print(f"Memory at frame 1,000: {used[1000] / used[50]:.2f} times frame 50's")


def flicker(_: Path) -> None:
    """How far a frame lies from the mean of its neighbours, in a day of 1,440 frames."""
    scene = bare_ground(1440, "fair-weather")
    set_keys(scene, "hour", [(1, 0), (1441, 24)])
    whole, fine = [], []
    for middle in range(30, 1440, 60):
        lights = []
        for frame in (middle - 1, middle, middle + 1):
            scene.frame_set(frame)
            lights.append(render_pixels(scene)[..., :3] @ LUMINANCE)
        before, now, after = lights
        whole.append(abs(math.log2(now.mean() / math.sqrt(before.mean() * after.mean()))))
        fine.append(abs(now - (before + after) / 2).mean() / now.mean())
    print(f"Exposure: {np.median(whole):.3f} stops typically, {max(whole):.3f} at worst")
    print(f"Single pixels: {np.median(fine):.1%} typically, {max(fine):.1%} at worst")


BENCHMARKS = {"domes": domes, "bake": baking, "memory": memory, "flicker": flicker}


def main() -> None:
    weather_cycle.register()
    for name in sys.argv[1:] or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            BENCHMARKS[name](Path(folder))


if __name__ == "__main__":
    with updates_suspended:  # as in a batch, where no update runs between frames
        main()
