"""Cues: from a frame on, some controls go to other values, whatever their keys say."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Alike, Array, Numeric, mix, smoothstep
from ..controls import CONTROLS
from .tracks import Track

GROUND_AT_A_CUT = ("initial_wetness", "initial_puddles", "initial_snow")
_EARLY_FRAMES = 1e-6  # a cut must not miss its own frame by rounding


class Cue(NamedTuple):
    """One with no values hands every control back to its keys."""

    frame: float
    length_frames: float  # 0 is a cut
    values: tuple[tuple[str, Any], ...]

    def progress(self, frames: Numeric) -> Alike:
        if not self.length_frames:
            return (frames >= self.frame - _EARLY_FRAMES) * 1.0
        return smoothstep(0.0, 1.0, (frames - self.frame) / self.length_frames)


def is_cued(control: str) -> bool:
    """Whether a cue can change it."""
    return CONTROLS[control].keyable or control in (*GROUND_AT_A_CUT, "seed", "light_mode")


def cued_track(name: str, base: Track, cues: Iterable[Cue]) -> Track:
    """`base`, with each cue in turn blending from what came before it."""
    track = base
    steps: list[tuple[Cue, float | None]] = []

    def follow(frames: Array) -> Array:
        own = values = base(frames)
        for cue, target in steps:
            if cue.frame <= frames[-1] + _EARLY_FRAMES:
                values = _blend(name, values, own if target is None else target, cue, frames)
        return values

    for cue in cues:
        target = dict(cue.values).get(name)
        if target is not None and name == "wind_direction":  # the short way round
            before = float(track(np.array([cue.frame], float))[0])
            target = before + (target - before + 180) % 360 - 180
        if target is not None or (steps and not cue.values):
            steps.append((cue, target))
            track = follow
    return track


def cued_look(look: Mapping[str, Any], cues: Iterable[Cue], frame: float) -> Mapping[str, Any]:
    """Every control's value at one frame."""
    cued: dict[str, Any] = {}
    for cue in cues:
        if not cue.progress(frame):
            break
        for name, target in cue.values or [(name, look[name]) for name in cued]:
            before = cued.get(name, look[name])
            if isinstance(CONTROLS[name].default, float | tuple):
                ends = np.array(before, float), np.array(target, float)
                cued[name] = _blend(name, *ends, cue, frame).tolist()
            else:
                cued[name] = target if cue.progress(frame) >= 0.5 else before
    return {**look, **cued} if cued else look


def holding(cues: Iterable[Cue], frame: float) -> set[str]:
    """The controls that cues have taken over at this frame."""
    names: set[str] = set()
    for cue in cues:
        if cue.values and cue.frame <= frame:
            names.update(name for name, _ in cue.values)
        elif not cue.values and cue.frame + cue.length_frames <= frame:
            names.clear()
    return names


def _blend(name: str, before: Numeric, target: Numeric, cue: Cue, frames: Numeric) -> Array:
    progress = cue.progress(frames)
    if not isinstance(CONTROLS[name].default, float | tuple):  # switches and dates cannot blend
        progress = (progress >= 0.5) * 1.0
    return np.asarray(mix(before, target, progress))
