"""Show Me Others: a sheet of seeds for this sky, to click on."""

from dataclasses import dataclass, field

import numpy as np
from bpy.types import Context, Event, Region

from ..core.arrays import Array
from ..core.errors import InputError
from ..rig.clouds.other_seeds import SIDE, check_previewable, preview, seeds_from
from ..rig.lifecycle.reconcile import reconcile
from ..rig.lifecycle.status import check_editable
from .base import Outcome, SceneOperator

_TICK_S, _FILL, _GAP_PX = 0.05, 0.86, 6


@dataclass
class Sheet:
    region: Region
    seeds: list[int]
    aspect: float
    covered_px: float  # of the region's right side, by the sidebar
    pictures: list[Array] = field(default_factory=list)
    pointed: int | None = None

    def boxes(self) -> Array:
        """Left, bottom, right and top of each picture, in reading order."""
        room = np.array([self.region.width - self.covered_px, self.region.height])
        cell = np.array([self.aspect, 1]) * min(room * _FILL / SIDE / (self.aspect, 1))
        places = np.array([(n % SIDE, SIDE - 1 - n // SIDE) for n in range(len(self.seeds))])
        corners = (room - cell * SIDE) / 2 + places * cell
        return np.hstack([corners, corners + cell - _GAP_PX])

    def point_at(self, x: float, y: float) -> None:
        boxes = self.boxes()[: len(self.pictures)]
        is_inside = ((boxes[:, :2] <= (x, y)) & ((x, y) <= boxes[:, 2:])).all(axis=1)
        self.pointed = int(is_inside.argmax()) if is_inside.any() else None


open_sheets: list[Sheet] = []


class ShowOthers(SceneOperator):
    """Render this frame with nine seeds, and click the sky that you like"""

    bl_idname = "weather_cycle.show_others"
    bl_label = "Show Me Others"
    bl_options = {"UNDO"}

    def invoke(self, context: Context, _event: Event) -> Outcome:
        if open_sheets or not (context.area and context.area.type == "VIEW_3D"):
            return self.execute(context)
        scene, regions = context.scene, {each.type: each for each in context.area.regions}
        try:
            check_editable(scene)
            check_previewable(scene)
            reconcile(scene)
        except InputError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        covered_px = regions["UI"].width * context.preferences.system.use_region_overlap
        aspect = scene.render.resolution_x / scene.render.resolution_y
        seeds = seeds_from(scene.weather_cycle.seed)
        open_sheets.append(Sheet(regions["WINDOW"], seeds, aspect, covered_px))
        context.area.header_text_set(
            "Click a sky as soon as you like one. Space shows nine more, and Esc keeps yours"
        )
        self._timer = context.window_manager.event_timer_add(_TICK_S, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Outcome:
        (sheet,) = open_sheets
        sheet.point_at(event.mouse_x - sheet.region.x, event.mouse_y - sheet.region.y)
        pressed, done = event.type if event.value == "PRESS" else "", len(sheet.pictures)
        if event.type == "TIMER" and done < len(sheet.seeds):
            try:
                sheet.pictures.append(preview(context.scene, sheet.seeds[done]))
            except (RuntimeError, InputError) as error:  # a failed render must not leave it open
                self.report({"ERROR"}, str(error))
                pressed = "ESC"
        elif event.type == "TIMER":
            return {"RUNNING_MODAL"}
        sheet.region.tag_redraw()
        if pressed == "SPACE":
            sheet.seeds, sheet.pictures = seeds_from(sheet.seeds[-1] + 1), []
        elif pressed in {"LEFTMOUSE", "RIGHTMOUSE", "ESC"}:
            self.cancel(context)
            if pressed != "LEFTMOUSE" or sheet.pointed is None:
                return {"CANCELLED"}
            context.scene.weather_cycle.seed = sheet.seeds[sheet.pointed]
            return {"FINISHED"}
        return {"RUNNING_MODAL"}

    def run(self, _context: Context) -> None:
        raise InputError(
            "Show Me Others opens in a 3D view, one sheet at a time. A script sets seed."
        )

    def cancel(self, context: Context) -> None:
        open_sheets.clear()
        context.window_manager.event_timer_remove(self._timer)
        if context.area:
            context.area.header_text_set(None)
