"""The user's own sound strips and speakers, as one track."""

import wave
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import bpy
from bpy.types import Scene

from ...core.sound.grid import RATE_HZ
from ..blender.scratch import STEPPING, hushed
from ..blender.settings import borrowed
from ..scene.stage import fps_of
from .track import sound_strips


def write_own_sound(scene: Scene, frames: Sequence[int], path: Path) -> None:
    """For these frames, shown one after another. A scene with no such sound writes nothing."""
    ours, editor = sound_strips(scene), scene.sequence_editor
    strips = [each for each in editor.strips_all if each.type == "SOUND"] if editor else []
    has_speakers = any(each.type == "SPEAKER" for each in scene.objects)
    if not (has_speakers or any(each not in ours and not each.mute for each in strips)):
        return
    with ExitStack() as undo, hushed(STEPPING), bpy.context.temp_override(scene=scene):
        for strip in ours:
            undo.enter_context(borrowed(strip, mute=True))
        undo.enter_context(borrowed(scene.render.ffmpeg, audio_mixrate=RATE_HZ))
        bpy.ops.sound.mixdown(filepath=str(path), container="WAV", codec="PCM", format="S16")
    with wave.open(str(path)) as whole:
        settings, per_frame = whole.getparams(), whole.getframerate() / fps_of(scene)
        pieces = []
        for frame in frames:
            start, stop = (round((frame + n - scene.frame_start) * per_frame) for n in (0, 1))
            whole.setpos(min(start, settings.nframes))
            pieces.append(whole.readframes(stop - start))
    with wave.open(str(path), "wb") as shown:
        shown.setparams(settings)
        shown.writeframes(b"".join(pieces))
