"""Controls that have no part in the weather's history, as tracks over the frames."""

from collections.abc import Sequence

import numpy as np
from bpy.types import Scene

from ...core.arrays import Array
from ...core.timeline.tracks import Steady, Track
from ..blender.motion import glimpses
from ..blender.sources import Sources
from .curves import read_curve
from .keys import PREFIX, action_curves, control_curves, nla_strips


def control_tracks(scene: Scene, names: Sequence[str], frames: Array) -> dict[str, Track]:
    """Keys are read directly. Drivers and NLA strips are sampled at `frames`."""
    tracks: dict[str, Track] = {name: Steady(getattr(scene.weather_cycle, name)) for name in names}
    for name, curve in control_curves(action_curves(scene.animation_data)).items():
        if name in names and not curve.is_empty:
            tracks[name] = read_curve(curve)[1]
    if indirect := indirect_among(scene, names):
        needs_all = Sources(scene).add_settings(scene, indirect, PREFIX).is_scripted
        rows = [
            [getattr(depsgraph.scene_eval.weather_cycle, name) for name in indirect]
            for depsgraph in glimpses(scene, frames.tolist(), (), whole_scene=needs_all)
        ]
        for name, values in zip(indirect, np.array(rows).T, strict=True):
            tracks[name] = _through(frames, values)
    return tracks


def indirect_among(scene: Scene, names: Sequence[str]) -> list[str]:
    if (animation := scene.animation_data) is None:
        return []
    sources = [animation.drivers, *map(action_curves, nla_strips(animation))]
    return [name for name in names if any(name in control_curves(each) for each in sources)]


def _through(frames: Array, values: Array) -> Track:
    return lambda at: np.interp(at, frames, values)
