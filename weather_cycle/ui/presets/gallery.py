"""The presets as thumbnails, the user's own after ours."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import bpy.utils.previews
from bpy import props
from bpy.utils.previews import ImagePreviewCollection

from ...core.errors import InputError
from ...core.presets.reader import Preset, bundled_presets, load_preset, thumbnail_path
from ...rig.blender.typed import ControlGroup
from ...rig.presets.files import user_preset_paths

Stamps = tuple[tuple[Path, int], ...]
Item = tuple[str, str, str, Any, int]


def listed_presets() -> dict[str, Preset]:
    """By bundled name, or by path."""
    return _read_all(_stamps())[0]


def broken_presets() -> list[str]:
    return _read_all(_stamps())[1]


def close_thumbnails() -> None:
    bpy.utils.previews.remove(_thumbnails())
    _thumbnails.cache_clear()
    _items.cache_clear()


def gallery_property() -> object:
    def chosen(controls: ControlGroup) -> int:
        names = [preset.name for preset in listed_presets().values()]
        return names.index(controls.last_preset) if controls.last_preset in names else 0

    def choose(controls: ControlGroup, number: int) -> None:
        ops: Any = bpy.ops
        with bpy.context.temp_override(scene=controls.id_data):
            name = list(listed_presets())[number]
            ops.weather_cycle.apply_preset("INVOKE_DEFAULT", name=name, keep_time_mode=True)

    return props.EnumProperty(
        name="Preset",
        description="A look sets the controls. A story keys them over the frame range",
        items=lambda _controls, _context: _items(_stamps()),
        get=chosen,
        set=choose,
        options=set(),
    )


def _stamps() -> Stamps:
    return tuple((path, path.lstat().st_mtime_ns) for path in user_preset_paths())


@lru_cache(maxsize=1)
def _read_all(stamps: Stamps) -> tuple[dict[str, Preset], list[str]]:
    presets = {each.name: each for each in sorted(bundled_presets(), key=lambda p: p.is_story)}
    problems = []
    for path, _ in stamps:
        try:
            presets[str(path)] = load_preset(path)
        except InputError as error:
            problems.append(str(error).replace(str(path), path.name))
    return presets, problems


@cache
def _thumbnails() -> ImagePreviewCollection:
    return bpy.utils.previews.new()


@lru_cache(maxsize=1)  # Blender keeps no copy of the strings
def _items(stamps: Stamps) -> list[Item]:
    items = []
    for number, (key, preset) in enumerate(_read_all(stamps)[0].items()):
        picture = thumbnail_path(key)
        if picture.is_file() and key not in _thumbnails():
            _thumbnails().load(key, str(picture), "IMAGE")
        plain = "ANIM" if preset.is_story else "IMAGE_DATA"
        icon = _thumbnails()[key].icon_id if key in _thumbnails() else plain
        items.append((key, preset.title, preset.description, icon, number))
    return items
