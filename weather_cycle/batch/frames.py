"""The render loop."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeAlias

from bpy.types import Scene

from ..rig.blender.integrity import whole_picture
from ..rig.blender.pictures import render_result, save_pixels
from ..rig.blender.settings import borrowed
from ..rig.blender.simulations import Playhead
from ..rig.lifecycle.status import is_local
from ..rig.output.panorama import all_round
from ..rig.scene.helpers import is_scenery
from ..rig.wind.sway.modifier import sway_modifiers
from .notes import cause, progress_bar
from .output import OutputFolder
from .picture import frame_size_px

Guard: TypeAlias = Callable[[], None]  # raises if the folder is no longer this job's


def render_frames(scene: Scene, frames: Sequence[int], folder: OutputFolder, guard: Guard) -> None:
    playhead = Playhead(scene)
    with _only_for_renders(scene, with_plants=not playhead.simulates):
        for frame in with_progress_bar(frames):
            playhead.go_to(frame)
            _write(folder.frame(frame), partial(_save_render, scene), guard)


@contextmanager
def _only_for_renders(scene: Scene, *, with_plants: bool) -> Iterator[None]:
    """Blender evaluates the viewport's copy of each frame too, though nobody sees it."""
    with ExitStack() as hidden:
        for thing in (each for each in scene.objects if is_local(each)):
            ours = sway_modifiers(thing) * with_plants if is_scenery(thing) else thing.modifiers
            for modifier in ours:
                hidden.enter_context(borrowed(modifier, show_viewport=False))
        yield


def render_panoramas(
    scene: Scene, frames: Sequence[int], folder: OutputFolder, guard: Guard, stereo: bool
) -> None:
    with all_round(scene, frames, frame_size_px(scene)[0], stereo) as panorama:
        for frame in with_progress_bar(frames):
            panorama.go_to(frame)
            if panorama.is_one_render:
                _write(folder.frame(frame), partial(_save_render, scene), guard)
            else:
                path = folder.frame(frame)
                _write(path, lambda to: save_pixels(panorama.pixels(), to, scene), guard)


def render_still(scene: Scene, path: Path, named: Path | None = None) -> None:
    """`named` is what it will be called, if `path` is only a passing name."""
    _write(path, partial(_save_render, scene), lambda: None, named)


def _save_render(scene: Scene, path: Path) -> None:
    # Unlike render.filepath, save_render takes `#` and `{}` in a path as plain text.
    render_result(scene).save_render(str(path), scene=scene)


def with_progress_bar(frames: Sequence[int]) -> Iterator[int]:
    with progress_bar(len(frames)) as advance:
        for frame in frames:
            yield frame
            advance(1)


def _write(
    path: Path, save: Callable[[Path], None], guard: Guard, named: Path | None = None
) -> None:
    try:
        with whole_picture(path) as unfinished:
            save(unfinished)
            guard()
    except RuntimeError as error:
        raise OSError(f"Blender could not make {named or path}: {cause(error)}") from None
