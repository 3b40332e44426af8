"""Getting a scene to work on: a .blend, a glTF, the open file or the demo."""

import io
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import bpy
from bpy.types import Scene

from ..core.errors import InputError
from .notes import cause, tell
from .picture import use_render_defaults

DEMO_FRAMES = 48
DEMO_SIZE_PX = (416, 234)
DEMO_SAMPLES = 5
IMPORT_FRAMES = 120
IMPORT_SIZE_PX = (1280, 720)
IMPORT_SAMPLES = 32


def open_scene(path: Path) -> Scene:
    """A .blend keeps its own settings; a glTF, which has none, gets ours."""
    if path.suffix.lower() == ".blend":
        _load(
            path,
            lambda: bpy.ops.wm.open_mainfile(filepath=str(path), load_ui=False, use_scripts=False),
        )
    else:
        _new_scene(IMPORT_FRAMES, IMPORT_SIZE_PX, IMPORT_SAMPLES)
        _load(path, lambda: bpy.ops.import_scene.gltf(filepath=str(path)))
    return current_scene()


def choose_scene(name: str) -> Scene:
    scenes = {each.name: each for each in bpy.data.scenes if not each.library}
    if name not in scenes:
        known = ", ".join(map(repr, scenes))
        raise InputError(f"The file has no scene named {name!r}. It has: {known}.")
    bpy.context.window.scene = scenes[name]
    return scenes[name]


def demo_scene() -> Scene:
    from .demo import build_demo_scene

    scene = _new_scene(DEMO_FRAMES, DEMO_SIZE_PX, DEMO_SAMPLES)
    build_demo_scene(scene)
    return scene


def current_scene() -> Scene:
    scene = bpy.context.scene
    assert scene is not None
    return scene


def tell_what_is_missing(*, has_driver_values: bool) -> None:
    """Better said now than found in a thousand finished frames."""
    texts = bpy.data.texts
    if bpy.app.autoexec_fail and not (has_driver_values and not any(t.use_module for t in texts)):
        tell([f"The file's scripts stay off, so this did not run: {bpy.app.autoexec_fail_message}"])
    tell(
        f"The image {image.filepath} is missing."
        for image in bpy.data.images
        if image.users
        and image.source == "FILE"
        and not image.packed_file
        and not Path(bpy.path.abspath(image.filepath, library=image.library)).is_file()
    )


def _new_scene(frame_count: int, size_px: tuple[int, int], samples: int) -> Scene:
    # Not read_factory_settings: that would switch off the extension that is running.
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = current_scene()
    scene.frame_end = frame_count
    use_render_defaults(scene, size_px, samples)
    return scene


def _load(path: Path, operator: Callable[[], object]) -> None:
    # The glTF importer logs each mesh, and prints a traceback for a damaged file.
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            operator()
    except RuntimeError as error:
        raise InputError(
            f"Blender cannot read {path}, which may be damaged: {cause(error)}"
        ) from None
