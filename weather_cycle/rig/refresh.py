"""Catching up with what the rig cannot follow by itself."""

from typing import Any

from .live import write_channels
from .materials import treat_materials
from .samples import take_samples


def refresh(scene: Any) -> list[str]:
    """Sample drivers and NLA strips, and treat new materials. Returns notes for the user."""
    take_samples(scene)
    controls = scene.weather_cycle
    if not controls.format_version:
        return []
    write_channels(scene)
    return treat_materials(scene) if controls.treats_materials else []
