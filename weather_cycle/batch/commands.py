"""What each command that needs Blender does, step by step."""

import dataclasses
import json
import sys
import tempfile
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from datetime import datetime
from pathlib import Path
from typing import Any

import bpy

from ..core.arrays import Array
from ..core.errors import InputError
from ..core.files import sweep_partials
from ..core.sound.reel import check_length
from ..rig.bake import bake
from ..rig.damage import is_whole
from ..rig.live import current_state
from ..rig.sky_export import export_sky
from ..rig.sound import load_recordings, mixer_of
from ..rig.stage import fps_of
from . import bundle, farm
from .device import choose_device
from .domes import write_domes
from .frames import render_frames, render_panoramas
from .job import claim, job_of
from .notes import tell
from .options import Options
from .output import OutputFolder, make_folder
from .picture import override_picture, set_up_picture
from .portable import save_portable
from .sheet import write_sheet
from .shot import Shot, prepare_shot
from .video import own_codec, write_video


def render(options: Options, shot: Shot) -> None:
    scene, codec = shot.scene, options.codec or own_codec(shot.scene)
    tell(set_up_picture(scene, options))
    recordings = None if options.frames_only else _prepare_sound(scene, len(shot.chosen_frames))
    folder = OutputFolder(options.target, scene.render.file_extension)
    source = options.scene or (Path(bpy.data.filepath) if bpy.data.filepath else None)
    with farm.cluster(options) if options.scheduler or options.workers else nullcontext() as client:
        claim(folder, job_of(options, source, shot.frames, folder.frame_suffix), options.restart)
        # Every frame of the shot that is in the folder goes into the video.
        shown = {*shot.chosen_frames, *(() if options.frames_only else shot.frames)}
        done = {frame for frame in shown if is_whole(folder.frame(frame))}
        if done:
            tell([f"Frames that an earlier run finished are kept: {len(done)}."])
        if missing := [frame for frame in shot.chosen_frames if frame not in done]:
            _render_missing(scene, missing, folder, options, client)
    if options.frames_only:
        print(folder.frames)
        return
    sweep_partials(folder.root, {folder.video(codec).name, folder.sheet.name})
    present = sorted({*done, *missing})
    sound = None if recordings is None else mixer_of(scene, present, recordings)
    video = write_video(scene, present, folder, sound, codec, options)
    write_sheet(scene, present, folder)
    print(folder.frames, video, folder.sheet, sep="\n")


def _render_missing(
    scene: Any, frames: Sequence[int], folder: OutputFolder, options: Options, client: Any
) -> None:
    sweep_partials(folder.frames, {folder.frame(frame).name for frame in frames})
    if client:
        with tempfile.TemporaryDirectory() as scratch:
            save_portable(scene, Path(scratch, bundle.SCENE))
            farm.render_on(client, Path(scratch, bundle.SCENE), frames, folder, options)
        return
    tell([choose_device(scene, options.device)])
    if options.panorama:
        render_panoramas(scene, frames, folder, options.stereo)
    else:
        render_frames(scene, frames, folder)


def _prepare_sound(scene: Any, frame_count: int) -> dict[str, Array] | None:
    """The user's recordings, or None for a silent video. Refusals come before any rendering."""
    if not scene.weather_cycle.sound:
        return None
    try:
        check_length(frame_count, fps_of(scene))
        return load_recordings(scene)
    except InputError as error:
        raise InputError(f"{error} For a silent video, add --set sound=off.") from None


def write_bake(options: Options, shot: Shot) -> None:
    override_picture(shot.scene, options)
    tell(bake(shot.scene))
    make_folder(options.target.parent)
    save_portable(shot.scene, options.target)
    print(options.target)


def write_bundle(options: Options, shot: Shot) -> None:
    options = dataclasses.replace(options, codec=options.codec or own_codec(shot.scene))
    tell(set_up_picture(shot.scene, options))
    _prepare_sound(shot.scene, len(shot.frames))
    _make_empty_folder(options.target)
    save_portable(shot.scene, options.target / bundle.SCENE)
    bundle.write_template(options.target, shot.frames, options)
    print(options.target / bundle.TEMPLATE)


def write_sky(options: Options, shot: Shot) -> None:
    make_folder(options.target.parent)
    shot.scene.frame_set(shot.chosen_frames[0])
    export_sky(shot.scene, options.target, options.width_px)
    print(options.target)


def write_dome_folder(options: Options, shot: Shot) -> None:
    override_picture(shot.scene, options)
    _make_empty_folder(options.target)
    tell([choose_device(shot.scene, options.device)])
    count = None if options.only else options.dome_count
    print(*write_domes(shot, options.target, count, options.width_px), sep="\n")


def _make_empty_folder(folder: Path) -> None:
    if folder.is_dir() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty. Choose a new folder as --out.")
    make_folder(folder)


def print_states(options: Options, shot: Shot) -> None:
    results = sys.stdout
    with redirect_stdout(sys.stderr):
        for frame in shot.chosen_frames:
            shot.scene.frame_set(frame)
            fields = dataclasses.asdict(current_state(shot.scene)) | {"frame": frame}
            print(json.dumps(fields, default=datetime.isoformat), file=results)


_COMMANDS = {
    "render": render,
    "state": print_states,
    "bake": write_bake,
    "bundle": write_bundle,
    "sky": write_sky,
    "domes": write_dome_folder,
}


def run_on_shot(options: Options, *, use_open_file: bool) -> None:
    with redirect_stdout(sys.stderr):  # other add-ons' handlers may print
        shot = prepare_shot(options, use_open_file=use_open_file)
    _COMMANDS[options.command](options, shot)
