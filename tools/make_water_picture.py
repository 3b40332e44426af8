"""Render docs/pictures/water.jpg: a glen with a stream, a waterfall and a pond; and blobs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene

import weather_cycle
from tools.shooting import look_at, rendered, save_jpeg
from weather_cycle.batch.demo.fields import blend, noise, smoothstep, xyz
from weather_cycle.batch.demo.materials import Surface, build_materials
from weather_cycle.batch.demo.mesh import MeshBuilder
from weather_cycle.batch.demo.stage import Stage
from weather_cycle.core.arrays import Alike, Numeric
from weather_cycle.rig.blender.typed import mesh_data, set_engine, set_view_look
from weather_cycle.rig.water.shapes import smooth_curve

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "pictures" / "water.jpg"
WIDTH, HEIGHT = 480, 270
SLAB = np.array([-6.0, -5.0, 1.0])
# The eye, what it looks at, and the lens in millimetres.
VIEWS: dict[str, tuple[Sequence[float], Sequence[float], float]] = {
    "pond": ((4.5, -4.5, 1.5), (-1, 2, 0.6), 24),
    "fall": ((3.0, -1.2, 1.5), (0, 4, 1.3), 30),
    "stream": ((1.4, 7.2, 4.3), (0, 11, 3.3), 28),
    "shore": ((1.2, -1.8, 0.9), (-2.4, -2.4, 0), 30),
    "blobs": ((SLAB + (0.6, -0.55, 0.4)).tolist(), (SLAB + (0, 0.05, 0.14)).tolist(), 42),
}
FAIR = {"month": 7, "hour": 14.5, "weather": 0.12, "wind": 0.25}
STORM = {"month": 7, "hour": 13.0, "weather": 1.45, "wind": 0.3}
SHOTS = (("pond", FAIR), ("pond", STORM), ("stream", FAIR), ("blobs", FAIR))
OPS: Any = bpy.ops


def course_x(y: Numeric) -> Alike:
    return 0.9 * np.sin((y - 4.6) * 0.45) * smoothstep(4.6, 8, y)


def ground_z(x: Any, y: Any) -> Alike:
    basin = np.hypot(x / 5, y / 4.6) * (1 + 0.12 * noise(x, y, 3.0, 2, seed=1))
    low = 0.9 * np.minimum(basin, 1.4) ** 2 - 0.9
    channel = 0.45 * smoothstep(1.3, 0.5, abs(x - course_x(y)))
    high = 3.2 + 0.02 * (y - 4.6) + 0.5 * smoothstep(10, 12, y) - channel
    cliff = smoothstep(3.6, 4.5, y + 0.5 * noise(x, y, 1.6, 3, seed=2) * smoothstep(0.5, 2, abs(x)))
    return low + (high - low) * cliff + 0.05 * noise(x, y, 0.7, 3, seed=3)


def add_land(stage: Stage) -> None:
    steps = np.sinh(np.linspace(-3, 3, 260)) * 2.6
    x, y = (each.ravel() for each in np.meshgrid(steps, steps + 4))
    z = ground_z(x, y)
    first = np.arange(len(x)).reshape(len(steps), -1)[:-1, :-1].ravel()
    quads = first[:, None] + (0, 1, len(steps) + 1, len(steps))
    level = smoothstep(0.1, 0.04, abs(ground_z(x, y + 0.1) - z))
    dry = smoothstep(0.1, 0.4, z) * np.maximum(smoothstep(1, 1.4, abs(x - course_x(y))), y < 3)
    albedo = blend((0.24, 0.2, 0.15), (0.11, 0.14, 0.04), level * dry)
    land = MeshBuilder()
    land.add(xyz(x, y, z)[None], quads, albedo, Surface.STONE, smooth=True)
    for post_x in (-2.6, -1.7):
        land.beam((post_x, -2.6, -1), (post_x, -2.6, 0.6), 0.12, 0.12, (0.2, 0.14, 0.08))
    land.beam(SLAB - (0, 0, 1), SLAB, 1.2, 1.0, (0.3, 0.2, 0.1))
    land.beam(SLAB + (0, 0.3, 0), SLAB + (0, 0.3, 0.5), 1.2, 0.2, (0.3, 0.3, 0.3), Surface.STONE)
    stage.build("Land", land)

    dice = np.random.default_rng(4)
    places = [(course_x(y) + dice.uniform(-1.1, 1.1), y, 0.2) for y in dice.uniform(6, 17, 22)]
    places += [(4.3 * np.cos(a), 4 * np.sin(a), 0.45) for a in dice.uniform(1.9, 7.5, 22)]
    for east, north, size in places:
        at = (east, north, ground_z(east, north) + 0.1)
        OPS.mesh.primitive_ico_sphere_add(subdivisions=3, location=at)
        rock = bpy.context.object
        points = np.array([vertex.co for vertex in mesh_data(rock).vertices])
        lumps = noise(points[:, 0] + east + points[:, 2], points[:, 1], 1.0, 3)
        points *= 1 + 0.25 * lumps[:, None]
        boulder = MeshBuilder()
        faces = [face.vertices[:] for face in mesh_data(rock).polygons]
        boulder.add(
            points[None] * size * dice.uniform(0.6, 1.3),
            faces,
            (0.24, 0.22, 0.2),
            Surface.STONE,
            True,
        )
        rock.data = boulder.to_mesh("Rock", stage.materials)


def add_water(stage: Stage, scene: Scene) -> None:
    y = np.linspace(24, 4.5, 14)
    stage.place("Stream", smooth_curve("Stream", xyz(course_x(y), y, ground_z(course_x(y), y))))
    OPS.object.select_all(action="DESELECT")
    scene.objects["Stream"].select_set(True)
    OPS.weather_cycle.add_stream()
    scene.cursor.location = (0, 0, -0.9)
    OPS.weather_cycle.add_pond(depth_m=0.9)
    scene.cursor.location = (0, 4.5, ground_z(0.0, 4.6) + 0.1)
    OPS.weather_cycle.add_waterfall(width_m=1.7)
    for offset, radius_m in (
        ((-0.1, -0.08, 0.03), 0.08),
        ((0.1, 0.15, 0.05), 0.07),
        ((-0.15, 0.17, 0.26), 0.055),
    ):
        scene.cursor.location = (SLAB + offset).tolist()
        OPS.weather_cycle.add_blob(radius_m=radius_m)


def glen() -> Scene:
    OPS.wm.read_factory_settings(use_empty=True)
    weather_cycle.register()
    scene = bpy.context.scene
    stage = Stage(scene, "Glen", build_materials())
    add_land(stage)
    scene.camera = stage.place("Camera", bpy.data.cameras.new("Camera"))
    add_water(stage, scene)
    look_at(scene, *VIEWS["pond"])
    OPS.weather_cycle.setup()
    return scene


def main() -> None:
    scene = glen()
    set_engine(scene, "CYCLES")
    scene.cycles.samples = 16
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    set_view_look(scene, "AgX - Medium High Contrast")
    shots = []
    for view, controls in SHOTS:
        look_at(scene, *VIEWS[view])
        shots.append(rendered(scene, controls))
    save_jpeg(np.vstack([np.hstack(shots[2:]), np.hstack(shots[:2])]), PICTURE)


if __name__ == "__main__":
    main()
