"""The scene's sound track: what the mixer needs from the scene, and its strip in the sequencer."""

import tempfile
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast

import aud
import bpy
import numpy as np
from bpy.types import Scene, Sound, SoundStrip

from ...core.arrays import Array
from ...core.controls import CONTROLS
from ...core.errors import InputError
from ...core.scene.stage import to_compass
from ...core.sound.controls import LAYERS
from ...core.sound.grid import RATE_HZ
from ...core.sound.listener import Listener
from ...core.sound.mixer import Mixer, frames_to_follow
from ...core.sound.recordings import LONGEST_USED_S, checked
from ...core.sound.reel import Reel
from ...core.timeline.tracks import Track
from ...core.version import OWNER_TAG
from ..blender.frames import pace_of
from ..blender.motion import camera_track
from ..blender.sources import Sources
from ..lifecycle.feature import Feature, Update
from ..precipitation.shelter import shelter_at, shelter_digest
from ..scene.stage import fps_of, meters_per_unit
from ..timeline.bake_sources import bake_sources
from ..timeline.cache import timeline_of
from ..timeline.control_tracks import control_tracks

_NAME = "Weather Sound"
_MADE_EDITOR = "weather_cycle_made_sequencer"
_SOURCES, _START = "weather_cycle_sources", "weather_cycle_start"  # on our sound
# Each of a strip's edges, with how far it is trimmed.
_EDGES = {"left_handle": "left_handle_offset", "right_handle": "right_handle_offset"}
_RESAMPLING_QUALITY = 1  # of 0 to 3; 0 dulls the top octave


def load_recordings(scene: Scene) -> dict[str, Array]:
    """By layer, for the layers that name a file."""
    names = {layer: getattr(scene.weather_cycle, f"sound_{layer}_file") for layer in LAYERS}
    return {
        layer: _decode(Path(bpy.path.abspath(name, library=scene.library)).absolute())
        for layer, name in names.items()
        if name
    }


def mixer_of(scene: Scene, frames: Sequence[int], recordings: Mapping[str, Array]) -> Mixer:
    """For these rising frames, shown one after another."""
    controls = scene.weather_cycle
    reel = Reel(frames, fps_of(scene), controls.start_frame, pace_of(scene))
    timeline = timeline_of(scene, controls)
    cuts = [marker.frame for marker in scene.timeline_markers if marker.camera]
    followed = frames_to_follow(timeline, reel, cuts)
    listener, gains = _listener(scene, followed), _gains(scene, followed)
    return Mixer(timeline, reel, listener, gains, recordings, controls.seed)


def add_sound(scene: Scene) -> None:
    """Put the frame range's track in the sequencer, packed. Its strips keep their edits."""
    if not scene.weather_cycle.format_version:
        raise InputError("The scene has no weather to hear. Run Set Up Weather first.")
    strips = sound_strips(scene)
    channel = 0 if strips else _free_channel(scene)
    mixer = mixer_of(scene, range(scene.frame_start, scene.frame_end + 1), load_recordings(scene))
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "weather-sound.wav")
        mixer.write_wav(path)
        if strips:
            sound = bpy.data.sounds.load(str(path))
            _play_instead(scene, sound)
        else:
            sound = _new_strip(scene, path, channel).sound
        sound.pack()
    sound.filepath = f"//{path.name}"  # where Unpack would write it
    sound.name, sound[OWNER_TAG] = _NAME, "sound"
    sound[_SOURCES], sound[_START] = _sources(scene), scene.frame_start


def _new_strip(scene: Scene, path: Path, channel: int) -> SoundStrip:
    if scene.sequence_editor is None:
        scene.sequence_editor_create()
        scene[_MADE_EDITOR] = True
    strips = scene.sequence_editor.strips
    strip = cast(SoundStrip, strips.new_sound(_NAME, str(path), channel, scene.frame_start))
    strip.show_waveform = True
    return strip


