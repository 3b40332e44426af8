"""What the panels share."""

from typing import Any

import bpy

from ...core.controls import CONTROLS
from ...rig.lifecycle.status import is_set_up

MAIN_PANEL = "WEATHERCYCLE_PT_main"


def draw_controls(layout: Any, controls: Any, *names: str) -> Any:
    column = layout.column(align=True)
    for name in names:
        control = CONTROLS[name]
        span = control.slider or control.limits
        column.prop(controls, name, slider=isinstance(control.default, float) and span[1] <= 24)
    return column


def draw_override(layout: Any, controls: Any, switch: str, *names: str) -> None:
    layout.prop(controls, switch)
    if getattr(controls, switch):
        draw_controls(layout, controls, *names)


def draw_choice(layout: Any, controls: Any, name: str) -> None:
    layout.row().prop(controls, name, expand=True)


class InSidebar(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Weather"


class Details(InSidebar):
    bl_parent_id = MAIN_PANEL
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return is_set_up(context.scene)

    def draw(self, context: Any) -> None:
        self.fill(self.layout, context.scene.weather_cycle)

    def fill(self, layout: Any, controls: Any) -> None:
        raise NotImplementedError
