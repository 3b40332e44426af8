"""Carrying what Python drivers give into a copy of the file that is opened with scripts off."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Depsgraph, FCurve, Scene

from ..blender.motion import each_frame
from ..blender.sources import needs_python
from ..timeline.channel_table import moments_of, write_keys
from ..timeline.keys import animated_blocks

_STORE = "weather_cycle_driver_values"  # on the scene, in the copy alone


@contextmanager
def scripted_values_stored(scene: Scene) -> Iterator[None]:
    """If Blender is running the file's scripts, note what each such driver gives on each frame."""
    drivers = {} if bpy.app.autoexec_fail else _scripted()
    if drivers:
        moments = moments_of(scene)
        rows = [
            [_value(curve, depsgraph) for curve in drivers.values()]
            for depsgraph in each_frame(scene, moments)
        ]
        columns = dict(zip(drivers, np.array(rows).T.tolist(), strict=True))
        scene[_STORE] = json.dumps({"moments": moments, "values": columns})
    try:
        yield
    finally:
        scene.pop(_STORE, None)


def replay_scripted_values(scene: Scene) -> bool:
    """Turn those drivers into keys over the frame number. Says whether the file had any."""
    if _STORE not in scene:
        return False
    stored = json.loads(scene.pop(_STORE))
    for name, curve in _scripted().items():
        if name in stored["values"]:
            for modifier in list(curve.modifiers):
                curve.modifiers.remove(modifier)
            curve.driver.expression = "frame"
            write_keys(curve, np.array(stored["moments"]), np.array(stored["values"][name]))
            curve.driver.is_valid = curve.is_valid = True
    return True


def _scripted() -> dict[str, FCurve]:
    return {
        f"{block!r} {curve.data_path} {curve.array_index}": curve
        for block in animated_blocks()
        for curve in block.animation_data.drivers
        if needs_python(curve.driver) and not curve.mute and _resolves(block, curve.data_path)
    }


def _resolves(block: ID, path: str) -> bool:
    try:
        block.path_resolve(path)
    except ValueError:
        return False
    return True


def _value(curve: FCurve, depsgraph: Depsgraph) -> float:
    shown = curve.id_data.evaluated_get(depsgraph)
    value: Any = shown.path_resolve(curve.data_path)
    if isinstance(value, str):  # a menu's choice, which a driver gives as its number
        holder, _, name = curve.data_path.rpartition(".")
        owner: Any = shown.path_resolve(holder) if holder else shown
        return float(owner.bl_rna.properties[name].enum_items[value].value)
    return float(value[curve.array_index] if hasattr(value, "__len__") else value)
