"""Render rain and snow in close-up: python -m tools.make_close_ups --car BMW27.blend --out DIR"""

import argparse
import math
from collections.abc import Callable
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object, Scene

import weather_cycle
from tools import street
from tools.shooting import look_at, rendered, save_jpeg
from weather_cycle.batch.demo import site
from weather_cycle.batch.demo.scene import build_demo_scene
from weather_cycle.batch.demo.terrain import on_ground
from weather_cycle.core.control import Value
from weather_cycle.rig.blender.pictures import read_pixels
from weather_cycle.rig.blender.typed import camera_data, set_engine, set_view_look
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.presets.apply import hold_controls
from weather_cycle.rig.timeline.keys import all_curves

FRAMES = 96
_STRIDE_M, _GAIT_M, _STEP_FRAMES = 0.62, 0.13, 2
_SOAKED: dict[str, Value] = {"initial_wetness": 1.0, "initial_puddles": 0.5, "lightning_rate": 0.0}


def _film(
    scene: Scene, controls: dict[str, Value], focus_m: float = 0.0, f_stop: float = 2.8
) -> None:
    lens = camera_data(scene.camera).dof
    lens.use_dof, lens.focus_distance, lens.aperture_fstop = bool(focus_m), focus_m, f_stop
    scene.frame_end, scene.cycles.max_bounces = FRAMES, 6
    scene.cycles.diffuse_bounces = scene.cycles.glossy_bounces = 2
    set_view_look(scene, "AgX - Medium High Contrast")
    set_up(scene)
    hold_controls(scene, controls)


def _add_camera(scene: Scene) -> None:
    bpy.ops.object.camera_add()
    scene.camera = bpy.context.object


def _key(
    thing: Object, path: str, values: dict[int, tuple[float, ...]], interpolation: str = "LINEAR"
) -> None:
    for frame, value in values.items():
        setattr(thing, path, value)
        thing.keyframe_insert(path, frame=frame)
    for key in (key for curve in all_curves(thing) for key in curve.keyframe_points):
        key.interpolation = interpolation  # type: ignore[assignment]


def car_at_night(scene: Scene, source: Path) -> int:
    """Each of these stages a shot, and gives its best frame."""
    street.street(scene, lit_share=0.35)
    street.car(scene, source, headlight_watts=90).location = (0, 2.7, 0)
    for x, y in ((-1.2, 4.6), (7, 4.6), (17, 4.6), (30, 4.6), (-4, -4.6), (24, -4.6)):
        street.street_lamp(x, y, 420, 3.6)
    _add_camera(scene)
    look_at(scene, (-3.25, 1.15, 1.2), (0, 2.55, 0.98), 32)
    _film(
        scene,
        _SOAKED
        | {"hour": 23.5, "weather": 1.5, "wind": 0.16, "light_pollution": 0.5, "adaptation": 0.8},
        2.3,
        2.2,
    )
    return 20


def under_a_bridge(scene: Scene, source: Path) -> int:
    street.street(scene, lit_share=0.05)
    street.bridge(1, 7)
    _key(
        street.car(scene, source, headlight_watts=120),
        "location",
        {1: (38, -2, 0), FRAMES: (-12, -2, 0)},
    )
    _add_camera(scene)
    look_at(scene, (-8.0, 1.9, 0.9), (1, -1.8, 1.4), 35)
    _film(scene, _SOAKED | {"hour": 13.0, "weather": 1.5, "wind": 0.1}, 7.5, 8.0)
    scene.view_settings.exposure = 1.3
    return 75


def rainy_window(scene: Scene, _source: Path) -> int:
    street.room(street.street(scene, lit_share=0.5, fronts=[26]))
    for x, y in ((0.5, 4.6), (9, 12), (-2, 20)):
        street.street_lamp(x, y, 200, 3.6)
    _add_camera(scene)
    look_at(scene, (-0.5, -8.9, 1.36), (-0.27, -8.0, 1.41), 32)
    weather: dict[str, Value] = {"weather": 1.55, "wind": 0.25, "wind_direction": 0.0}
    _film(scene, _SOAKED | weather | {"hour": 17.0, "temperature": 8.0}, 0.89, 2.4)
    scene.view_settings.exposure = 1.0
    return 30


