"""The showreel's shots that need more room than the demo scene has: mountains, and a plain."""

from collections.abc import Callable
from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene

from tools.shooting import look_at
from weather_cycle.batch.demo.fields import Array, blend, noise, ramp, smoothstep, xyz
from weather_cycle.batch.demo.materials import Surface, build_materials
from weather_cycle.batch.demo.mesh import MeshBuilder
from weather_cycle.batch.demo.stage import Stage
from weather_cycle.batch.demo.trees import birch, spruce
from weather_cycle.core.control import Value
from weather_cycle.rig.blender.typed import camera_data, set_engine, set_view_look
from weather_cycle.rig.clouds.direction import key_track
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.presets.apply import hold_controls
from weather_cycle.rig.timeline.keys import set_keys

FRAMES = 96
_CROPS = (
    (0.07, 0.12, 0.03),
    (0.3, 0.24, 0.08),
    (0.11, 0.15, 0.04),
    (0.14, 0.09, 0.05),
    (0.36, 0.3, 0.1),
)
_FIELD_M = (170.0, 260.0)
_ops: Any = bpy.ops.weather_cycle  # type: ignore[attr-defined]


def _ground(stage: Stage, x: Array, y: Array, z: Array, albedo: Array) -> None:
    index = np.arange(x.size).reshape(x.shape)
    quads = np.stack([index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]], -1)
    ground = MeshBuilder()
    points, colors = xyz(x, y, z).reshape(1, -1, 3), albedo.reshape(-1, 3)
    ground.add(points, quads.reshape(-1, 4), colors, Surface.GROUND, smooth=True)
    stage.build("Ground", ground)


def _spread(count: int, reach_m: float, crowding: float) -> tuple[Array, Array]:
    """A grid that is finest in its middle."""
    along = np.sinh(np.linspace(-crowding, crowding, count)) * (reach_m / np.sinh(crowding))
    x, y = np.meshgrid(along, along)
    return x, y


def mountains(stage: Stage, height_m: float) -> None:
    """A valley runs north from the origin, between ranges."""
    x, y = _spread(700, 22_000, 2.2)
    crests, weight = np.zeros(x.shape), np.ones(x.shape)
    warped = (x + 500 * noise(x, y, 2500, 2, seed=1), y + 500 * noise(x, y, 2500, 2, seed=2))
    for octave in range(7):
        ridge = (1 - abs(noise(*warped, 5200 / 2.1**octave, seed=10 + octave))) ** 2
        crests, weight = crests + ridge * weight * 0.52**octave, np.clip(ridge * 1.5, 0.3, 1)
    ranges = smoothstep(200, 3600, abs(x + 900 * np.sin(y / 3000))) * smoothstep(
        22_000, 17_000, np.hypot(x, y)
    )
    z = height_m * 0.5 * crests * ranges * (0.8 + 0.3 * noise(x, y, 7000, seed=3))
    slope = np.hypot(np.gradient(z, x[0], axis=1), np.gradient(z, y[:, 0], axis=0))
    level = z / height_m + 0.08 * noise(x, y, 300, 3, seed=4)
    albedo = ramp(
        ((0.07, 0.1, 0.03), (0.02, 0.04, 0.018), (0.11, 0.1, 0.045), (0.17, 0.15, 0.13)),
        level * 1.6,
    )
    albedo = blend(albedo, (0.13, 0.12, 0.11), smoothstep(0.7, 1.1, slope))
    snowy = smoothstep(1900, 2300, level * height_m) * smoothstep(1.3, 0.8, slope)
    _ground(stage, x, y, z, blend(albedo, (0.8, 0.8, 0.82), snowy))


