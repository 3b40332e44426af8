"""An edit: shots one after another, each with a look and a history of its own."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..controls import CONTROLS, OF_THE_SCENE
from ..lightning.strikes import Strike
from ..state import State
from ..timeline.timeline import Timeline

# The others rebuild the rig or the compositor, which no cut can do.
_SHARED = {*OF_THE_SCENE, "style", "surface_style", "camera_effects", "loop_frames"}
OF_A_SHOT = tuple(n for n, each in CONTROLS.items() if n not in _SHARED and not each.is_path)


class Shot(NamedTuple):
    frame: float  # its first. The first shot also holds before that.
    number: int = 0  # 0 for the scene's own look
    values: Mapping[str, Any] = {}


def place_in_edit(first_frames: Sequence[float], frame: float) -> int:
    return max(bisect_right(first_frames, frame) - 1, 0)


def shot_at(shots: Sequence[Shot], frame: float) -> Shot:
    return shots[place_in_edit([shot.frame for shot in shots], frame)]


class EditedTimeline(Timeline):
    """A frame is the same whether its camera is cut to, or has been active all along."""

    def __init__(self, parts: Sequence[tuple[float, Timeline]]) -> None:
        self._first_frames = [frame for frame, _ in parts]
        self._parts = [timeline for _, timeline in parts]
        self._settings = self._parts[0]._settings

    def state(self, frame: float) -> State:
        return self._part_at(frame).state(frame)

    def columns(self, frames: Array, *names: str) -> list[Array]:
        runs = np.split(frames, np.searchsorted(frames, self._first_frames[1:]))
        pairs = zip(self._parts, runs, strict=True)
        return list(np.hstack([part.columns(run, *names) for part, run in pairs if len(run)]))

    def sketch(self, frames: Array) -> Mapping[str, Array]:
        sketches = {part: part.sketch(frames) for part in set(self._parts)}
        shown = [sketches[self._part_at(frame)] for frame in frames]
        return {name: np.array([s[name][n] for n, s in enumerate(shown)]) for name in shown[0]}

    def strikes(self, from_s: float, to_s: float) -> list[Strike]:
        start, fps = self._settings.start_frame, self._settings.fps
        return sorted(
            strike
            for part in set(self._parts)
            for strike in part.strikes(from_s, to_s)
            if self._part_at(start + strike.time_s * fps) is part
        )

    def _part_at(self, frame: float) -> Timeline:
        return self._parts[place_in_edit(self._first_frames, frame)]
