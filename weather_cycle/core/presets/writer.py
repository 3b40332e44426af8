"""Saving a preset as TOML that is pleasant to edit."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from ..controls import CONTROLS
from ..errors import InputError
from ..version import PRESET_FORMAT
from .reader import Preset


def save_preset(preset: Preset, path: Path) -> None:
    """A file that is already there is replaced whole or not at all."""
    lines = [f"format = {PRESET_FORMAT}", f"title = {_toml(preset.title)}", "", "[controls]"]
    lines += [
        f"{name} = {_toml(value)}  # {CONTROLS[name].tooltip}"
        for name, value in preset.controls.items()
    ]
    if preset.keys:
        lines += [
            "",
            "# Each key is [position, value], from 0 on the first frame to 1 on the last.",
        ]
        lines += ["[keys]", *(f"{name} = {_toml(keys)}" for name, keys in preset.keys.items())]
    try:
        with TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, path.name)
            draft.write_text("\n".join(lines) + "\n", encoding="utf-8")
            draft.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def _toml(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, float):
        return repr(float(f"{value:.7g}"))  # Blender keeps no more digits
    return json.dumps(value, ensure_ascii=False)  # TOML spells these as JSON does