def plain(stage: Stage) -> None:
    """Fields with hedgerow trees, and a road that runs east through the origin."""
    random, (x, y) = np.random.default_rng(5), _spread(640, 30_000, 6.0)
    columns, rows = (
        np.floor(each / side).astype(int) % 64 for each, side in zip((x, y), _FIELD_M, strict=True)
    )
    albedo = np.array(_CROPS)[random.integers(len(_CROPS), size=(64, 64))[columns, rows]]
    _ground(stage, x, y, x * 0, albedo * (1 + 0.2 * noise(x, y, 14, 3, seed=6))[..., None])
    road, hedges = MeshBuilder(), MeshBuilder()
    corners = xyz([-5000, 5000, 5000, -5000], [-4, -4, 4, 4], 0.05)
    road.add(corners[None], [(0, 1, 2, 3)], (0.09, 0.09, 0.095), Surface.GROUND)
    stage.build("Road", road)
    for grow in (birch, spruce, birch):
        east, north = random.uniform(-2500, 2500, 900), random.integers(1, 12, 900) * _FIELD_M[1]
        feet = xyz(east, north + random.normal(0, 4, 900), 0)[noise(east, north, 200, seed=7) > 0]
        hedges.scatter(
            grow(random, 90), feet, *random.uniform((0.7, 0), (1.4, 6.3), (len(feet), 2)).T
        )
    stage.build("Hedges", hedges)


def _car(stage: Stage) -> Object:
    car, box = (
        MeshBuilder(),
        np.array([(a, b, c) for a in (-1, 1) for b in (-1, 1) for c in (-1, 1)]) / 2,
    )
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    car.add((box * (4.6, 1.9, 0.7) + (0, 0, 0.65))[None], faces, (0.8, 0.8, 0.78), Surface.GROUND)
    car.add(
        (box * (2.6, 1.7, 0.55) + (-0.4, 0, 1.27))[None], faces, (0.6, 0.05, 0.03), Surface.GROUND
    )
    return stage.build("Car", car)


def land(scene: Scene, build: Callable[[Stage], None]) -> Stage:
    stage = Stage(scene, "Land", build_materials())
    build(stage)
    scene.camera = stage.place("Camera", bpy.data.cameras.new("Camera"), (0, 0, 2))
    camera_data(scene.camera).clip_start, camera_data(scene.camera).clip_end = 1, 60_000
    scene.frame_end, scene.cycles.max_bounces = FRAMES, 3
    set_engine(scene, "CYCLES")
    set_view_look(scene, "AgX - Medium High Contrast")
    return stage


def _staged(scene: Scene, build: Callable[[Stage], None], controls: dict[str, Value]) -> Stage:
    stage = land(scene, build)
    set_up(scene)
    hold_controls(scene, controls)
    return stage


def valley_sunrise(scene: Scene) -> None:
    _staged(
        scene,
        lambda stage: mountains(stage, 2000),
        {"weather": 0.07, "cloud_altitude_m": 2600, "valley_fog_m": 520, "north": -65, "wind": 0.2},
    )
    look_at(scene, (300, -2500, 900), (-1500, 5000, 600), 30)
    set_keys(scene, "hour", [(1, 5.6), (FRAMES, 6.9)])


def climb(scene: Scene) -> None:
    _staged(
        scene,
        lambda stage: mountains(stage, 4300),
        {"weather": 0.96, "hour": 16.1, "seed": 2, "time_rate": 20},
    )
    look_at(scene, (0, 0, 0), (-500, 1000, -60), 22)
    heights_m = {1: 60, 22: 1400, 60: 2600, 76: 4200, FRAMES: 12_000}
    key_track(scene.camera, list(heights_m), [(0, frame * 12, z) for frame, z in heights_m.items()])


def storm_crossing(scene: Scene) -> None:
    _staged(
        scene,
        plain,
        {"weather": 0.12, "hour": 15.6, "time_rate": 150, "wind_direction": 0, "blown_leaves": 0},
    )
    look_at(scene, (60, -120, 9), (60, 880, 250), 20)
    _ops.add_storm_cell()


def sun_break(scene: Scene) -> None:
    stage = _staged(
        scene,
        plain,
        {
            "weather": 1.0,
            "hour": 15.4,
            "north": 130,
            "time_rate": 15,
            "cloud_type_manual": True,
            "cloud_type": 3.7,
        },
    )
    car = _car(stage)
    key_track(car, (1, FRAMES), ((-90, 0, 0), (90, 0, 0)))
    look_at(scene, (0, -230, 48), (0, 0, 55), 22)
    scene.view_layers[0].objects.active = car
    _ops.sun_on_object(radius_m=75)
