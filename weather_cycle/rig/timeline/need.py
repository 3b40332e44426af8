"""How far a control goes in a shot, so that what it never calls for need not be built."""

import math
from collections import defaultdict
from typing import Any

import numpy as np
from bpy.types import FCurve, Scene

from ...core.timeline.climate import AUTOMATIC_CONTROLS
from ...core.timeline.tracks import BEZIER, Keys
from ..shots.looks import stored_values
from .cues import cues_of
from .curves import read_curve
from .keys import PREFIX, all_curves, nla_strips

_ANY = [-math.inf, math.inf]


class Reach:
    """The values that controls take: now, at their keys, in cues and in shots."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._curves = scene, defaultdict[str, list[FCurve]](list)
        for curve in all_curves(scene):
            self._curves[curve.data_path].append(curve)
        self._cued = [dict(cue.values) for cue in cues_of(scene)]
        climates = {scene.weather_cycle.climate, *stored_values(scene, "climate")}
        self._automatic = AUTOMATIC_CONTROLS if climates != {"NONE"} else ()
        animation = scene.animation_data
        blends = {each.blend_type for each in nla_strips(animation)}
        self._are_keys_plain = not animation or {animation.action_blend_type, *blends} == {
            "REPLACE"
        }

    def values(self, control: str) -> list[Any]:
        """A driver, a modifier or a climate could give any."""
        values = [getattr(self._scene.weather_cycle, control), *stored_values(self._scene, control)]
        for curve in self._curves[PREFIX + control]:
            values += _reach_of(curve) if self._are_keys_plain else _ANY
        values += [cue[control] for cue in self._cued if control in cue]
        return values + _ANY * (control in self._automatic)

    def is_cued(self, control: str) -> bool:
        return any(control in cue for cue in self._cued)

    def span(self, control: str) -> tuple[float, float]:
        values = self.values(control)
        return min(values), max(values)


def values_of(scene: Scene, control: str) -> list[float]:
    return Reach(scene).values(control)


def ever_exceeds(scene: Scene, control: str, level: float = 0.0) -> bool:
    return max(values_of(scene, control)) > level


def _reach_of(curve: FCurve) -> list[float]:
    """A Bézier curve stays within its keys and handles."""
    if curve.is_empty and not curve.driver:
        return []
    keys = read_curve(curve)[1]
    if curve.driver or not isinstance(keys, Keys) or keys.extrapolate:
        return _ANY
    curved = np.flatnonzero(keys.interpolation[:-1] == BEZIER)
    return list(np.vstack([keys.points, keys.right[curved], keys.left[curved + 1]])[:, 1].tolist())
