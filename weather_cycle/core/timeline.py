"""The State at any frame, as a pure function of the controls."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import fields
from operator import attrgetter

import numpy as np

from . import lightning
from .arrays import Array, mix
from .clock import to_datetime
from .ephemeris import heavens
from .history import Row, Run, Settings
from .illuminance import level_lux
from .state import State
from .tracks import Track

STEPS_PER_S = 120  # at least; 24, 30 and 60 fps all land on the same instants
BLOCK_FRAMES = 256

_STATE_FIELDS = frozenset(field.name for field in fields(State))
_strike_time = attrgetter("time_s")


class Timeline:
    """History is worked out in fixed blocks from start_frame, as far as it is asked for.

    So a frame has the same value whichever frames were asked for first, and costs one look-up.
    """

    def __init__(self, settings: Settings, tracks: Mapping[str, Track]) -> None:
        self._settings, self._tracks = settings, tracks
        self._substeps = math.ceil(STEPS_PER_S / settings.fps)
        self._start = self._settled(settings.start_frame)
        self._names = list(self._start)
        self._blocks: list[Array] = []
        self._strikes: list[lightning.Strike] = []

    def state(self, frame: float) -> State:
        row = dict(self._row(frame))
        if pin := self._settings.sky_pin:
            unpinned = self._row(pin.frame)
            for name in pin._fields[1:]:
                row[name] = row[name] - unpinned[name] + getattr(pin, name)
        sky = heavens(row["time_s"], row["latitude"], row["longitude"])._asdict()
        for body in ("sun", "moon"):
            if row[f"{body}_manual"] >= 0.5:
                sky[f"{body}_azimuth"] = row[f"{body}_azimuth"] % 360
                sky[f"{body}_elevation"] = row[f"{body}_elevation"]
        if row["moon_phase_manual"] >= 0.5:
            sky["moon_phase"] = row["moon_phase"]
            sky["moon_illuminated"] = (1 - math.cos(math.tau * row["moon_phase"])) / 2
        shot_time_s = (frame - self._settings.start_frame) / self._settings.fps
        return State(
            **{name: value for name, value in row.items() if name in _STATE_FIELDS} | sky,
            frame=frame,
            utc=to_datetime(row["time_s"]),
            shot_time_s=shot_time_s,
            flash=self._flash(shot_time_s) if self._settings.flashes else 0.0,
            lux=level_lux(
                sky["sun_elevation"],
                sky["moon_elevation"],
                sky["moon_illuminated"],
                row["cloud_cover"],
                row["rain"],
            ),
        )

    def _flash(self, shot_time_s: float) -> float:
        """Lightning since the frame before, so that none falls between frames."""
        since_s = shot_time_s - 1 / self._settings.fps
        first = bisect_left(self._strikes, since_s - lightning.LONGEST_FLASH_S, key=_strike_time)
        last = bisect_right(self._strikes, shot_time_s, key=_strike_time)
        light = sum(
            lightning.brightness(s, since_s, shot_time_s) for s in self._strikes[first:last]
        )
        return min(light, 1.0) if light > 1e-3 else 0.0

    def _row(self, frame: float) -> Row:
        elapsed = frame - self._settings.start_frame
        if elapsed <= 0:
            return self._start if elapsed == 0 else self._settled(frame)
        number = math.ceil(elapsed / BLOCK_FRAMES) - 1
        while len(self._blocks) <= number:
            self._extend()
        block, position = self._blocks[number], elapsed - number * BLOCK_FRAMES
        index = int(position)
        values = block[index]
        if position > index:
            values = mix(values, block[index + 1], position - index)
        return dict(zip(self._names, values.tolist(), strict=True))

    def _settled(self, frame: float) -> Row:
        run = Run(self._settings, self._tracks, np.array([float(frame)]), 1 / self._substeps, None)
        return {name: float(column[0]) for name, column in run.columns.items()}

    def _extend(self) -> None:
        """Add a block. Its first row repeats the last of the block before."""
        settings, substeps = self._settings, self._substeps
        before = self._start
        if self._blocks:
            before = dict(zip(self._names, self._blocks[-1][-1].tolist(), strict=True))
        elapsed = (
            len(self._blocks) * BLOCK_FRAMES + np.arange(BLOCK_FRAMES * substeps + 1) / substeps
        )
        run = Run(settings, self._tracks, settings.start_frame + elapsed[1:], 1 / substeps, before)
        rows = np.array([run.columns[name][substeps - 1 :: substeps] for name in self._names]).T
        self._blocks.append(np.vstack([list(before.values()), rows]))
        expected = np.append(before["expected_strikes"], run.columns["expected_strikes"])
        self._strikes += lightning.strikes_during(settings.seed, elapsed / settings.fps, expected)