def _play_instead(scene: Scene, sound: Sound) -> None:
    """Cuts stay on their frames. An end that was not trimmed follows the frame range."""
    for strip in sound_strips(scene):
        old, channel = strip.sound, strip.channel
        cuts = {edge: getattr(strip, edge) for edge, cut in _EDGES.items() if getattr(strip, cut)}
        shift = scene.frame_start - old.get(_START, scene.frame_start)
        sound.use_mono, sound.use_memory_cache = old.use_mono, old.use_memory_cache
        strip.sound = sound
        strip.content_trim_end = strip.content_trim_end  # which makes Blender read the new length
        if shift:
            strip.content_start += shift
        for edge, frame in cuts.items():
            if getattr(strip, edge) != frame:
                setattr(strip, edge, frame)
        if strip.channel != channel:
            strip.channel = channel
    _delete_unused_sounds()


def _sources(scene: Scene) -> str:
    heard = (scene.frame_start, scene.frame_end, bake_sources(scene), shelter_digest(scene))
    return Sources(scene).add(*heard).digest()


def _fit(update: Update) -> None:
    sounds = {strip.sound for strip in sound_strips(update.scene)}
    if any(sound.get(_SOURCES) != _sources(update.scene) for sound in sounds):
        try:
            add_sound(update.scene)
        except InputError as error:
            update.notes.append(f"The sound track is out of date. {error}")


def remove_sound(scene: Scene) -> None:
    """Take our strip out of the sequencer, and the sequencer too if it was only there for that."""
    _remove_strips(scene)
    editor = scene.sequence_editor
    if scene.pop(_MADE_EDITOR, False) and editor and not editor.strips:
        scene.sequence_editor_clear()


def sound_strips(scene: Scene) -> list[SoundStrip]:
    """Ours, even if the user has since cut, renamed or grouped them."""
    strips = scene.sequence_editor.strips_all if scene.sequence_editor else ()
    return [
        each for each in strips if isinstance(each, SoundStrip) and OWNER_TAG in (each.sound or ())
    ]


def _remove_strips(scene: Scene) -> None:
    for strip in sound_strips(scene):
        (strip.parent_meta() or scene.sequence_editor).strips.remove(strip)
    _delete_unused_sounds()


def _delete_unused_sounds() -> None:
    sounds = bpy.data.sounds
    bpy.data.batch_remove([each for each in sounds if OWNER_TAG in each and not each.users])


def _free_channel(scene: Scene) -> int:
    if (editor := scene.sequence_editor) is None:
        return 1
    taken = {strip.channel for strip in editor.strips}
    for number in range(1, len(editor.channels)):
        if number not in taken and not editor.channels[number].mute:
            return number
    raise InputError("Every channel of the sequencer is taken or muted. Clear one for the sound.")


def _decode(path: Path) -> Array:
    if not path.is_file():
        raise InputError(f"There is no recording {path}.")
    sound: Any = aud.Sound.file(str(path))
    try:
        _ = sound.specs  # on a file that it cannot open, `data` may abort the process
        stereo = sound.limit(0, LONGEST_USED_S).rechannel(2)
        samples = stereo.resample(RATE_HZ, _RESAMPLING_QUALITY).data()
    except aud.error:  # type: ignore[misc]
        raise InputError(f"Blender cannot read the recording {path} as sound.") from None
    return checked(np.ascontiguousarray(samples.T), str(path))


def _listener(scene: Scene, frames: Array) -> Listener:
    controls, matrices = scene.weather_cycle, camera_track(scene, frames.tolist())
    compass = np.array([to_compass(axis, controls.north) for axis in np.eye(3)])
    places, right = matrices[:, :3, 3], matrices[:, :3, 0]
    right = right / np.maximum(np.linalg.norm(right, axis=1, keepdims=True), 1e-12)
    from_site_m = (places - np.array(controls.site)) * meters_per_unit(scene)
    return Listener(frames, from_site_m @ compass, right @ compass, shelter_at(scene, places))


def _gains(scene: Scene, frames: Array) -> dict[str, Track]:
    names = {layer: f"sound_{layer}_gain" for layer in LAYERS}
    tracks = control_tracks(scene, ["sound_gain", *names.values()], frames)

    def gain(name: str, at: Array) -> Array:
        parts = [np.clip(tracks[each](at), *CONTROLS[each].limits) for each in ("sound_gain", name)]
        return np.asarray(parts[0] * parts[1])

    return {layer: partial(gain, name) for layer, name in names.items()}


FEATURE = Feature(fit=_fit, remove=remove_sound)
