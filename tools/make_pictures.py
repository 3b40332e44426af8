"""Render the pictures in docs/pictures.

    python -m tools.make_pictures skies    # the gallery of twelve, and how far the engines differ
    python -m tools.make_pictures storm    # a night storm from the porch
    python -m tools.make_pictures road     # the road gets wet and dries, in both engines

`--width 1280 --keep FOLDER` also saves each tile at full size, from both engines.
"""

import argparse
import math
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene
from mathutils import Vector

import weather_cycle
from tools.shooting import save_jpeg
from weather_cycle.batch.demo import build_demo_scene
from weather_cycle.batch.shot import bring_to_life
from weather_cycle.core.controls import defaults
from weather_cycle.core.sky.table import LUMINANCE
from weather_cycle.rig.blender.pictures import read_pixels
from weather_cycle.rig.blender.typed import camera_data, set_engine, set_view_look
from weather_cycle.rig.lifecycle.reconcile import reconcile
from weather_cycle.rig.lifecycle.setup import set_up

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
TILE_WIDTH = 480
MACKEREL = {"high_cloud_manual": True, "cirrus": 0.45, "altocumulus": 0.5}
SHOWER = {"weather_mode": "DETAILED", "cloud_cover": 0.62, "precipitation_mm_h": 1.2}
YOUNG_MOON = {"month": 3, "day": 21, "moon_size": 3}
FAR_STORM = {"weather_mode": "DETAILED", "cloud_cover": 1, "precipitation_mm_h": 1}
TOWERS, STORM_DECK = ({"cloud_type_manual": True, "cloud_type": kind} for kind in (1, 4))

# The camera's azimuth, pitch and lens, then the controls.
SKIES: dict[str, tuple[tuple[float, float, float], dict[str, Any]]] = {
    "noon": ((70, 19, 24), {"hour": 11.6, "weather": 0.3, "seed": 3}),
    "towers": ((120, 17, 26), {"hour": 15, "weather": 0.25, **TOWERS, "seed": 5}),
    "mackerel": ((150, 20, 22), {"hour": 15, "weather": 0, **MACKEREL}),
    "stratocumulus": ((190, 19, 24), {"hour": 14.5, "weather": 0.8, "seed": 2}),
    "overcast": ((0, 19, 24), {"hour": 12, "weather": 1}),
    "storm": ((200, 15, 24), {"hour": 14, **FAR_STORM, **STORM_DECK, "visibility_m": 15_000}),
    "rainbow": ((55, 17, 19), {"hour": 16.2, **SHOWER, "visibility_m": 25_000, "seed": 1}),
    "golden-hour": ((215, 17, 26), {"hour": 17.1, "weather": 0.33, "seed": 3}),
    "sunset": ((262, 16, 26), {"hour": 17.6, "weather": 0.66, "seed": 4}),
    "blue-hour": ((255, 14, 30), {**YOUNG_MOON, "hour": 18.45, "weather": 0.1}),
    "moonlight": ((115, 19, 24), {"hour": 20.6, "weather": 0.35, "moon_size": 2.5, "seed": 3}),
    "milky-way": ((190, 24, 18), {"month": 8, "day": 10, "hour": 22, "weather": 0}),
}  # fmt: skip
NIGHT_STORM = {"hour": 22, "weather": 1.9, "wind": 0.4, "lightning_rate": 0}
STRIKE_AHEAD = Vector((-60, 0, -700))
ROAD: dict[str, dict[str, Any]] = {
    "dry": {"weather": 0.85},
    "first-drops": {"weather": 1.15, "wetness_mode": "MANUAL", "wetness": 0.13},
    "downpour": {"weather": 1.55},
    "drying": {"weather": 0.4, "initial_wetness": 0.22, "initial_puddles": 0.6},
}


def new_scene(width: int, samples: int) -> Scene:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    weather_cycle.register()
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = width, width * 9 // 16
    scene.cycles.samples = scene.eevee.taa_render_samples = samples
    scene.cycles.max_bounces = 4
    set_view_look(scene, "AgX - Medium High Contrast")
    return scene


