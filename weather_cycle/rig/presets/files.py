"""The user's own presets, which live in Blender's presets folder."""

from pathlib import Path

import bpy

from ...core.presets.reader import Preset, load_preset


def user_folder() -> Path:
    return Path(bpy.utils.user_resource("SCRIPTS", path="presets/weather_cycle"))


def user_preset_paths() -> list[Path]:
    return sorted(user_folder().glob("*.toml"))


def find_preset(name_or_path: str) -> Preset:
    """`//` counts from the .blend's folder."""
    return load_preset(bpy.path.abspath(name_or_path))
