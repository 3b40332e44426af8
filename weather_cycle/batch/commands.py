"""What each command that needs Blender does, step by step."""

import dataclasses
import json
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from datetime import datetime
from functools import partial
from pathlib import Path

import bpy
from bpy.types import Scene

from ..core.arrays import Array
from ..core.errors import InputError
from ..core.files import sweep_partials
from ..core.sound.reel import check_length
from ..rig.blender.integrity import is_whole
from ..rig.lifecycle.events import updates_suspended
from ..rig.lifecycle.status import is_baked
from ..rig.output.sky_export import export_sky
from ..rig.scene.stage import fps_of
from ..rig.sound.track import load_recordings, mixer_of
from ..rig.timeline.bake import bake, bake_is_stale
from ..rig.timeline.live import current_state
from . import bundle, farm
from .compare import look_alike
from .device import choose_device
from .domes import write_domes
from .frames import Guard, render_frames, render_panoramas
from .job import check_still_ours, claim, job_of, take_over
from .notes import tell
from .options import Options
from .output import OutputFolder, make_folder
from .picture import override_picture, set_up_picture
from .portable import save_portable
from .receipts import with_receipt
from .shadows import write_shadow_study
from .sheet import write_sheet
from .shot import Shot, prepare_shot
from .stills import write_stills
from .video import own_codec, write_video


def render(options: Options, shot: Shot) -> None:
    scene, codec = shot.scene, options.codec or own_codec(shot.scene)
    tell(set_up_picture(scene, options))
    recordings = None if options.frames_only else _prepare_sound(scene, len(shot.chosen_frames))
    folder = OutputFolder(options.target, scene.render.file_extension)
    source = options.scene or (Path(bpy.data.filepath) if bpy.data.filepath else None)
    with farm.cluster(options) if options.scheduler or options.workers else nullcontext() as client:
        job = job_of(options, source, shot.frames, folder.frame_suffix)
        results = [] if options.frames_only else [folder.video(codec), folder.sheet]
        is_inherited = claim(folder, job, options.restart, results)
        # Every frame of the shot that is in the folder goes into the video.
        shown = {*shot.chosen_frames, *(() if options.frames_only else shot.frames)}
        done = {frame for frame in shown if is_whole(folder.frame(frame))}
        if done:
            tell([f"Frames that an earlier run finished are kept: {len(done)}."], is_routine=True)
        if missing := [frame for frame in shot.chosen_frames if frame not in done]:
            if is_inherited:
                _check_alike(scene, shot.frames, folder, options)
                take_over(folder, job)
            guard = partial(check_still_ours, folder, job)
            _render_missing(scene, missing, folder, guard, options, client)
    if options.frames_only:
        print(folder.frames)
        return
    sweep_partials(folder.root, {folder.video(codec).name, folder.sheet.name})
    present = sorted({*done, *missing})
    sound = None if recordings is None else mixer_of(scene, present, recordings)
    video = write_video(scene, present, folder, sound, codec, options)
    write_sheet(scene, present, folder)
    print(folder.frames, video, folder.sheet, sep="\n")


def _check_alike(scene: Scene, frames: range, folder: OutputFolder, options: Options) -> None:
    """Frames that another release made are resumed only if this one makes the same picture."""
    done = [frame for frame in frames if is_whole(folder.frame(frame))]
    if not done:
        return
    frame = done[len(done) // 2]
    tell([f"Another release began this job, so frame {frame} is rendered again to compare."])
    with tempfile.TemporaryDirectory() as scratch:
        trial = OutputFolder(Path(scratch), folder.frame_suffix)
        trial.create()
        _render_missing(scene, [frame], trial, lambda: None, options, None)
        if not look_alike(folder.frame(frame), trial.frame(frame), scene):
            raise InputError(
                f"{folder.root} holds frames of another release of Weather Cycle, which look "
                "different. Choose another --out, or add --restart to replace them."
            )


def _render_missing(
    scene: Scene,
    frames: Sequence[int],
    folder: OutputFolder,
    guard: Guard,
    options: Options,
    client: farm.DaskClient | None,
) -> None:
    sweep_partials(folder.frames, {folder.frame(frame).name for frame in frames})
    if client:
        with tempfile.TemporaryDirectory() as scratch:
            save_portable(scene, Path(scratch, bundle.SCENE))
            farm.render_on(client, Path(scratch, bundle.SCENE), frames, folder, guard, options)
        return
    tell([choose_device(scene, options.device)], is_routine=True)
    if options.panorama:
        render_panoramas(scene, frames, folder, guard, options.stereo)
    else:
        render_frames(scene, frames, folder, guard)


def _prepare_sound(scene: Scene, frame_count: int) -> dict[str, Array] | None:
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
    if bake_is_stale(shot.scene) or not is_baked(shot.scene):
        tell(bake(shot.scene))
    make_folder(options.target.parent)
    with with_receipt(options.target) as unfinished:
        save_portable(shot.scene, unfinished, named=options.target)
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
    with tempfile.TemporaryDirectory() as scratch, with_receipt(options.target) as unfinished:
        export_sky(shot.scene, sky := Path(scratch, options.target.name), options.width_px)
        shutil.copyfile(sky, unfinished)
    print(options.target)


def write_dome_folder(options: Options, shot: Shot) -> None:
    override_picture(shot.scene, options)
    _make_empty_folder(options.target)
    tell([choose_device(shot.scene, options.device)], is_routine=True)
    count = None if options.only else options.dome_count
    print(*write_domes(shot, options.target, count, options.width_px), sep="\n")


def write_shadows(options: Options, shot: Shot) -> None:
    tell(set_up_picture(shot.scene, dataclasses.replace(options, image_format="png")))
    _make_empty_folder(options.target)
    tell([choose_device(shot.scene, options.device)], is_routine=True)
    print(*write_shadow_study(shot.scene, options), sep="\n")


def write_every_camera(options: Options, shot: Shot) -> None:
    tell(set_up_picture(shot.scene, options))
    _make_empty_folder(options.target)
    tell([choose_device(shot.scene, options.device)], is_routine=True)
    print(*write_stills(shot.scene, shot.chosen_frames[0], options), sep="\n")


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
    "stills": write_every_camera,
    "state": print_states,
    "bake": write_bake,
    "bundle": write_bundle,
    "sky": write_sky,
    "domes": write_dome_folder,
    "shadows": write_shadows,
}


def run_on_shot(options: Options, *, use_open_file: bool) -> None:
    with updates_suspended:
        with redirect_stdout(sys.stderr):  # other add-ons' handlers may print
            shot = prepare_shot(options, use_open_file=use_open_file)
        _COMMANDS[options.command](options, shot)
