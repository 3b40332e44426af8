"""Shoot the showreel through the command line, as a user would.

    python -m tools.make_showreel --out out/reel      # eleven shots, joined as showreel.mp4
    python -m tools.make_showreel --out out/town --scene town.gltf --engine eevee
    python -m tools.make_showreel --out out/stills --gallery    # the manual's two pictures

Other options go to `weather-cycle render`, and win over a shot's own. A run resumes the last.
"""

import argparse
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import bpy
from bpy.types import Scene

import weather_cycle
from tools import landscapes
from tools.make_pictures import save_sheet
from weather_cycle.rig.blender.typed import set_view_transform

SCRIPT = Path(__file__).parent.parent / "render_scripts" / "render_timelapse.py"
FRAMES = 48
GALLERY_WIDTH = 640
GALLERY_OPTIONS = "--resolution 640x360 --samples 8 --frames-only"


class Shot(NamedTuple):
    options: str
    still: int  # the frame that stands for it; 0 for none
    demo_camera: str = "Camera"
    frames: int = FRAMES
    stage: Callable[[Scene], None] | None = None  # builds its own scene, in place of the demo


SHOTS = {
    "day": Shot("--preset full-day --facing 262", 31),
    "storm": Shot("--preset storm-to-rainbow --facing 45 --set wind_direction=85", 44),
    "night-rain": Shot("--preset downpour --from 22:00 --set wind=0.22", 10, "Road Camera"),
    "mist": Shot("--preset misty-dawn --from 05:15 --to 06:45 --facing 112", 30),
    "stars": Shot(
        "--preset fair-weather --date 2026-10-02 --from 19:15 --to 23:00 --facing 62"
        " --set weather=0.04 --set moon_size=2",
        38,
    ),
    "snow": Shot("--preset first-snow --facing 130", 48),
    "valley-fog": Shot("", 24, frames=landscapes.FRAMES, stage=landscapes.valley_sunrise),
    "climb": Shot("", 68, frames=landscapes.FRAMES, stage=landscapes.climb),
    "storm-cell": Shot("", 36, frames=landscapes.FRAMES, stage=landscapes.storm_crossing),
    "sun-break": Shot("", 48, frames=landscapes.FRAMES, stage=landscapes.sun_break),
    "rain-loop": Shot("--preset downpour --set loop_frames=240", 0, "Road Camera", frames=240),
}


def staged(stage: Callable[[Scene], None], path: Path) -> Path:
    """Built once, so that a run can be resumed."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        weather_cycle.register()
        stage(bpy.context.scene)
        bpy.ops.wm.save_as_mainfile(filepath=str(path))
    return path


def shoot(name: str, given: argparse.Namespace, options: list[str]) -> None:
    command = [sys.executable, "-m", "weather_cycle.batch", "render"]
    if given.blender:
        command = [given.blender, "-b", "-P", str(SCRIPT), "--"]
    shot = SHOTS[name]
    scene = staged(shot.stage, given.out / f"{name}.blend") if shot.stage else given.scene
    command += [str(scene.resolve())] if scene else ["--camera", shot.demo_camera]
    command += [
        "--out",
        str(given.out / name),
        "--frames",
        str(shot.frames),
        *shlex.split(shot.options),
    ]
    if given.gallery:
        command += ["--only", str(shot.still), *shlex.split(GALLERY_OPTIONS)]
    print(f"Shooting {name}.", file=sys.stderr)
    if status := subprocess.call([*command, *options]):
        sys.exit(status)


def join(videos: list[Path], target: Path) -> None:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    strips, render, start = scene.sequence_editor_create().strips, scene.render, 1
    for video in videos:
        clip = strips.new_movie(video.parent.name, str(video), channel=1, frame_start=start)
        strips.new_sound(video.parent.name, str(video), channel=2, frame_start=start)
        start += bpy.data.movieclips.load(str(video)).frame_duration
    picture = clip.elements[0]
    render.resolution_x, render.resolution_y = picture.orig_width, picture.orig_height
    render.fps, scene.frame_end = round(clip.fps), start - 1
    set_view_transform(scene, "Standard")
    render.image_settings.media_type = "VIDEO"
    render.ffmpeg.format, render.ffmpeg.codec, render.ffmpeg.audio_codec = "MPEG4", "H264", "AAC"
    render.ffmpeg.constant_rate_factor, render.filepath = "HIGH", str(target)
    bpy.ops.render.render(animation=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--out", type=lambda text: Path(text).resolve(), required=True)
    parser.add_argument("--scene", type=Path, help="in place of the demo scene")
    parser.add_argument("--shots", nargs="+", choices=SHOTS, default=list(SHOTS))
    parser.add_argument("--blender", help="a Blender to shoot with, in place of the bpy wheel")
    parser.add_argument("--gallery", action="store_true", help="write stills to docs/pictures")
    given, options = parser.parse_known_args()
    pictured = [name for name in given.shots if SHOTS[name].still]
    for name in pictured if given.gallery else given.shots:
        shoot(name, given, options)
    if given.gallery:
        for sheet, is_staged in (("showreel", False), ("placed", True)):
            names = [name for name in pictured if bool(SHOTS[name].stage) == is_staged]
            if stills := [given.out / n / f"frames/{SHOTS[n].still:04d}.png" for n in names]:
                save_sheet(stills, 2, GALLERY_WIDTH, sheet)
    elif videos := [path for name in given.shots for path in (given.out / name).glob("*.mp4")]:
        join(videos, given.out / "showreel.mp4")


if __name__ == "__main__":
    main()
