"""What a frame of weather costs, against the same scene under a Sky Texture and a sun lamp."""

import argparse
import math
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import bpy
from bpy.types import Scene

import weather_cycle
from benchmarks.sky import add_bare_sky
from tools.shooting import look_at
from weather_cycle.batch.scenes import demo_scene
from weather_cycle.rig.blender.typed import camera_data, light_data, set_engine

SCENES_FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data" / "scenes"
WEATHERS: dict[str, Mapping[str, object]] = {
    "fair": {"weather": 0.35},
    "soaked": {"weather": 0.35, "wetness_mode": "MANUAL", "wetness": 1.0},
    "storm": {"weather": 2.0, "flashes": False},
    "stylised": {"weather": 0.35, "style": "STYLISED"},
}
_ROUGH_SAMPLES = 4  # the first frame only builds what the second reuses


def _with_a_camera() -> Scene:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    bpy.ops.object.camera_add()
    scene.camera = scene.objects["Camera"]
    camera_data(scene.camera).clip_end = 5000
    return scene


def plain() -> Scene:
    """Half sky, and half a plane with three shapes on it. It is not denoised."""
    scene = _with_a_camera()
    bpy.ops.mesh.primitive_plane_add(size=2000)
    bpy.ops.mesh.primitive_cube_add(location=(-3, 12, 1))
    bpy.ops.mesh.primitive_uv_sphere_add(location=(1, 9, 1))
    bpy.ops.mesh.primitive_cone_add(location=(5, 14, 1))
    look_at(scene, (0, 0, 1.7), (0, 10, 1.7), 28)
    scene.cycles.samples, scene.cycles.use_denoising = 64, False
    return scene


def imported(path: str, eye: tuple[float, ...], subject: tuple[float, ...]) -> Scene:
    scene = _with_a_camera()
    bpy.ops.import_scene.gltf(filepath=str(SCENES_FOLDER / path))
    look_at(scene, eye, subject, 28)
    scene.cycles.samples = 32
    return scene


def demo() -> Scene:
    scene = demo_scene()
    scene.cycles.samples, scene.cycles.device = 32, "CPU"
    return scene


SCENES: dict[str, Callable[[], Scene]] = {
    "demo": demo,
    "garden": lambda: imported("japanese-bridge-garden.glb", (9, -11, 4), (0, 0, 3.5)),
    "town": lambda: imported("truck_town/town_model.gltf", (-5, -16, 14), (25, 8, 11)),
    "plain": plain,
}


def add_sky_and_sun(scene: Scene) -> None:
    sky = add_bare_sky(scene)
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(58), 0, math.radians(-20)))
    light_data(bpy.context.object).energy = 3
    for frame, degrees in ((1, 30), (2, 31)):  # its sun moves too
        sky.sun_elevation = math.radians(degrees)
        sky.keyframe_insert("sun_elevation", frame=frame)


def add_weather(scene: Scene, controls: Mapping[str, object]) -> None:
    bpy.ops.weather_cycle.setup()  # type: ignore[attr-defined]
    for name, value in controls.items():
        setattr(scene.weather_cycle, name, value)
    for frame, hour in ((1, 11.0), (2, 11.1)):
        scene.weather_cycle.hour = hour
        scene.keyframe_insert("weather_cycle.hour", frame=frame)


def frames_s(scene: Scene, picture: Path) -> tuple[float, float]:
    """The first frame of an animation, and the second, each with all its preparation."""
    scene.frame_start, scene.frame_end, scene.render.filepath = 1, 2, str(picture)
    scene.render.use_persistent_data, scene.cycles.use_adaptive_sampling = True, False
    for frame, samples in ((2, scene.cycles.samples), (1, _ROUGH_SAMPLES)):
        scene.cycles.samples = samples
        scene.keyframe_insert("cycles.samples", frame=frame)
    ends_s = [time.perf_counter()]
    bpy.app.handlers.render_write.append(lambda *_: ends_s.append(time.perf_counter()))
    bpy.ops.render.render(animation=True)
    bpy.app.handlers.render_write.pop()
    return ends_s[1] - ends_s[0], ends_s[2] - ends_s[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=list(SCENES))
    parser.add_argument("--weathers", nargs="+", choices=WEATHERS, default=list(WEATHERS))
    parser.add_argument("--engine", choices=("CYCLES", "BLENDER_EEVEE"), default="CYCLES")
    parser.add_argument("--width", type=int, default=480)
    parser.add_argument("--out", type=Path, help="keep the pictures here")
    given = parser.parse_args()
    weather_cycle.register()

    def measure(name: str, weather: str, folder: Path) -> tuple[float, float]:
        scene = SCENES[name]()
        set_engine(scene, given.engine)
        scene.render.resolution_x, scene.render.resolution_y = given.width, given.width * 9 // 16
        scene.render.resolution_percentage, scene.eevee.taa_render_samples = 100, 8
        scene.eevee.use_raytracing = True  # as Set Up has it
        if weather in WEATHERS:
            add_weather(scene, WEATHERS[weather])
        else:
            add_sky_and_sun(scene)
        return frames_s(scene, folder.absolute() / f"{name}-{weather}-#")

    with tempfile.TemporaryDirectory() as scratch:
        for name in given.scenes:
            first_s, bare_s = measure(name, "bare", given.out or Path(scratch))
            print(f"{name}, bare: {bare_s:.2f} s; first frame {first_s:.1f} s", flush=True)
            for weather in given.weathers:
                first_s, next_s = measure(name, weather, given.out or Path(scratch))
                print(
                    f"{name}, {weather}: {next_s / bare_s:.2f}x; first frame {first_s:.1f} s",
                    flush=True,
                )


if __name__ == "__main__":
    main()
