"""Controls that only `frame_set` can evaluate: those moved by drivers or NLA strips."""

import math
import zlib
from typing import Any

import numpy as np

from ..core.history import TRACKED
from .curves import settings_of
from .keys import action_curves, control_curves, nla_strips
from .motion import each_frame

STORE = "weather_cycle_samples"


def indirect_controls(scene: Any) -> list[str]:
    animation = scene.animation_data
    if animation is None:
        return []
    names = set(control_curves(animation.drivers))
    if animation.use_nla:
        for strip in nla_strips(animation):
            names.update(control_curves(action_curves(strip)))
    if animation.action_influence != 1 or animation.action_blend_type != "REPLACE":
        names.update(control_curves(action_curves(animation)))
    return sorted(names.intersection(TRACKED))


def take_samples(scene: Any) -> None:
    """Store each indirect control's value at every frame of the history."""
    names = indirect_controls(scene)
    if not names:
        scene.pop(STORE, None)
        return
    frames = _frames_needed(scene)
    if STORE in scene:  # a farm's short range must not shorten the history
        frames = range(frames.start, max(frames.stop, scene[STORE]["stop"]))
    rows = []
    for depsgraph in each_frame(scene, frames):
        evaluated = scene.evaluated_get(depsgraph).weather_cycle
        rows.append([float(getattr(evaluated, name)) for name in names])
    scene[STORE] = {
        "start": frames.start,
        "stop": frames.stop,
        "sources": _fingerprint_of_sources(scene),
        "checksum": str(zlib.crc32(np.array(rows).tobytes())),
        "values": dict(zip(names, np.array(rows).T.tolist(), strict=True)),
    }


def samples_are_stale(scene: Any) -> bool:
    names = indirect_controls(scene)
    if not names:
        return False
    store, needed = scene.get(STORE), _frames_needed(scene)
    if not store or store["start"] > needed.start or store["stop"] < needed.stop:
        return True
    if store["sources"] != _fingerprint_of_sources(scene):
        return True
    index = scene.frame_current - store["start"]
    return not all(
        math.isclose(store["values"][name][index], getattr(scene.weather_cycle, name), abs_tol=1e-5)
        for name in names
    )


def _frames_needed(scene: Any) -> range:
    ends = (
        scene.weather_cycle.start_frame,
        scene.frame_start,
        scene.frame_end,
        scene.frame_current,
    )
    return range(min(ends) - 1, max(ends) + 2)  # a cut is found from the frames on either side


def _fingerprint_of_sources(scene: Any) -> str:
    """Of the drivers, the strips, and the keys that they read."""
    animation = scene.animation_data
    parts: list[Any] = [indirect_controls(scene), animation.action_influence]
    holders = [animation, *nla_strips(animation)]
    parts += [(s.frame_start, s.frame_end, s.scale, s.repeat, s.blend_type) for s in holders[1:]]
    for curve in control_curves(animation.drivers).values():
        parts += [settings_of(curve.driver), [settings_of(key) for key in curve.keyframe_points]]
        targets = [target.id for variable in curve.driver.variables for target in variable.targets]
        holders += [getattr(target, "animation_data", None) for target in targets]
    for holder in holders:
        parts += [
            [tuple(key.co) for key in curve.keyframe_points]
            for curve in action_curves(holder)
            if not curve.data_path.startswith('["wc_')  # baked channels
        ]
    return str(zlib.crc32(repr(parts).encode()))
