"""A live scene is saved with its channels keyed, so that it renders without the add-on.

The keys are on drivers, which leaves the user's action and NLA tracks alone. They are there only
while the file is written, and are taken off when it is opened.
"""

import numpy as np
from bpy.types import Scene

from ...core.arrays import Array
from ..blender.scratch import scratch_scene
from ..precipitation.shelter import shelter_digest
from ..shots.exposure_keys import key_exposure, unkey_exposure
from ..timeline.bake_sources import bake_sources
from ..timeline.channel_table import PATHS, channel_table, moments_of, write_column
from ..timeline.keys import drop_empty_animation

_KEYED = "weather_cycle_farm_keys"
_tables: dict[
    int, tuple[object, Array]
] = {}  # the latest of each scene, with what it was made from


def has_farm_keys(scene: Scene) -> bool:
    return _KEYED in scene


def add_farm_keys(scene: Scene) -> None:
    moments = sorted({*moments_of(scene), scene.frame_current_final})
    sources = (moments, bake_sources(scene), shelter_digest(scene), scene.weather_cycle.shelter_row)
    if _tables.get(scene.session_uid, [None])[0] != sources:
        _tables[scene.session_uid] = sources, channel_table(scene, moments)
    table, frames = _tables[scene.session_uid][1], np.array(moments)
    held = np.array([scene.path_resolve(path) for path in PATHS], np.float32).ravel()
    scene[_KEYED] = True
    drivers = scene.animation_data_create().drivers
    # Made elsewhere and copied, since editing a scene's driver outdates its rigid body cache.
    with scratch_scene("Weather Cycle Keys") as scratch:
        patterns = scratch.animation_data_create().drivers
        for column in np.flatnonzero((table != held).any(axis=0)).tolist():
            curve = patterns.new(PATHS[column // 4], index=column % 4)
            curve.driver.type, curve.driver.expression = "SCRIPTED", "frame"
            write_column(curve, frames, table, column)
            drivers.from_existing(src_driver=curve)
    key_exposure(scene)


def drop_farm_keys(scene: Scene) -> None:
    if scene.pop(_KEYED, False) and scene.animation_data:
        unkey_exposure(scene)
        drivers = scene.animation_data.drivers
        for curve in [each for each in drivers if each.data_path.startswith('["wc_')]:
            drivers.remove(curve)
        if not scene.animation_data.action:
            drop_empty_animation(scene)


def forget_farm_tables() -> None:
    _tables.clear()
