"""A scene's LUTs, packed into the file as images."""

from collections.abc import Collection
from pathlib import Path

import bpy
from bpy.types import Scene

from ...core.camera.controls import LUT_FILES
from ...core.camera.lut import read_lut
from ...nodes.blender.images import replace_table, stored_image
from ...nodes.camera.luts import Looks, as_pixels
from ..scene.stage import lut_key, lut_names, view_of

IMAGE_PREFIX = "LUT "


def pack_luts(scene: Scene, again: Collection[str] = ()) -> None:
    """Read the files that are not packed yet, and those of the controls in `again`.

    If any is refused, none is packed.
    """
    names = {control: getattr(scene.weather_cycle, control) for control in LUT_FILES}
    cubes = {
        name: read_lut(Path(bpy.path.abspath(name, library=scene.library)).absolute())
        for control, name in names.items()
        if name and (control in again or not stored_image(IMAGE_PREFIX + name))
    }
    for name, cube in cubes.items():
        replace_table(IMAGE_PREFIX + name, as_pixels(cube))


def looks_of(scene: Scene) -> Looks | None:
    images = tuple(stored_image(IMAGE_PREFIX + name) for name in lut_names(scene))
    return Looks(lut_key(scene), view_of(scene), images) if any(images) else None
