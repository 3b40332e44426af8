"""Frames into an H.264 MP4, with Blender's own FFmpeg."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import bpy

from .edit import edit_scene
from .notes import cause
from .output import OutputFolder, atomically
from .picture import frame_size_px


def write_video(scene: bpy.types.Scene, frames: Sequence[int], folder: OutputFolder) -> None:
    width, height = frame_size_px(scene)
    even_size_px = (width - width % 2, height - height % 2)  # H.264 takes no odd side
    # Blender would expand `#` and `{}` in the user's path, so it encodes somewhere plain.
    with edit_scene(scene, even_size_px) as edit, tempfile.TemporaryDirectory() as scratch:
        strip = edit.sequence_editor.strips.new_image(
            "Frames", str(folder.frame(frames[0])), channel=1, frame_start=1
        )
        for frame in frames[1:]:
            strip.elements.append(folder.frame(frame).name)
        strip.transform.filter = "NEAREST"  # cropping half a pixel must not blur
        edit.frame_start, edit.frame_end = 1, len(frames)
        render = edit.render
        render.image_settings.media_type = "VIDEO"
        render.image_settings.file_format = "FFMPEG"
        render.ffmpeg.format = "MPEG4"
        render.ffmpeg.codec = "H264"
        render.ffmpeg.constant_rate_factor = "HIGH"
        render.filepath = str(Path(scratch, folder.video.name))
        try:
            with bpy.context.temp_override(scene=edit):
                bpy.ops.render.render(animation=True)
        except RuntimeError as error:
            raise OSError(f"Blender could not make {folder.video}: {cause(error)}") from None
        with atomically(folder.video) as partial:
            shutil.copyfile(render.filepath, partial)