def house_in_snow(scene: Scene, _source: Path) -> int:
    """Two boots, which are not rendered, have walked to the door."""
    build_demo_scene(scene)
    for birch in [each for each in scene.objects if each.name.startswith("Birch")]:
        bpy.data.objects.remove(birch)  # they are in autumn leaf
    eye, door = on_ground(*site.from_view(6.0, 9.0)), np.array(site.from_cabin(-0.8, -5.0))
    start = np.array(site.from_view(7.4, 10.5))
    steps = int(np.linalg.norm(door - start) / _STRIDE_M)
    heading = (door - start) / np.linalg.norm(door - start)
    aside, boots = np.array([-heading[1], heading[0]]), bpy.data.collections.new("Boots")
    for side in (0, 1):
        bpy.ops.mesh.primitive_grid_add(size=1, x_subdivisions=8, y_subdivisions=3)
        boot, places = bpy.context.object, {}
        boot.scale, boot.hide_render = (0.24, 0.05, 1), True
        boot.rotation_euler.z = math.atan2(heading[1], heading[0]) + 0.3 * (side - 0.5)
        for step in range(side, steps + 1, 2):
            wander = 0.7 * math.sin(step / steps * math.tau) + _GAIT_M * (2 * side - 1)
            place = on_ground(*(start + heading * (_STRIDE_M * step) + aside * wander))
            places[1 + step * _STEP_FRAMES] = tuple(place)
            places[step * _STEP_FRAMES] = (*place[:2], place[2] + 1)
        _key(boot, "location", places, "CONSTANT")
        boots.objects.link(boot)
    scene.weather_cycle.splashing_objects = boots
    look_at(scene, (*eye[:2], eye[2] + 1.9), (*site.CABIN_XY, 2.2), 27)
    cold: dict[str, Value] = {"temperature": -6.0, "snow_depth_cm": 30.0, "icicles": 0.8}
    _film(scene, cold | {"month": 1, "day": 25, "hour": 13.2, "weather": 0.2, "wind": 0.15})
    scene.view_settings.exposure = 0.7
    return 90


SHOTS: dict[str, Callable[[Scene, Path], int]] = {
    "car-at-night": car_at_night,
    "under-a-bridge": under_a_bridge,
    "rainy-window": rainy_window,
    "house-in-snow": house_in_snow,
}


def staged(name: str, source: Path) -> tuple[Scene, int]:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    weather_cycle.register()
    scene = bpy.context.scene
    set_engine(scene, "CYCLES")
    return scene, SHOTS[name](scene, source)


def _gallery(paths: list[Path]) -> None:
    """Without the car, which is not ours to show."""
    shots = [read_pixels(path) for path in paths[2:]]
    halved = [sum(each[y::2, x::2] for y in (0, 1) for x in (0, 1)) / 4 for each in shots]
    save_jpeg(np.hstack(halved), Path(__file__).parents[1] / "docs/pictures/close-ups.jpg")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--car", type=Path, required=True, help="Mike Pan's BMW27.blend")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--shots", nargs="+", choices=SHOTS, default=list(SHOTS))
    parser.add_argument("--engine", choices=("CYCLES", "BLENDER_EEVEE"), default="CYCLES")
    parser.add_argument("--width", type=int, default=1280)
    parser.add_argument("--samples", type=int, default=32)
    parser.add_argument("--frames", type=int, nargs="+", help="otherwise each shot's best")
    parser.add_argument("--gallery", action="store_true", help="also the manual's picture")
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    for name in given.shots:
        scene, best = staged(name, given.car.absolute())
        set_engine(scene, given.engine)
        scene.render.resolution_x, scene.render.resolution_y = given.width, given.width * 9 // 16
        scene.cycles.samples = scene.eevee.taa_render_samples = given.samples
        for frame in given.frames or [best]:
            suffix = f"-{frame:03}" * bool(given.frames)
            save_jpeg(rendered(scene, {}, frame), given.out.absolute() / f"{name}{suffix}.jpg")
    if given.gallery:
        _gallery([given.out.absolute() / f"{name}.jpg" for name in SHOTS])


if __name__ == "__main__":
    main()
