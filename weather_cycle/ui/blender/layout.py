"""What the panels share."""

import bpy
from bpy.types import Context, UILayout

from ...core.controls import CONTROLS
from ...rig.blender.typed import ControlGroup
from ...rig.lifecycle.status import is_set_up

MAIN_PANEL = "WEATHERCYCLE_PT_main"


def draw_controls(layout: UILayout, controls: ControlGroup, *names: str) -> UILayout:
    column = layout.column(align=True)
    for name in names:
        control = CONTROLS[name]
        span = control.slider or control.limits
        column.prop(controls, name, slider=isinstance(control.default, float) and span[1] <= 24)
    return column


def draw_override(layout: UILayout, controls: ControlGroup, switch: str, *names: str) -> None:
    layout.prop(controls, switch)
    if getattr(controls, switch):
        draw_controls(layout, controls, *names)


def draw_choice(layout: UILayout, controls: ControlGroup, name: str) -> None:
    layout.row().prop(controls, name, expand=True)


class InSidebar(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Weather"


class Details(InSidebar):
    bl_parent_id = MAIN_PANEL
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return is_set_up(context.scene)

    def draw(self, context: Context) -> None:
        self.fill(self.layout, context.scene.weather_cycle)

    def fill(self, layout: UILayout, controls: ControlGroup) -> None:
        raise NotImplementedError
