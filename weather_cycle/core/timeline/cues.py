"""Cues: from a frame on, some controls go to other values, whatever their keys say."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Alike, Array, Numeric, mix, smoothstep
from ..controls import CONTROLS
from .tracks import Track, value_at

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


class CuedTrack:
    """`base`, with each cue in turn blending from what came before it."""

    def __init__(self, name: str, base: Track) -> None:
        self._name, self._base = name, base
        self._steps: list[tuple[float, float, float]] = []  # frame, length, and NaN to hand back

    def add(self, cue: Cue, target: float) -> None:
        """After all the earlier ones."""
        if self._name == "wind_direction" and not math.isnan(target):  # the short way round
            before = self.at(cue.frame)
            target = before + (target - before + 180) % 360 - 180
        if self._steps or not math.isnan(target):
            self._steps.append((cue.frame, cue.length_frames, target))
            vars(self).pop("_table", None)

    @cached_property
    def _table(self) -> tuple[Array, ...]:
        """Starts, lengths and targets, and by when each step or a later one has ended."""
        starts, lengths, targets = np.array(self._steps, float).T
        return starts, lengths, targets, np.minimum.accumulate((starts + lengths)[::-1])[::-1]

    def at(self, frame: float) -> float:
        """As a call, for one frame: only the cues since the last that has ended count."""
        own = value = value_at(self._base, frame)
        under_way = []
        for start, length, target in reversed(self._steps):
            under_way.append((progress := Cue(start, length, ()).progress(frame), target))
            if progress == 1:
                break
        for progress, target in reversed(under_way):
            value = _blend(self._name, value, own if math.isnan(target) else target, progress)
        return value

    def __call__(self, frames: Array) -> Array:
        if not self._steps:
            return self._base(frames)
        starts, lengths, targets, ends = self._table
        ended, begun = (
            np.searchsorted(e, frames + _EARLY_FRAMES, "right") - 1 for e in (ends, starts)
        )
        shows_base = ended.min() < 0 or np.isnan(targets[ended.min() : begun.max() + 1]).any()
        own = self._base(frames) if shows_base else math.nan  # keys are slow to read

        def goal(steps: Array) -> Array:
            return np.where((steps < 0) | np.isnan(targets[steps]), own, targets[steps])

        values = goal(ended)
        for later in range(1, int((begun - ended).max()) + 1):
            steps = np.minimum(ended + later, begun)
            share = (frames - starts[steps]) / np.maximum(lengths[steps], _EARLY_FRAMES)
            progress = smoothstep(0.0, 1.0, share) * (ended + later <= begun)
            values = _blend(self._name, values, goal(steps), progress)
        return values


class CuedTracks(dict[str, CuedTrack]):
    def __init__(self, tracks: Mapping[str, Track], cues: Iterable[Cue] = ()) -> None:
        super().__init__({name: CuedTrack(name, track) for name, track in tracks.items()})
        for cue in cues:
            self.add(cue)

    def add(self, cue: Cue) -> None:
        for name, target in cue.values or [(name, math.nan) for name in self]:
            if name in self:
                self[name].add(cue, target)


def cued_look(look: Mapping[str, Any], cues: Iterable[Cue], frame: float) -> Mapping[str, Any]:
    """Every control's value at one frame."""
    cued: dict[str, Any] = {}
    for cue in cues:
        if not (progress := cue.progress(frame)):
            break
        targets = cue.values or [(name, look[name]) for name in cued]
        if progress == 1:
            cued.update(targets)
            continue
        for name, target in targets:
            before, kind = cued.get(name, look[name]), type(CONTROLS[name].default)
            if kind is tuple:
                cued[name] = [mix(*ends, progress) for ends in zip(before, target, strict=True)]
            elif kind is float:
                cued[name] = mix(before, target, progress)
            else:
                cued[name] = target if progress >= 0.5 else before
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


def _blend(name: str, before: Numeric, target: Numeric, progress: Numeric) -> Alike:
    if not isinstance(CONTROLS[name].default, float):  # switches and dates cannot blend
        progress = (progress >= 0.5) * 1.0
    return mix(before, target, progress)
