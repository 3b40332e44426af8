"""What `render` and `state` do, step by step."""

import dataclasses
import json
import sys
from contextlib import redirect_stdout
from datetime import datetime
from typing import Any

from ..core.arrays import Array
from ..core.errors import InputError
from ..core.sound.reel import check_length
from ..rig.live import current_state
from ..rig.sound import load_recordings, mixer_of
from .frames import render_frames
from .notes import tell
from .options import Options
from .output import OutputFolder
from .picture import set_up_picture
from .sheet import write_sheet
from .shot import prepare_shot
from .video import write_video


def render(options: Options, *, use_open_file: bool) -> None:
    assert options.out is not None  # the parser requires it
    shot = prepare_shot(options, use_open_file=use_open_file)
    tell(set_up_picture(shot.scene, options))
    recordings = _prepare_sound(shot.scene, len(shot.chosen_frames))
    folder = OutputFolder(options.out, shot.scene.render.file_extension)
    folder.create()
    render_frames(shot.scene, shot.chosen_frames, folder)

    # Frames of the shot that are already there count too: redoing one frame mends the video.
    present = sorted({*shot.chosen_frames, *filter(folder.has_frame, shot.frames)})
    if earlier := len(present) - len(shot.chosen_frames):
        tell([f"The video and the sheet include frames that an earlier run left: {earlier}."])
    sound = None if recordings is None else mixer_of(shot.scene, present, recordings)
    write_video(shot.scene, present, folder, sound)
    write_sheet(shot.scene, present, folder)
    print(folder.frames, folder.video, folder.sheet, sep="\n")


def _prepare_sound(scene: Any, frame_count: int) -> dict[str, Array] | None:
    """The user's recordings, or None for a silent video. Refusals come before any rendering."""
    if not scene.weather_cycle.sound:
        return None
    try:
        check_length(frame_count, scene.render.fps / scene.render.fps_base)
        return load_recordings(scene)
    except InputError as error:
        raise InputError(f"{error} For a silent video, add --set sound=off.") from None


def print_states(options: Options, *, use_open_file: bool) -> None:
    results = sys.stdout
    with redirect_stdout(sys.stderr):  # other add-ons' handlers may print
        shot = prepare_shot(options, use_open_file=use_open_file)
        for frame in shot.chosen_frames:
            shot.scene.frame_set(frame)
            fields = dataclasses.asdict(current_state(shot.scene)) | {"frame": frame}
            print(json.dumps(fields, default=datetime.isoformat), file=results)
