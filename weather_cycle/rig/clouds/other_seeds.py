"""Small pictures of this frame with other seeds. The scene and its last render are left alone."""

import tempfile
from pathlib import Path

from bpy.types import Scene

from ...core.arrays import Array
from ...core.controls import CONTROLS
from ...core.errors import InputError
from ..blender.pictures import read_pixels, render_result
from ..blender.scratch import RENDERING, linked_copy
from ..lifecycle.reconcile import at_work
from ..lifecycle.status import is_live
from ..timeline.live import write_channels

SIDE = 3  # of the sheet, in pictures

_LONG_SIDE_PX, _SAMPLES = 304, 4


def seeds_from(first: int) -> list[int]:
    return [(first + step) % (int(CONTROLS["seed"].limits[1]) + 1) for step in range(SIDE * SIDE)]


def check_previewable(scene: Scene) -> None:
    if not is_live(scene):
        raise InputError("Other skies need weather that is set up, and not baked.")
    if not scene.camera:
        raise InputError("The scene has no active camera to show them through.")


def preview(scene: Scene, seed: int) -> Array:
    """In display colours, bottom row first."""
    with at_work, linked_copy(scene, RENDERING) as copy, tempfile.TemporaryDirectory() as folder:
        render, output = copy.render, copy.render.image_settings
        scale = _LONG_SIDE_PX / max(sides := (render.resolution_x, render.resolution_y))
        render.resolution_x, render.resolution_y = (round(side * scale) for side in sides)
        render.resolution_percentage = 100
        render.use_compositing = render.use_sequencer = render.use_border = False
        render.use_motion_blur = render.use_multiview = render.use_persistent_data = False
        copy.cycles.samples = copy.eevee.taa_render_samples = _SAMPLES
        for layer in copy.view_layers:
            layer.samples = 0
        output.media_type, output.file_format, output.color_depth = "IMAGE", "PNG", "8"
        copy.weather_cycle.seed = seed
        write_channels(copy)
        render_result(copy).save_render(str(path := Path(folder, "seed.png")), scene=copy)
        return read_pixels(path)
