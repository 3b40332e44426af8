"""The `domes` command: a day as a few skies and reflection captures, for game engines."""

import json
from pathlib import Path

import numpy as np
from bpy.types import Scene

from ..core.arrays import Array
from ..core.files import atomically
from ..core.output.domes import dome_weights, telling_moments
from ..core.sky.lamps import Lamp
from ..core.uniforms import Uniforms
from ..rig.blender.frames import pace_of
from ..rig.blender.motion import each_frame
from ..rig.blender.pictures import save_hdr
from ..rig.output.domes import switch_to_domes
from ..rig.output.panorama import all_round
from ..rig.output.sky_export import export_sky, uniforms_now
from ..rig.scene.stage import fps_of
from .frames import with_progress_bar
from .notes import tell
from .portable import save_portable
from .shot import Shot

FORMAT = 1
_CAPTURE_SHARE = 4  # a reflection is this many times narrower than a sky


def write_domes(shot: Shot, folder: Path, count: int | None, width_px: int) -> list[Path]:
    """With no count, the shot's chosen frames are the moments."""
    scene = shot.scene
    frames = range(scene.frame_start, scene.frame_end + 1)
    keyed = [frame * pace_of(scene) for frame in frames]
    day = [uniforms_now(scene, width_px) for _ in each_frame(scene, keyed)]
    colors = np.array([_sky_color(each) for each in day])
    rows = sorted(frames.index(frame) for frame in shot.chosen_frames)
    rows = telling_moments(colors, count) if count else rows
    moments, weights = [frames[row] for row in rows], dome_weights(colors, rows)
    skies, captures = (
        [folder / f"{kind}-{number + 1}.exr" for number in range(len(rows))]
        for kind in ("sky", "reflection")
    )
    for number, frame in enumerate(with_progress_bar(moments)):
        scene.frame_set(frame)
        export_sky(scene, skies[number], width_px, discs=False)
        _capture(scene, frame, captures[number], max(width_px // _CAPTURE_SHARE, 16))

    description = {
        "format": FORMAT,
        "fps": fps_of(scene),
        "domes": [
            {"frame": frame, "sky": sky.name, "reflection": capture.name, **_lights(day[row])}
            | {"capture_position": day[row].stage.eye.tolist()}
            for frame, row, sky, capture in zip(moments, rows, skies, captures, strict=True)
        ],
        "frames": [
            {"frame": frame, "weights": shares.tolist(), **_lights(now)}
            for frame, shares, now in zip(frames, weights, day, strict=True)
        ],
    }
    with atomically(folder / "domes.json") as partial:
        partial.write_text(json.dumps(description, indent=1), encoding="utf-8")
    tell(switch_to_domes(scene, skies, keyed, weights))
    save_portable(scene, folder / "domes.blend")
    return [*skies, *captures, folder / "domes.json", folder / "domes.blend"]


def _sky_color(now: Uniforms) -> Array:
    closed = now.state.cloud_cover**3
    return np.asarray(now.sky.ambient * (1 - closed) + now.sky.deck * closed)


def _capture(scene: Scene, frame: int, path: Path, width_px: int) -> None:
    with all_round(scene, [frame], width_px, stereo=False) as panorama:
        panorama.go_to(frame, facing_x=True)
        pixels = panorama.pixels()
    save_hdr(pixels, path)


def _lights(now: Uniforms) -> dict[str, object]:
    def described(lamp: Lamp) -> dict[str, object]:
        toward, color = lamp.direction.tolist(), lamp.color.tolist()
        return {"toward": toward, "color": color, "strength": lamp.strength}

    sun, moon = described(now.lamps.sun), described(now.lamps.moon)
    return {"utc": now.state.utc.isoformat(), "sun": sun, "moon": moon}
