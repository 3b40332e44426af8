"""Render the stylised pictures in docs/pictures.

python -m tools.make_stylised_pictures day [SCENE]    # a day and a storm; none: the demo scene
python -m tools.make_stylised_pictures effects
"""

import argparse
import math
import tempfile
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Material, Scene

from tools.make_pictures import demo_scene, new_scene, save_sheet, shoot
from weather_cycle.batch.camera import ensure_camera
from weather_cycle.rig.blender.typed import camera_data, mesh_data, set_view_transform
from weather_cycle.rig.lifecycle.reconcile import reconcile
from weather_cycle.rig.lifecycle.setup import set_up
from weather_cycle.rig.stylised import dressing

STYLE = {"style": "STYLISED", "surface_style": "TOON", "lightning_rate": 0}
DAY: dict[str, dict[str, Any]] = {
    "dawn": {"cycle": 0.015, "weather": 0.3},
    "day": {"cycle": 0.17, "weather": 0.35},
    "gathering": {"cycle": 0.28, "weather": 0.82},
    "storm": {"cycle": 0.33, "weather": 1.85, "wind": 0.35},
    "sunset": {"cycle": 0.475, "weather": 0.3, "initial_wetness": 0.7, "initial_puddles": 0.8},
    "night": {"cycle": 0.7, "weather": 0.15, "moon_manual": True, "moon_elevation": 16},
}
DUSK = {"hour": 17.9, "weather": 0.2}


def use_plain_view(scene: Scene) -> None:
    set_view_transform(scene, "Standard")


def day(options: argparse.Namespace, folder: Path) -> list[Path]:
    if options.scene:
        scene = new_scene(options.width, options.samples)
        bpy.ops.import_scene.gltf(filepath=str(options.scene))
        ensure_camera(scene)
        set_up(scene)
    else:
        scene = demo_scene(options.width, options.samples)
    use_plain_view(scene)
    ahead = -scene.camera.matrix_world.col[2]
    north = math.degrees(math.atan2(ahead.x, ahead.y)) - 255  # so that it faces the sunset
    common = STYLE | {"time_mode": "CYCLE", "north": north, "moon_azimuth": 238}
    for name, controls in DAY.items():
        shoot(scene, common | controls, options.engine, folder / f"{name}.png")
    return [folder / f"{name}.png" for name in DAY]


def effects(options: argparse.Namespace, folder: Path) -> list[Path]:
    scene = new_scene(options.width, options.samples)
    use_plain_view(scene)
    bpy.ops.mesh.primitive_plane_add(size=600, location=(0, 0, -0.02))
    mesh_data(scene.objects["Plane"]).materials.append(_paint((0.1, 0.22, 0.07)))
    bpy.ops.object.camera_add(location=(0, -6.5, 2.2), rotation=(math.radians(82), 0, 0))
    scene.camera = scene.objects["Camera"]
    camera_data(scene.camera).lens = 32
    set_up(scene)
    shots: dict[str, tuple[Any, dict[str, Any]]] = {
        "toon": (_add_balls, {"hour": 9.5}),
        "faceted": (_add_balls, {"hour": 9.5, "surface_style": "FACETED"}),
        "cone": (dressing.add_light_cone, DUSK | {"weather": 1.4}),
        "lava": (dressing.add_lava, DUSK),
        "lava-in-rain": (dressing.add_lava, {"weather": 1.6}),
        "hologram": (dressing.add_hologram, DUSK),
        "crowd": (dressing.add_crowd, {"hour": 11}),
        "crowd-in-rain": (dressing.add_crowd, {"weather": 1.6}),
        "portal": (lambda scene: dressing.add_portal(scene, "moonlit"), {"hour": 10}),
    }
    for name, (add, controls) in shots.items():
        before = set(scene.objects)
        scene.cursor.location.y = 9 * name.startswith("crowd")
        add(scene)
        reconcile(scene)
        shoot(scene, STYLE | controls, options.engine, folder / f"{name}.png")
        bpy.data.batch_remove(
            [each for each in set(scene.objects) - before if "WC" not in each.name]
        )
    return [folder / f"{name}.png" for name in shots]


def _paint(color: tuple[float, float, float], roughness: float = 0.9) -> Material:
    material = bpy.data.materials.new("Paint")
    shader = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value = (*color, 1)
    shader.inputs["Roughness"].default_value = roughness
    return material


def _add_balls(_scene: Scene) -> None:
    for x, color in ((-2.2, (0.8, 0.1, 0.06)), (0, (0.85, 0.55, 0.08)), (2.2, (0.1, 0.3, 0.8))):
        bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=3, location=(x, 0, 1))
        ball = bpy.context.object
        mesh_data(ball).shade_smooth()
        mesh_data(ball).materials.append(_paint(color, 0.3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", choices=("day", "effects"))
    parser.add_argument("scene", nargs="?", type=Path, help="a glTF file")
    parser.add_argument("--engine", choices=("CYCLES", "BLENDER_EEVEE"), default="CYCLES")
    parser.add_argument("--width", type=int, default=420)
    parser.add_argument("--samples", type=int, default=12)
    parser.add_argument("--keep", type=Path, help="a folder for the single pictures, and no sheet")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        make = day if options.picture == "day" else effects
        paths = make(options, (options.keep or Path(scratch)).resolve())
        if not options.keep:
            save_sheet(paths, 3, options.width, f"stylised-{options.picture}")


if __name__ == "__main__":
    main()
