"""Saving a copy of the open file that another machine can render."""

import os
from pathlib import Path

import bpy
from bpy.types import Scene

from ..core.controls import CONTROLS
from .notes import cause, tell


def save_portable(scene: Scene, path: Path, named: Path | None = None) -> None:
    """`named` is what it will be called, if `path` is only a passing name."""
    try:
        bpy.ops.file.pack_all()
    except RuntimeError as error:
        tell([f"Not every file could be packed: {cause(error)}"])
    if outside := _unpacked_files():
        tell([f"These are not packed, so other machines need them too: {', '.join(outside)}"])
    for name in (name for name in CONTROLS if name.startswith("sound_") and CONTROLS[name].is_path):
        if recording := getattr(scene.weather_cycle, name):
            setattr(scene.weather_cycle, name, str(Path(bpy.path.abspath(recording)).absolute()))
    try:
        bpy.ops.wm.save_as_mainfile(filepath=str(path), copy=True, compress=True)
    except RuntimeError as error:
        raise OSError(f"Blender could not write {named or path}: {cause(error)}") from None


def _unpacked_files() -> list[str]:
    """Not the files that blocks were only appended from, which Blender also remembers."""
    paths = {
        os.path.normpath(bpy.path.abspath(path))
        for block, used in bpy.data.file_path_map().items()
        if not block.library
        for path in used
    }
    return sorted(paths)
