"""Catching up with what the rig cannot follow by itself."""

from typing import Any

from .contacts import follow_contacts
from .live import write_channels
from .materials import treat_materials
from .samples import take_samples
from .shelter import map_shelter
from .storm import follow_moving_shelters
from .water.bake import bake_water
from .zones import find_entries


def refresh(scene: Any) -> list[str]:
    """Sample drivers and zones, bake shores and shelter, and treat new materials. Gives notes."""
    take_samples(scene)
    notes = find_entries(scene) + bake_water(scene)
    controls = scene.weather_cycle
    if not controls.format_version:
        return notes
    notes += map_shelter(scene)
    follow_contacts(scene)
    follow_moving_shelters(scene)
    write_channels(scene)
    return notes + (treat_materials(scene) if controls.treats_materials else [])
