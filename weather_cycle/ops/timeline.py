"""Operators that set the clock and the place."""

from functools import cache

import numpy as np
from bpy import props
from bpy.types import Context, Event
from bpy_extras.view3d_utils import region_2d_to_vector_3d

from ..core.sky.daylight import sun_direction
from ..core.timeline.clock import DAY_S, midnight_s
from ..core.timeline.places import cities, parse_coordinates
from ..rig.blender.viewport import on_screen
from ..rig.presets.apply import hold_controls
from ..rig.timeline.jumps import here_and_now, jump_to, put_sun, slide_sun
from .base import Outcome, SceneOperator

EVENTS = (
    ("SUNRISE", "Sunrise", "Go to this date's sunrise"),
    ("NOON", "Noon", "Go to when the sun is highest"),
    ("GOLDEN_HOUR", "Golden Hour", "Go to when the evening sun is 5° up"),
    ("SUNSET", "Sunset", "Go to this date's sunset"),
    ("FULL_MOON", "Next Full Moon", "Go to the middle of the next full moon's night"),
)
_DRAG_STEP_S = 30.0
_WAYS = (
    ("TIME", "By Time", "Find the hour of this date that comes nearest"),
    ("DATE", "By Date and Time", "Find the nearest date and hour"),
    ("NORTH", "By Turning North", "Find the hour for its height, and turn north for its bearing"),
)


class Jump(SceneOperator):
    """Move the clock"""

    bl_idname = "weather_cycle.jump"
    bl_label = "Jump To"

    event: props.EnumProperty(name="To", description="The moment to go to", items=EVENTS)

    def run(self, context: Context) -> list[str]:
        return jump_to(context.scene, self.event)


class PutSun(SceneOperator):
    """Click in the sky, and the sun goes there"""

    bl_idname = "weather_cycle.put_sun"
    bl_label = "Put the Sun Here"

    by: props.EnumProperty(name="How", description="What may change", items=_WAYS, default="NORTH")
    direction: props.FloatVectorProperty(
        name="Direction", description="Toward the sun", subtype="XYZ", default=(0, 1, 0.5)
    )

    def run(self, context: Context) -> list[str]:
        return put_sun(context.scene, self.direction, self.by)

    def invoke(self, context: Context, _event: Event) -> Outcome:
        view = getattr(context.space_data, "region_3d", None)
        if view is None or not view.is_perspective:
            self.report({"ERROR"}, "Point at the sky in a perspective 3D view.")
            return {"CANCELLED"}
        context.window.cursor_modal_set("CROSSHAIR")
        context.area.header_text_set("Click where the sun should be. Esc cancels")
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Outcome:
        if event.value != "PRESS" or event.type not in {"LEFTMOUSE", "RIGHTMOUSE", "ESC"}:
            return {"PASS_THROUGH"}
        context.window.cursor_modal_restore()
        context.area.header_text_set(None)
        region = next(each for each in context.area.regions if each.type == "WINDOW")
        x, y = event.mouse_x - region.x, event.mouse_y - region.y
        if event.type != "LEFTMOUSE" or not (0 <= x < region.width and 0 <= y < region.height):
            return {"CANCELLED"}
        self.direction = region_2d_to_vector_3d(region, context.space_data.region_3d, (x, y))
        return self.execute(context)


class DragSun(SceneOperator):
    """Drag the sun along its path, which sets the time"""

    bl_idname = "weather_cycle.drag_sun"
    bl_label = "Drag Sun"
    bl_options = {"UNDO", "BLOCKING", "INTERNAL"}
    may_be_slow = False

    def invoke(self, context: Context, _event: Event) -> Outcome:
        controls = context.scene.weather_cycle
        self._before = {name: getattr(controls, name) for name in ("hour", "cycle", "sun_manual")}
        today, place, _ = here_and_now(context.scene)
        self._times_s = midnight_s(today, place.offset_h) + np.arange(0, DAY_S, _DRAG_STEP_S)
        path = sun_direction(self._times_s, place).T
        self._places = on_screen(context, path, controls.sun_turn, lowest=-1.0)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Outcome:
        if event.type in {"RIGHTMOUSE", "ESC"}:
            for name, value in self._before.items():
                setattr(context.scene.weather_cycle, name, value)
            return {"CANCELLED"}
        if event.type == "LEFTMOUSE" and event.value == "RELEASE":
            return {"FINISHED"}
        self._pointer = (event.mouse_region_x, event.mouse_region_y)
        if event.type == "MOUSEMOVE" and self.execute(context) == {"CANCELLED"}:
            return {"CANCELLED"}
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> None:
        misses = np.linalg.norm(self._places - self._pointer, axis=1)
        slide_sun(context.scene, float(self._times_s[np.nan_to_num(misses, nan=np.inf).argmin()]))


@cache  # Blender keeps no copy of the strings
def _city_items() -> list[tuple[str, str, str]]:
    return [(zone, f"{city.name}, {city.country}", zone) for zone, city in cities().items()]


class ChooseCity(SceneOperator):
    """Search for a city, which sets the place and the time zone"""

    bl_idname = "weather_cycle.choose_city"
    bl_label = "Choose City"
    bl_property = "city"

    city: props.EnumProperty(
        name="City", description="By its time zone", items=lambda _self, _context: _city_items()
    )

    def invoke(self, context: Context, _event: Event) -> Outcome:
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> None:
        city = cities()[self.city]
        place = {"latitude": city.latitude, "longitude": city.longitude}
        hold_controls(context.scene, {"time_zone": city.zone, **place})


class PastePlace(SceneOperator):
    """Take the place from copied coordinates, such as 46°48'N 71°12'W, or a map's link"""

    bl_idname = "weather_cycle.paste_place"
    bl_label = "Paste Place"

    text: props.StringProperty(
        name="Coordinates", description="Empty reads the clipboard", options={"SKIP_SAVE"}
    )

    def run(self, context: Context) -> None:
        latitude, longitude = parse_coordinates(self.text or context.window_manager.clipboard)
        hold_controls(context.scene, {"latitude": latitude, "longitude": longitude})


OPERATORS = (Jump, PutSun, DragSun, ChooseCity, PastePlace)
