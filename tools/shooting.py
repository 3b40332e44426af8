"""What the scripts that render the manual's pictures share."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import bpy
from bpy.types import Scene
from mathutils import Vector

from weather_cycle.core.arrays import Array
from weather_cycle.nodes.blender.images import set_pixels
from weather_cycle.rig.blender.pictures import read_pixels, render_result
from weather_cycle.rig.blender.typed import camera_data


def look_at(scene: Scene, eye: Sequence[float], subject: Sequence[float], lens_mm: float) -> None:
    camera = scene.camera
    camera.location, camera_data(camera).lens = eye, lens_mm
    camera.rotation_euler = (Vector(subject) - Vector(eye)).to_track_quat("-Z", "Y").to_euler()


def rendered(scene: Scene, controls: Mapping[str, object], frame: int = 1) -> Array:
    """In display colours, bottom row first."""
    for name, value in controls.items():
        setattr(scene.weather_cycle, name, value)
    scene.frame_set(frame)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "shot.png")
        render_result(scene).save_render(str(path), scene=scene)
        return read_pixels(path)


def save_jpeg(pixels: Array, path: Path) -> None:
    image = bpy.data.images.new(path.stem, pixels.shape[1], pixels.shape[0])
    set_pixels(image, pixels)
    image.file_format = "JPEG"
    image.save(filepath=str(path), quality=85)
