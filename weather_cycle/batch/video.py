"""Frames into an H.264 or ProRes video, with Blender's own FFmpeg."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import bpy
from bpy.types import Scene

from ..core.output.prores import tag_frames
from ..core.output.spherical_video import mark_spherical
from ..core.sound.grid import RATE_HZ
from ..core.sound.mixer import Mixer
from ..rig.sound.own_strips import write_own_sound
from .edit import edit_scene
from .notes import cause
from .options import Options
from .output import OutputFolder
from .picture import frame_size_px
from .receipts import with_receipt

_LEAST_PX = 16  # Blender makes no smaller video
_AAC_KBIT_S = 256  # rain is the hardest thing to compress


def own_codec(scene: Scene) -> str:
    render = scene.render
    is_video = render.image_settings.media_type == "VIDEO"
    return "prores" if is_video and render.ffmpeg.codec == "PRORES" else "h264"


def write_video(
    scene: Scene,
    frames: Sequence[int],
    folder: OutputFolder,
    sound: Mixer | None,
    codec: str,
    options: Options,
) -> Path:
    video = folder.video(codec)
    width, height = frame_size_px(scene)
    even_size_px = (max(width - width % 2, _LEAST_PX), max(height - height % 2, _LEAST_PX))
    # Blender would expand `#` and `{}` in the user's path, so it encodes somewhere plain.
    with tempfile.TemporaryDirectory() as scratch, edit_scene(scene, even_size_px) as edit:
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
        if codec == "prores":
            render.ffmpeg.format, render.ffmpeg.codec = "QUICKTIME", "PRORES"
            render.ffmpeg.ffmpeg_prores_profile, render.image_settings.color_depth = "422_HQ", "10"
        else:
            render.ffmpeg.format, render.ffmpeg.codec = "MPEG4", "H264"
            render.ffmpeg.constant_rate_factor = "HIGH"
        if edit.view_settings.is_hdr:
            render.image_settings.color_depth = "10"
        if sound:
            sound.write_wav(Path(scratch, "weather.wav"))
        write_own_sound(scene, frames, Path(scratch, "own.wav"))
        for channel, path in enumerate(sorted(Path(scratch).glob("*.wav")), start=2):
            _add_sound(edit, path, channel)
        render.filepath = str(Path(scratch, video.name))
        try:
            with bpy.context.temp_override(scene=edit):
                bpy.ops.render.render(animation=True)
        except RuntimeError as error:
            raise OSError(f"Blender could not make {video}: {cause(error)}") from None
        if codec == "prores":
            tag_frames(Path(render.filepath))
        if options.panorama:
            mark_spherical(Path(render.filepath), options.stereo)
        with with_receipt(video) as partial:
            shutil.copyfile(render.filepath, partial)
    return video


def _add_sound(edit: Scene, path: Path, channel: int) -> None:
    edit.sequence_editor.strips.new_sound("Sound", str(path), channel=channel, frame_start=1)
    ffmpeg = edit.render.ffmpeg
    ffmpeg.audio_codec = "PCM" if ffmpeg.codec == "PRORES" else "AAC"
    ffmpeg.audio_bitrate = _AAC_KBIT_S
    ffmpeg.audio_channels, ffmpeg.audio_mixrate = "STEREO", RATE_HZ
