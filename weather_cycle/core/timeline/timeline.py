"""The State at any frame, as a pure function of the controls."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import fields
from operator import attrgetter

import numpy as np

from ..arrays import Array, mix
from ..lightning import strikes as lightning
from ..sky.ephemeris import heavens
from ..sky.illuminance import level_lux
from ..state import State
from ..wind.gusts import gust
from .clock import to_datetime
from .history import Row, Run, Settings
from .loop import Lap
from .tracks import Track, value_at

STEPS_PER_S = 120  # at least; 24, 30 and 60 fps all land on the same instants
BLOCK_FRAMES = 256

_STATE_FIELDS = frozenset(field.name for field in fields(State))
_LIGHTNING = ("expected_strikes", "lightning_azimuth", "lightning_spread", "expected_cell_strikes")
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
        self._strikes = sorted(map(self._placed, settings.placed_strikes))

    def state(self, frame: float) -> State:
        lap, lapped_frame = self._lap(frame)
        row = dict(self._row(lapped_frame))
        if lap.is_closed:
            row |= self._closed(row, lap, lapped_frame)
        if pin := self._settings.sky_pin:
            unpinned = self._row(pin.frame)
            for name in pin._fields[1:]:
                row[name] = row[name] - unpinned[name] + getattr(pin, name)
        sky = heavens(row["time_s"], row["latitude"], row["longitude"])._asdict()
        for body in ("sun", "moon"):
            sky[f"{body}_azimuth"] = (sky[f"{body}_azimuth"] + row["sun_turn"]) % 360
            if row[f"{body}_manual"] >= 0.5:
                sky[f"{body}_azimuth"] = row[f"{body}_azimuth"] % 360
                sky[f"{body}_elevation"] = row[f"{body}_elevation"]
        if row["moon_phase_manual"] >= 0.5:
            sky["moon_phase"] = row["moon_phase"]
            sky["moon_illuminated"] = (1 - math.cos(math.tau * row["moon_phase"])) / 2
        shot_time_s = (lapped_frame - self._settings.start_frame) / self._settings.fps
        flash, strike = self._flash(shot_time_s)
        return State(
            **{name: value for name, value in row.items() if name in _STATE_FIELDS} | sky,
            frame=frame,
            lap=lap,
            utc=to_datetime(row["time_s"]),
            shot_time_s=shot_time_s,
            world_time_s=row["time_s"] - self._start["time_s"],
            flash=flash,
            strike=strike,
            lux=level_lux(
                sky["sun_elevation"],
                sky["moon_elevation"],
                sky["moon_illuminated"],
                row["cloud_cover"],
                row["rain"],
            ),
        )

    def columns(self, frames: Array, *names: str) -> list[Array]:
        """Some of the history at a rising run of frames."""
        whole = np.arange(math.floor(frames[0]), math.ceil(frames[-1]) + 1)
        rows = [self._row(frame) for frame in whole.tolist()]
        return [np.interp(frames, whole, [row[name] for row in rows]) for name in names]

    def sketch(self, frames: Array) -> Mapping[str, Array]:
        """Roughly the history at evenly spaced frames, at one cost for any length of shot."""
        return Run(self._settings, self._tracks, frames, frames[1] - frames[0], None).columns

    def strikes(self, from_s: float, to_s: float) -> list[lightning.Strike]:
        """Those that begin between two shot times, in order, whether or not flashes are shown."""
        if not (lap_s := self._settings.loop_frames / self._settings.fps):
            return self._strikes_between(from_s, to_s)
        own = self._strikes_between(0.0, lap_s)
        laps = range(math.floor(from_s / lap_s), math.floor(to_s / lap_s) + 1)
        repeated = (each._replace(time_s=each.time_s + n * lap_s) for n in laps for each in own)
        return [each for each in repeated if from_s <= each.time_s <= to_s]

    def _lap(self, frame: float) -> tuple[Lap, float]:
        """And the frame of the first lap that stands for this one."""
        start, frames = self._settings.start_frame, self._settings.loop_frames
        if not frames:
            return Lap(), frame
        elapsed, end = (frame - start) % frames, self._row(start + frames)
        totals = (end[name] for name in Lap._fields[2:])
        return Lap(elapsed / frames, frames / self._settings.fps, *totals), start + elapsed

    def _closed(self, row: Row, lap: Lap, frame: float) -> Row:
        """Gusts fit the lap, and the clouds change shape and then change back."""
        gustiness = value_at(self._tracks["gustiness"], frame)
        gusts = gustiness * gust(row["wind_run_m"], lap.wind_run_m)
        return {
            "gust_m_s": float(row["wind_m_s"] * (1 + gusts)),
            "cloud_age_s": lap.cloud_age_s * math.sin(math.tau * lap.phase) / math.tau,
        }

    def _strikes_between(self, from_s: float, to_s: float) -> list[lightning.Strike]:
        self._reach(math.ceil(to_s * self._settings.fps / BLOCK_FRAMES))
        first = bisect_left(self._strikes, from_s, key=_strike_time)
        return self._strikes[first : bisect_right(self._strikes, to_s, key=_strike_time)]

    def _flash(self, shot_time_s: float) -> tuple[float, lightning.Strike | None]:
        """Lightning since the frame before, so that none is lost, and the strike that gave most."""
        since_s = shot_time_s - 1 / self._settings.fps
        strikes = self.strikes(since_s - lightning.LONGEST_FLASH_S, shot_time_s)
        light = [lightning.brightness(strike, since_s, shot_time_s) for strike in strikes]
        if sum(light) < 1e-3 or not self._settings.flashes:
            return 0.0, None
        return min(sum(light), 1.0), strikes[light.index(max(light))]

    def _placed(self, placed: lightning.PlacedStrike) -> lightning.Strike:
        """It begins early enough for its own frame to have most of the first stroke."""
        time_s = (placed.frame - 0.95 - self._settings.start_frame) / self._settings.fps
        return lightning.placed_strike(self._settings.seed, placed, time_s)

    def _reach(self, blocks: int) -> None:
        while len(self._blocks) < blocks:
            self._extend()

    def _row(self, frame: float) -> Row:
        elapsed = frame - self._settings.start_frame
        if elapsed <= 0:
            return self._start if elapsed == 0 else self._settled(frame)
        number = math.ceil(elapsed / BLOCK_FRAMES) - 1
        self._reach(number + 1)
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
        history = {name: np.append(before[name], run.columns[name]) for name in _LIGHTNING}
        self._strikes += lightning.strikes_during(settings.seed, elapsed / settings.fps, history)
        times = (elapsed / settings.fps, settings.start_frame + elapsed)
        expected = history["expected_cell_strikes"]
        self._strikes += lightning.strikes_in_cells(
            settings.seed, *times, expected, settings.storm_cells
        )
        self._strikes.sort()
