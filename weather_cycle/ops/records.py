"""Importing weather records."""

from pathlib import Path
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Event, Menu

from ..core.errors import InputError
from ..core.records.files import read_records
from ..core.records.replay import MAX_DAYS
from ..core.timeline.typed_times import parse_date, parse_hour
from ..rig.records.replay import import_weather, scene_date
from .base import Outcome, SceneOperator

_IMPORT_MENU: Any = bpy.types.TOPBAR_MT_file_import


def _text(label: str, tooltip: str) -> object:
    return props.StringProperty(name=label, description=tooltip, options={"SKIP_SAVE"})


class ImportWeather(SceneOperator):
    """Key a real day's weather over the frame range, from EPW, Open-Meteo, METAR or NOAA files"""

    bl_idname = "weather_cycle.import_weather"
    bl_label = "Import Weather"

    filepath: props.StringProperty(
        name="File",
        description="A file of weather records",
        subtype="FILE_PATH",
        options={"HIDDEN", "PATH_SUPPORTS_BLEND_RELATIVE"},
    )
    filter_glob: props.StringProperty(
        description="The kinds of file that the browser shows",
        default="*.epw;*.csv;*.tsv;*.json;*.txt;*.metar",
        options={"HIDDEN"},
    )
    date: _text("Date", "Local date as YYYY-MM-DD. Empty: the scene's, or else the file's first")
    from_time: _text(
        "From", "Local time on the first frame, as HH:MM. Empty: the scene's clock or the whole day"
    )
    to_time: _text("To", "Local time on the last frame; at or before From, on the next day")
    days: props.IntProperty(
        name="Days",
        description="Each day past the first adds 24 hours to the end",
        default=1,
        min=1,
        max=MAX_DAYS,
        options={"SKIP_SAVE"},
    )
    station: _text("Station", "Which station, location or model, if the file holds several")

    @classmethod
    def register(cls) -> None:
        _IMPORT_MENU.append(_draw_menu_entry)

    @classmethod
    def unregister(cls) -> None:
        _IMPORT_MENU.remove(_draw_menu_entry)

    def invoke(self, context: Context, event: Event) -> Outcome:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> list[str]:
        scene = context.scene
        if not self.filepath:
            raise InputError("Choose a file of weather records.")
        day = parse_date(self.date) if self.date.strip() else scene_date(scene)
        hours = self._hours()
        log = read_records(Path(bpy.path.abspath(self.filepath)), self.station, day)
        notes = import_weather(scene, log, day, hours)
        scene.frame_set(scene.frame_current)
        return notes

    def _hours(self) -> tuple[float, float] | None:
        first, last = self.from_time.strip(), self.to_time.strip()
        if not first and not last and self.days == 1:
            return None
        from_h, to_h = parse_hour(first or "00:00"), parse_hour(last or "24:00")
        return from_h, to_h + 24 * (self.days - 1 + (to_h <= from_h))


def _draw_menu_entry(menu: Menu, context: Context) -> None:
    menu.layout.operator(ImportWeather.bl_idname, text="Weather Records (.epw, .csv, .json, .txt)")


OPERATORS: tuple[type[bpy.types.Operator], ...] = (ImportWeather,)
