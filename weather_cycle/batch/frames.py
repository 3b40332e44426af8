"""The render loop."""

from collections.abc import Sequence
from pathlib import Path

import bpy
from tqdm import tqdm

from .notes import cause
from .output import OutputFolder, atomically

_PROGRESS = "Rendering {n}/{total} |{bar}| {elapsed} spent, {remaining} left"


def render_frames(scene: bpy.types.Scene, frames: Sequence[int], folder: OutputFolder) -> None:
    for frame in tqdm(frames, bar_format=_PROGRESS, smoothing=0.1):
        scene.frame_set(frame)
        render_still(scene, folder.frame(frame))


def render_still(scene: bpy.types.Scene, path: Path) -> None:
    try:
        with bpy.context.temp_override(scene=scene):  # `scene=` would keep the context's frame
            bpy.ops.render.render()
        result = next(image for image in bpy.data.images if image.type == "RENDER_RESULT")
        with atomically(path) as partial:
            # Unlike render.filepath, this takes `#` and `{}` in a path as plain text.
            result.save_render(str(partial), scene=scene)
    except RuntimeError as error:
        raise OSError(f"Blender could not make {path}: {cause(error)}") from None
