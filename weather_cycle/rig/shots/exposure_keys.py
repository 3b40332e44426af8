"""Each shot's exposure as keys, for a file that renders without the add-on."""

import numpy as np
from bpy.types import Scene

from ...core.timeline.tracks import CONSTANT
from ..blender.scratch import scratch_scene
from ..timeline.channel_table import write_keys
from ..timeline.keys import all_curves
from .looks import EXPOSURE, edit_of, exposure_of

_KEYED = "weather_cycle_exposure_keys"


def key_exposure(scene: Scene) -> None:
    """The user's own keys on it stay in charge."""
    edit = edit_of(scene)
    stops = np.array([exposure_of(scene, shot.number) for shot in edit])
    if not np.ptp(stops) or any(curve.data_path == EXPOSURE for curve in all_curves(scene)):
        return
    scene[_KEYED] = scene.view_settings.exposure
    with scratch_scene("Weather Cycle Exposure") as scratch:
        curve = scratch.animation_data_create().drivers.new(EXPOSURE)
        curve.driver.type, curve.driver.expression = "SCRIPTED", "frame"
        write_keys(curve, np.array([shot.frame for shot in edit]), stops, CONSTANT)
        scene.animation_data_create().drivers.from_existing(src_driver=curve)


def unkey_exposure(scene: Scene) -> None:
    if (exposure := scene.pop(_KEYED, None)) is not None:
        scene.driver_remove(EXPOSURE)
        scene.view_settings.exposure = exposure
