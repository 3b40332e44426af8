"""Drawing the sheet of Show Me Others."""

import gpu
import numpy as np
from bpy.types import Context
from gpu_extras.presets import draw_texture_2d

from ...core.arrays import Array
from ...ops.other_seeds import open_sheets
from ..blender.drawing import GOLD, PALE, band, label, line

_SHADE = (0.02, 0.02, 0.02, 0.85)


def draw_seed_sheet(context: Context) -> None:
    for sheet in (each for each in open_sheets if each.region == context.region):
        band(np.array([0, sheet.region.width]), 0, sheet.region.height, [_SHADE] * 2)
        for number, (box, seed) in enumerate(zip(sheet.boxes(), sheet.seeds, strict=True)):
            if number < len(sheet.pictures):
                _draw_picture(sheet.pictures[number], box)
            outline = box[[[0, 1], [2, 1], [2, 3], [0, 3], [0, 1]]]
            line(outline, *((GOLD, 3.0) if number == sheet.pointed else (PALE, 1.0)))
            remark = ", yours" * (seed == context.scene.weather_cycle.seed)
            label(box[:2], f"Seed {seed}{remark}" + ", rendering" * (number == len(sheet.pictures)))


def _draw_picture(pixels: Array, box: Array) -> None:
    data = gpu.types.Buffer("FLOAT", pixels.size, pixels.ravel())  # type: ignore[arg-type]
    texture = gpu.types.GPUTexture(pixels.shape[1::-1], format="RGBA16F", data=data)
    draw_texture_2d(texture, box[:2].tolist(), *(box[2:] - box[:2]).tolist())
