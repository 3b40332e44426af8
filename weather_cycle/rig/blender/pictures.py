"""Renders as arrays of linear RGBA, bottom row first, and arrays as files."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image, Scene

from ...core.arrays import Array
from ...nodes.blender.images import pixels_of, set_pixels
from .integrity import whole_picture
from .scratch import scratch_scene

HDR_FORMATS = {".exr": "OPEN_EXR", ".hdr": "HDR"}


def render_result(scene: Scene, write_still: bool = False) -> Image:
    with bpy.context.temp_override(scene=scene):  # `scene=` would keep the context's frame
        bpy.ops.render.render(write_still=write_still)
    return next(image for image in bpy.data.images if image.type == "RENDER_RESULT")


def render_pixels(scene: Scene) -> Array:
    """Blender gives them only through files. In stereo the left eye lies above the right."""
    with tempfile.TemporaryDirectory() as scratch, _saving_floats(scene, "OPEN_EXR"):
        own_path, scene.render.filepath = scene.render.filepath, str(Path(scratch, "view.exr"))
        try:
            render_result(scene, write_still=True)  # save_render cannot save two eyes
        finally:
            scene.render.filepath = own_path
        return np.vstack([*map(read_pixels, sorted(Path(scratch).iterdir(), reverse=True))])


def read_pixels(path: Path, size_px: tuple[int, int] | None = None) -> Array:
    image = bpy.data.images.load(str(path))
    if size_px:
        image.scale(*size_px)
    pixels = pixels_of(image)
    bpy.data.images.remove(image)
    return pixels


def save_pixels(pixels: Array, path: Path, scene: Scene) -> None:
    """In the scene's file format, and through its view if that is not linear."""
    height, width, _ = pixels.shape
    image = bpy.data.images.new("Picture", width, height, alpha=True, float_buffer=True)
    try:
        set_pixels(image, pixels.astype(np.float32))
        image.save_render(str(path), scene=scene)
    finally:
        bpy.data.images.remove(image)


def save_hdr(pixels: Array, path: Path) -> None:
    try:
        with (
            scratch_scene("Weather Cycle Output") as scene,
            _saving_floats(scene, HDR_FORMATS[path.suffix.lower()]),
            whole_picture(path) as partial,
        ):
            save_pixels(pixels, partial, scene)
    except RuntimeError as error:
        raise OSError(f"Blender could not make {path}: {str(error).strip()}") from None


@contextmanager
def _saving_floats(scene: Scene, file_format: str) -> Iterator[None]:
    """At full precision: the sun would overflow a half float."""
    output = scene.render.image_settings
    wanted = {"media_type": "IMAGE", "file_format": file_format, "color_depth": "32"}
    wanted |= {"color_mode": "RGB" + "A" * (file_format != "HDR"), "exr_codec": "ZIP"}
    wanted |= {"color_management": "FOLLOW_SCENE", "views_format": "INDIVIDUAL"}
    before = {name: getattr(output, name) for name in wanted}
    try:
        for name, value in wanted.items():
            setattr(output, name, value)
        yield
    finally:
        for name, value in before.items():  # in this order, since each limits the next
            if value:
                setattr(output, name, value)
