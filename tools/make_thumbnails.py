"""Render each bundled preset's thumbnail: python -m tools.make_thumbnails [NAME ...]

A story's is three moments of it, side by side.
"""

import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Scene

from tools.make_pictures import STRIKE_AHEAD, demo_scene
from tools.shooting import save_jpeg
from weather_cycle.core.arrays import Array
from weather_cycle.core.controls import defaults
from weather_cycle.core.presets.reader import Preset, bundled_presets, load_preset, thumbnail_path
from weather_cycle.rig.blender.pictures import read_pixels
from weather_cycle.rig.blender.typed import camera_data, set_engine
from weather_cycle.rig.presets.apply import apply_preset, hold_controls

SIDE_PX = 256
STORY_FRAMES = (15, 46, 92)  # of 100
OWN_FRAMES = {"storm-to-rainbow": (15, 46, 78)}  # later, white clouds stand behind the bow
OWN_HOUR = 14.5
# The demo's camera faces the sunset. These looks need it to face something else.
NORTH = {
    "misty-dawn": 140,
    "moonlit": 80,
    "winter-night": 105,
    "storm-to-rainbow": 225,
    "first-snow": 120,
    "aurora": -95,
}


def shoot(scene: Scene, frame: int, strip: tuple[float, float]) -> Array:
    scene.frame_set(frame)
    scene.render.border_min_x, scene.render.border_max_x = strip
    bpy.ops.render.render()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "thumbnail.png")
        bpy.data.images["Render Result"].save_render(str(path))
        return read_pixels(path)


def thumbnail(scene: Scene, preset: Preset) -> Array:
    hold_controls(scene, defaults() | {"hour": OWN_HOUR, "lightning_rate": 0})
    scene.weather_cycle.north = NORTH.get(preset.name, 0)
    apply_preset(scene, preset)
    scene.weather_cycle.strikes.clear()
    if preset.name == "thunderstorm":
        strike = scene.weather_cycle.strikes.add()
        strike.frame, strike.location = 2, (*(scene.camera.matrix_world @ STRIKE_AHEAD).xy, 0)
    frames = OWN_FRAMES.get(preset.name, STORY_FRAMES) if preset.is_story else (2,)
    edges = np.linspace(0, 1, len(frames) + 1).tolist()
    return np.hstack([shoot(scene, f, (edges[n], edges[n + 1])) for n, f in enumerate(frames)])


def main() -> None:
    scene = demo_scene(SIDE_PX, samples=16)
    set_engine(scene, "CYCLES")
    scene.frame_end, scene.render.resolution_y = 100, SIDE_PX
    scene.render.use_border = scene.render.use_crop_to_border = True
    camera_data(scene.camera).lens *= 1.25
    for preset in [load_preset(name) for name in sys.argv[1:]] or bundled_presets():
        save_jpeg(thumbnail(scene, preset), thumbnail_path(preset.name))


if __name__ == "__main__":
    main()
