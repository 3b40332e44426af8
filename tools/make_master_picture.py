"""Render docs/pictures/master.jpg: each kind of master material, in sun and in rain.

python -m tools.make_master_picture
"""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import MeshVertex, Object, Scene
from mathutils import Euler, Vector, noise

import weather_cycle
from tools.shooting import look_at, rendered, save_jpeg
from weather_cycle.core.arrays import Array
from weather_cycle.rig.blender.typed import camera_data, mesh_data, set_engine, set_view_look
from weather_cycle.rig.surfaces.master import switch_of

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "pictures" / "master.jpg"
WIDTH, HEIGHT, SAMPLES = 320, 240, 12
SUN = {"weather": 0.15, "hour": 15.9}
RAIN = {"weather": 1.2, "hour": 14.0}

ops: Any = bpy.ops
context = bpy.context


def with_master(kind: str) -> Object:
    ops.weather_cycle.new_material(kind=kind)
    return context.object


def group(owner: Object, name: str, **values: object) -> bpy.types.Node:
    """Switch a pass on, and set its inputs."""
    nodes = owner.active_material.node_tree.nodes
    node = next(n for n in nodes if n.type == "GROUP" and n.node_tree.name == f"WC {name}")
    if switch := switch_of(node):
        switch.default_value = True
    for key, value in values.items():
        node.inputs[key.replace("_", " ").title()].default_value = value
    return node


def paint(owner: Object, mask: str, shade: Callable[[MeshVertex], float]) -> None:
    ops.weather_cycle.paint_mask(mask=mask)
    colors = mesh_data(owner).color_attributes.active_color.data
    for vertex, color in zip(mesh_data(owner).vertices, colors, strict=True):
        color.color = (*[min(max(shade(vertex), 0), 1)] * 3, 1)


def terrain(
    size: float, squares: int, height: Callable[[Vector], float], at: Sequence[float]
) -> Object:
    ops.mesh.primitive_grid_add(
        x_subdivisions=squares, y_subdivisions=squares, size=size, location=at
    )
    for vertex in mesh_data(context.object).vertices:
        vertex.co.z = height(vertex.co)
    ops.object.shade_smooth()
    return with_master("LANDSCAPE")


def hills(place: Vector) -> float:
    ridges = noise.ridged_multi_fractal(place / 210, 0.95, 2.1, 6, 0.9, 2.0)
    reach = max(0.0, 1 - (place.length / 290) ** 2)
    return float(ridges * 52 * reach**1.5)


def boulder(at: Sequence[float]) -> None:
    ops.mesh.primitive_ico_sphere_add(subdivisions=5, radius=0.6, location=at)
    for vertex in mesh_data(context.object).vertices:
        cracks: Any = noise.voronoi(vertex.co * 1.9)[0]
        vertex.co *= 0.8 + 0.4 * min(cracks[1] - cracks[0], 0.4) + 0.25 * noise.noise(vertex.co * 2)
        vertex.co.z *= 0.75
    ops.object.shade_smooth()
    stone = with_master("STANDARD")
    group(stone, "Texture and Tint", tint=(0.27, 0.25, 0.22, 1))
    group(stone, "UV Transform", scale=(2, 2, 1))
    group(stone, "Detail Maps", amount=1.3)
    paint(stone, "BLEND", lambda v: 0.6 * v.normal.z + 0.6 * noise.noise(v.co * 3) + 0.1)
    paint(stone, "WETNESS", lambda v: 0.25 - 2.5 * v.co.z + 0.4 * noise.noise(v.co * 4))
    paint(stone, "OCCLUSION", lambda v: (0.52 - (v.co * Vector((1, 1, 1.33))).length) * 7)


def sapling(at: Sequence[float]) -> None:
    luck: Any = np.random.RandomState(2)
    outline = [(0, 0, 0), (3, 3, 1), (3.4, 7, 1), (0, 13, -1), (-3.4, 7, 1), (-3, 3, 1)]
    points: list[Vector] = []
    faces = []
    for _ in range(45):
        twig = Vector(luck.normal((0, 0, 0.9), 0.55)).normalized() * luck.uniform(0.6, 1.1)
        for along in np.linspace(0.35, 1, 14):
            turn, first = Euler(luck.normal(0, (0.6, 0.5, 3))).to_matrix(), len(points)
            points += [twig * along + turn @ Vector(corner) * 0.01 for corner in outline]
            faces += [[first + n for n in half] for half in ((0, 1, 2, 3), (0, 3, 4, 5))]
    ops.object.add(type="MESH", location=at)
    mesh_data(context.object).from_pydata(points, [], faces)
    with_master("FOLIAGE")


def head(at: Sequence[float]) -> None:
    ops.mesh.primitive_monkey_add(size=0.2, location=at, rotation=(0, 0, -0.6))
    ops.object.shade_smooth()
    context.object.modifiers.new("Smooth", "SUBSURF").render_levels = 2
    group(with_master("SKIN"), "Skin Shader", sweat=0.3)


def smoke(at: Sequence[float]) -> None:
    luck, material = np.random.RandomState(4), None
    for along in np.linspace(0, 1, 9):
        place = Vector(at) + Vector(
            (along * 2.2 - 1, luck.uniform(-0.5, 0.5), along**2 * 1.5 + 0.2)
        )
        turn = (math.pi / 2, luck.uniform(0, math.tau), 0)
        ops.mesh.primitive_plane_add(size=1.3 + along, location=place, rotation=turn)
        material = material or with_master("PARTICLE").active_material
        context.object.active_material = material
        not_shelters = context.scene.weather_cycle.not_shelters
        if context.object.name not in not_shelters.objects:
            not_shelters.objects.link(context.object)


# Where the camera stands, what it looks at, and its lens.
VIEWS = {
    "STANDARD": ((-0.9, -2.0, 0.9), (0, 0, 0.25), 48),
    "LANDSCAPE": ((-130, 130, 75), (0, 440, 25), 42),
    "FOLIAGE": ((8.6, 0.2, 0.7), (6, 0, 0.62), 45),
    "SKIN": ((-6.2, -0.33, 1.05), (-6, 0, 1.02), 55),
    "PARTICLE": ((12, -5.2, 1.0), (12, 0, 1.0), 40),
}


def build() -> Scene:
    ops.wm.read_factory_settings(use_empty=True)
    weather_cycle.register()
    scene = context.scene
    terrain(600, 220, hills, (0, 450, 0.05))
    terrain(8000, 2, lambda _: 0.0, (0, 0, 0))
    boulder((0, 0, 0.2))
    sapling((6, 0, 0))
    head((-6, 0, 1))
    smoke((12, 0, 0))
    ops.object.camera_add(location=(0, -3, 1))
    scene.camera = context.object
    camera_data(scene.camera).clip_end = 10_000
    scene.weather_cycle.quality = "DRAFT"
    ops.weather_cycle.setup()
    set_engine(scene, "CYCLES")
    scene.cycles.samples = SAMPLES
    scene.render.resolution_x, scene.render.resolution_y = WIDTH, HEIGHT
    scene.render.use_persistent_data = True
    set_view_look(scene, "AgX - Medium High Contrast")
    return scene


def shot(scene: Scene, kind: str, controls: dict[str, float]) -> Array:
    look_at(scene, *VIEWS[kind])
    return rendered(scene, controls)


def main() -> None:
    scene = build()
    rows = [np.hstack([shot(scene, kind, each) for kind in VIEWS]) for each in (RAIN, SUN)]
    save_jpeg(np.vstack(rows), PICTURE)


if __name__ == "__main__":
    main()
