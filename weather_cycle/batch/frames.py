"""The render loop."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ..rig.damage import whole_picture
from ..rig.panorama import all_round
from ..rig.pictures import render_result, save_pixels
from .notes import cause, progress_bar
from .output import OutputFolder
from .picture import frame_size_px


def render_frames(scene: Any, frames: Sequence[int], folder: OutputFolder) -> None:
    for frame in with_progress_bar(frames):
        scene.frame_set(frame)
        render_still(scene, folder.frame(frame))


def render_panoramas(scene: Any, frames: Sequence[int], folder: OutputFolder, stereo: bool) -> None:
    with all_round(scene, frames, frame_size_px(scene)[0], stereo) as panorama:
        for frame in with_progress_bar(frames):
            panorama.go_to(frame)
            if panorama.is_one_render:
                render_still(scene, folder.frame(frame))
            else:
                _write(folder.frame(frame), lambda to: save_pixels(panorama.pixels(), to, scene))


def render_still(scene: Any, path: Path) -> None:
    # Unlike render.filepath, save_render takes `#` and `{}` in a path as plain text.
    _write(path, lambda to: render_result(scene).save_render(str(to), scene=scene))


def with_progress_bar(frames: Sequence[int]) -> Iterator[int]:
    with progress_bar(len(frames)) as progress:
        for frame in frames:
            yield frame
            progress.update()


def _write(path: Path, save: Callable[[Path], None]) -> None:
    try:
        with whole_picture(path) as partial:
            save(partial)
    except RuntimeError as error:
        raise OSError(f"Blender could not make {path}: {cause(error)}") from None
