"""The `shadows` command: a shadow study by dates and hours, and maps of the hours of sun."""

import math
import tempfile
from datetime import date
from itertools import product
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Scene

from ..core.arrays import Array
from ..core.control import Value
from ..core.files import atomically
from ..core.records.replay import local_time
from ..nodes.blender.images import set_pixels
from ..rig.lifecycle.reconcile import reconcile
from ..rig.output.sun_hours import Plot, sun_hours, survey_plot
from ..rig.presets.apply import hold_controls
from .frames import render_still, with_progress_bar
from .options import Options
from .picture import frame_size_px
from .sheet import Tile, write_grid

_CLEAR_DAY: dict[str, Value] = {
    "time_mode": "CLOCK", "time_rate": 0.0, "sun_manual": False, "light_mode": "TWO_LAMPS",
    "keep_world": False, "climate": "NONE", "weather_mode": "SIMPLE", "weather": 0.0, "fog": 0.0,
    "cloud_shadows": 0.0, "shadow_softness": 0.0, "sun_turn": 0.0, "long_exposure_s": 0.0,
}  # fmt: skip
_TURNING_DAYS = ((3, 20), (6, 21), (12, 21))  # an equinox and the solstices
_MAP_SIDE, _MAP_ZOOM, _BAR_PX, _BAR_GAP_PX, _MARK_EVERY_H = 160, 4, 28, 8, 2
_NO_SUN_TO_ALL = np.array([(0.1, 0.1, 0.3), (0.2, 0.45, 0.6), (0.85, 0.5, 0.2), (1.0, 0.85, 0.35)])


def write_shadow_study(scene: Scene, options: Options) -> list[Path]:
    days = options.days or [date(scene.weather_cycle.year, *each) for each in _TURNING_DAYS]
    plot = survey_plot(scene, _MAP_SIDE, options.span_m)
    scene.weather_cycle.cues.clear()
    hold_controls(scene, _CLEAR_DAY | dict(options.controls))
    moments, tiles = list(product(days, options.study_hours)), []
    for index in with_progress_bar(range(len(moments))):
        day, hour = moments[index]
        hold_controls(scene, {"year": day.year, "month": day.month, "day": day.day, "hour": hour})
        reconcile(scene)
        scene.frame_set(scene.frame_start)
        caption = local_time(day, hour)
        tiles.append(
            Tile(options.target / f"{caption.replace(' ', '-').replace(':', '')}.png", caption)
        )
        render_still(scene, tiles[-1].path)
    study = options.target / "shadow-study.png"
    write_grid(scene, tiles, frame_size_px(scene), len(options.study_hours), study)
    return [study, *(_write_map(scene, plot, day, options.target) for day in days)]


def _write_map(scene: Scene, plot: Plot, day: date, folder: Path) -> Path:
    hours, path = sun_hours(scene, plot, day), folder / f"sun-hours-{day}.png"
    with atomically(path.with_suffix(".csv")) as partial:
        np.savetxt(partial, hours[::-1], "%.2f", ",")
    most_h = max(math.ceil(np.nan_to_num(hours).max()), 1)
    zoomed = np.kron(hours, np.ones((_MAP_ZOOM, _MAP_ZOOM)))
    bar = np.tile(np.linspace(0, most_h + 1, len(zoomed), endpoint=False), (_BAR_PX, 1))
    levels = np.vstack([bar, np.full((_BAR_GAP_PX, len(zoomed)), np.nan), zoomed])
    marks = [
        (f"{hour} h", (hour + 0.5) / (most_h + 1), _BAR_PX / 2 / len(levels))
        for hour in range(0, most_h + 1, _MARK_EVERY_H)
    ]
    north, middle_y = math.radians(scene.weather_cycle.north), 1 - len(zoomed) / 2 / len(levels)
    marks.append(("N", 0.5 + 0.46 * math.sin(north), middle_y + 0.44 * math.cos(north)))
    caption = f"Hours of sun on the ground, {day}. {plot.span_m:g} m across."
    with tempfile.TemporaryDirectory() as scratch:
        _save(_colors(levels, most_h), bare := Path(scratch, "map.png"))
        write_grid(scene, [Tile(bare, caption, marks)], levels.shape[::-1], 1, path, len(levels))
    return path


def _colors(hours: Array, most_h: int) -> Array:
    """A band for each hour. What is unknown is black."""
    share, stops = np.floor(hours) / most_h, np.linspace(0, 1, len(_NO_SUN_TO_ALL))
    rgb = [np.interp(share, stops, channel) for channel in _NO_SUN_TO_ALL.T]
    return np.asarray(np.nan_to_num(np.dstack([*rgb, np.ones_like(hours)])), np.float32)


def _save(pixels: Array, path: Path) -> None:
    image = bpy.data.images.new(path.stem, pixels.shape[1], pixels.shape[0])
    set_pixels(image, pixels)
    image.save(filepath=str(path))
    bpy.data.images.remove(image)