def shoot(scene: Scene, controls: dict[str, Any], engine: str, path: Path) -> float:
    """Save the picture, and return its mean luminance before the view transform."""
    for name, value in (defaults() | controls).items():
        setattr(scene.weather_cycle, name, value)
    set_engine(scene, engine)
    bpy.ops.render.render()
    output: Any = scene.render.image_settings
    # A 16-bit PNG would be read back as linear light.
    for kind, depth, target in (("PNG", "8", path), ("OPEN_EXR", "32", path.with_suffix(".exr"))):
        output.file_format, output.color_depth = kind, depth
        bpy.data.images["Render Result"].save_render(str(target))
    return float((read_pixels(path.with_suffix(".exr"))[..., :3] @ LUMINANCE).mean())


def save_sheet(paths: list[Path], columns: int, tile_width: int, name: str) -> None:
    tiles = [read_pixels(path, (tile_width, tile_width * 9 // 16)) for path in paths]
    rows = [np.hstack(tiles[first : first + columns]) for first in range(0, len(tiles), columns)]
    save_jpeg(np.vstack(rows[::-1]), PICTURES / f"{name}.jpg")


def skies(folder: Path, width: int, samples: int) -> None:
    scene = new_scene(width, samples)
    bpy.ops.object.camera_add(location=(0, 0, 1.7))
    scene.camera = scene.objects["Camera"]
    set_up(scene)
    for name, ((azimuth, pitch, lens), controls) in SKIES.items():
        scene.camera.rotation_euler = (math.radians(90 + pitch), 0, math.radians(-azimuth))
        camera_data(scene.camera).lens = lens
        cycles = shoot(scene, controls, "CYCLES", folder / f"{name}.png")
        eevee = shoot(scene, controls, "BLENDER_EEVEE", folder / f"{name}-eevee.png")
        print(f"{name}: EEVEE is {math.log2(eevee / cycles):+.2f} stops from Cycles", flush=True)
    save_sheet([folder / f"{name}.png" for name in SKIES], 3, TILE_WIDTH, "skies")


def demo_scene(width: int, samples: int) -> Scene:
    scene = new_scene(width, samples)
    scene.render.use_persistent_data = True
    build_demo_scene(scene)
    set_up(scene)
    bring_to_life(scene)
    return scene


def storm(folder: Path, width: int, samples: int) -> None:
    scene = demo_scene(width, samples)
    scene.camera = scene.objects["Porch Camera"]
    reconcile(scene)
    strike = scene.weather_cycle.strikes.add()
    strike.frame, strike.location = 20, (*(scene.camera.matrix_world @ STRIKE_AHEAD).xy, 0)
    paths = [folder / f"{frame}.png" for frame in (19, 20)]
    for path in paths:
        scene.frame_set(int(path.stem))
        shoot(scene, NIGHT_STORM, "CYCLES", path)
    save_sheet(paths, 2, width, "storm")


def road(folder: Path, width: int, samples: int) -> None:
    scene = demo_scene(width, samples)
    scene.camera = scene.objects["Road Camera"]
    paths = []
    for engine in ("CYCLES", "BLENDER_EEVEE"):
        for name, controls in ROAD.items():
            paths.append(folder / f"{name}-{engine}.png")
            shoot(scene, {"hour": 13} | controls, engine, paths[-1])
    save_sheet(paths, len(ROAD), min(width, 400), "road")


PICTURE_MAKERS = {"skies": skies, "storm": storm, "road": road}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", choices=PICTURE_MAKERS)
    parser.add_argument("--width", type=int, default=640)
    parser.add_argument("--samples", type=int, default=8)
    parser.add_argument("--keep", type=Path, help="a folder for the single pictures")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        PICTURE_MAKERS[options.picture](folder, options.width, options.samples)


if __name__ == "__main__":
    main()
