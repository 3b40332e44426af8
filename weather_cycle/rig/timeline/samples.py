"""Controls that only `frame_set` can evaluate: those moved by drivers or NLA strips."""

import math
import zlib

import bpy
import numpy as np
from bpy.types import Scene

from ...core.controls import check_finite
from ...core.timeline.history import TRACKED
from ..blender.frames import is_between_frames, keyed_frame, keyed_range
from ..blender.motion import glimpses, has_frame_handlers
from ..blender.sources import Sources
from ..lifecycle.feature import Feature, Update
from .keys import PREFIX, action_curves, control_curves, nla_strips

STORE = "weather_cycle_samples"


def indirect_controls(scene: Scene) -> list[str]:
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


def samples_are_stale(scene: Scene) -> bool:
    names = indirect_controls(scene)
    if not names:
        return False
    store, needed = scene.get(STORE), _frames_needed(scene)
    if not store or store["start"] > needed.start or store["stop"] < needed.stop:
        return True
    return bool(store["sources"] != _sources(scene).digest() or overruling_values(scene, scene))


def overruling_values(scene: Scene, shown: Scene) -> dict[str, float]:
    """The controls whose values in `shown`, at its frame, are not those that were sampled."""
    store = scene.get(STORE)
    if not store or is_between_frames(shown) or _scripts_are_off(scene):
        return {}
    index, values = keyed_frame(shown) - store["start"], store["values"]
    actual = {name: float(getattr(shown.weather_cycle, name)) for name in values}
    return {
        name: value
        for name, value in actual.items()
        if 0 <= index < len(values[name])
        and not math.isclose(values[name][index], value, abs_tol=1e-5)
    }


def _scripts_are_off(scene: Scene) -> bool:
    """Then samples that were taken with them on are better than any that we could take."""
    return bool(bpy.app.autoexec_fail and _sources(scene).is_scripted)


def _take_samples(update: Update) -> None:
    """Store each indirect control's value at every frame of the history."""
    scene = update.scene
    if not (names := indirect_controls(scene)):
        scene.pop(STORE, None)
        return
    if STORE in scene and _scripts_are_off(scene) and set(names) <= set(scene[STORE]["values"]):
        return
    if not (update.is_asked or samples_are_stale(scene)):
        return
    frames, sources = _frames_needed(scene), _sources(scene)
    if STORE in scene:  # a farm's short range must not shorten the history
        frames = range(frames.start, max(frames.stop, scene[STORE]["stop"]))
    needs_all = sources.is_scripted or sources.is_simulated or has_frame_handlers()
    rows = [
        [float(getattr(depsgraph.scene_eval.weather_cycle, name)) for name in names]
        for depsgraph in glimpses(scene, frames, (), whole_scene=needs_all)
    ]
    for name, values in zip(names, np.array(rows).T, strict=True):
        check_finite(name, *values)
    scene[STORE] = {
        "start": frames.start,
        "stop": frames.stop,
        "sources": sources.digest(),
        "checksum": str(zlib.crc32(np.array(rows).tobytes())),
        "values": dict(zip(names, np.array(rows).T.tolist(), strict=True)),
    }


def _frames_needed(scene: Scene) -> range:
    ends = (scene.weather_cycle.start_frame, *keyed_range(scene), keyed_frame(scene))
    return range(min(ends) - 1, max(ends) + 2)  # a cut is found from the frames on either side


def _sources(scene: Scene) -> Sources:
    names = indirect_controls(scene)
    return Sources(scene).add(*names).add_settings(scene, names, PREFIX)


FEATURE = Feature(fit=_take_samples, remove=lambda scene: scene.pop(STORE, None), needs_rig=False)
